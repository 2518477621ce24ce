"""Reads word lists, word-and-spelling lists and RASR's Bliss XML."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from htr.core.alphabet import Alphabet
from htr.core.datasets.tables import csv_cells, usual_delimiter
from htr.core.errors import HtrError
from htr.core.files import first_bytes, reading, text_lines
from htr.core.text import normalize
from htr.decode.lm.library import SPECIAL_TOKENS
from htr.decode.lm.tokens import SPACE

_NUMBER = re.compile(r"-?\d+([.,]\d+)?([eE][-+]?\d+)?")
_WORD_HEADINGS = {"word", "words", "name", "names", "term", "terms", "token", "lemma", "orth"}
_HEADER_ROWS = 4  # a title may stand above the header
_XML_STARTS = ("<?xml", "<lexicon", "<!--", "<!DOCTYPE")

Row = list[str]


class Entry(NamedTuple):
    """In NFC and logical order, without spaces."""

    word: str  # what the word model knows, and what is printed
    spelling: str  # what is on the page


def read_lexicon(path: Path, alphabet: Alphabet) -> list[Entry]:
    pairs = _read_bliss(path, alphabet) if _is_xml(path) else _read_list(path, alphabet)
    entries: dict[Entry, None] = {}
    for word, spelling in pairs:
        words, spellings = normalize(word).split(), normalize(spelling).split()
        if len(words) != len(spellings):
            words = spellings
        entries |= {Entry(*pair): None for pair in zip(words, spellings, strict=True) if pair[0] not in SPECIAL_TOKENS}
    if not entries:
        raise HtrError(f"{path}: the lexicon holds no words. Give a text file with one word on each line.")
    return list(entries)


def _read_list(path: Path, alphabet: Alphabet) -> list[tuple[str, str]]:
    lines = [line.strip(" ") for line in text_lines(path) if line.strip() and not _is_comment(line)]
    if "\\data\\" in lines[:100]:
        raise HtrError(f"{path}: this is a language model, not a lexicon. Give it as a language model.")
    table = _cells(lines, path)
    rows = [fields for cells in table if (fields := normalize(" ".join(cells)).split())]
    # Kaldi's lexiconp.txt has a probability after every word. A spelling has as many units as its word, on the whole.
    if _most([len(row) > 2 and _is_number(row[1]) and "".join(row[1:]).rstrip("|") != row[0] for row in rows]):
        without = [[row[0], *row[2:]] for row in rows]
        rows = without if _are_spelled(without, alphabet) else rows
    if _are_spelled(rows, alphabet):
        return [(row[0], _spelling(row[0], row[1:], alphabet)) for row in rows]
    return [(word, word) for word in _listed_words(table)]


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and len(line.rstrip()) > len("# # |")


def _cells(lines: list[str], path: Path) -> list[Row]:
    """Split row by row, so that a stray quotation mark cannot swallow the rows after it."""
    delimiter = usual_delimiter(lines)
    return [
        csv_cells(path, number, line, (), delimiter, strict=False)
        if line.count('"') > 1 and any(map(str.isalnum, line))
        else line.split(delimiter)
        for number, line in enumerate(lines, start=1)
    ]


def _are_spelled(rows: list[Row], alphabet: Alphabet) -> bool:
    return _most([_are_units(row[1:], alphabet) and (len(row) > 2 or row[0] == row[1]) for row in rows])


def _listed_words(table: list[Row]) -> list[str]:
    """Return the words of the column that a header names, or else of all cells, without their counts."""
    for number, headings in enumerate(table[:_HEADER_ROWS]):
        for column, heading in enumerate(headings if len(headings) > 1 else []):
            if heading.strip().lower() in _WORD_HEADINGS and not any(map(_is_number, headings)):
                return " ".join(cells[column] for cells in table[number + 1 :] if column < len(cells)).split()
    rows = [fields for cells in table if (fields := " ".join(cells).split())]
    counted = [row[:-1] for row in rows if len(row) > 1 and _is_number(row[-1])]
    # "Box 1" and "Box 2" are no counts, since their word repeats.
    if 2 * len(counted) > len(rows) and len(set(map(tuple, counted))) >= 0.9 * len(counted) > 1:
        rows = [row[:-1] if len(row) > 1 and _is_number(row[-1]) else row for row in rows]
    return [word for row in rows for word in row]


def _most(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def _are_units(units: list[str], alphabet: Alphabet) -> bool:
    return bool(units) and all(len(unit) == 1 or unit == SPACE or unit in alphabet.index for unit in units)


def _spelling(word: str, units: list[str], alphabet: Alphabet) -> str:
    """Join `units`. Where they are names that only another tool knows, the word spells itself."""
    if not _are_units(units, alphabet):
        return word
    return "".join(" " if unit == SPACE or (unit == "|" and "|" not in word) else unit for unit in units)


def _is_xml(path: Path) -> bool:
    first_bytes(path)  # refuses a pipe, which cannot be read twice
    lines = (line.strip() for line in text_lines(path, strict=False))
    return next(filter(None, lines), "").startswith(_XML_STARTS)


def _read_bliss(path: Path, alphabet: Alphabet) -> Iterator[tuple[str, str]]:
    from xml.etree import ElementTree

    try:
        with reading(path) as file:
            for _, lemma in ElementTree.iterparse(file):
                if lemma.tag.rpartition("}")[2] != "lemma":
                    continue
                forms = [orth.text for orth in lemma.findall("{*}orth") if orth.text and orth.text.strip()]
                if forms and not lemma.get("special"):
                    spellings = [(phon.text or "").split() for phon in lemma.findall("{*}phon")]
                    yield from ((forms[0], _spelling(forms[0], units, alphabet)) for units in spellings or [[]])
                lemma.clear()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise HtrError(f"{path}: the XML is damaged or cut short ({error}). Copy or export it again.") from error

"""Reads word lists, word-and-spelling lists and RASR's Bliss XML."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.text import normalize
from htr.decode.search.library import SPECIAL_TOKENS
from htr.decode.search.loading import first_bytes
from htr.decode.search.tokens import SPACE

_COUNTED = re.compile(r'"?(\S*[^\W\d]\S*?)"?[\s,;]+"?-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?"?')
_MAX_COUNTED_LINE = 100  # the pattern is slow on longer ones
_DELIMITED = re.compile(r'([^\s,;"]+)[,;](\S(?: \S)+)')
_DECIMAL = re.compile(r"-?\d+\.\d+")
_XML_START = re.compile(rb"\s*<(\?xml|lexicon|!--|!DOCTYPE)")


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
    lines = [text for line in text_lines(path) if (text := normalize(line)) and not _is_comment(text)]
    if "\\data\\" in lines[:100]:
        raise HtrError(f"{path}: this is a language model, not a lexicon. Give it to --lm.")
    if counted := _without_counts(lines):
        return [(word, word) for word in counted]
    rows = [row for line in lines if (row := _fields(line))]
    spelled = sum(_are_units(row[1:], alphabet) and (len(row) > 2 or row[0] == row[1]) for row in rows)
    if 2 * spelled <= len(rows):
        return [(word, word) for row in rows for word in row]
    return [(row[0], _spelling(row[0], row[1:], alphabet)) for row in rows]


def _without_counts(lines: list[str]) -> list[str]:
    """Return the words if most rows are a word and its count. "Box 1" and "Box 2" are not: their word repeats."""
    matches = [_COUNTED.fullmatch(line) if len(line) < _MAX_COUNTED_LINE else None for line in lines]
    words = [match[1] for match in matches if match]
    if len(words) < 2 or 2 * len(words) <= len(lines) or len(set(words)) < 0.9 * len(words):
        return []
    first = 0 if any(map(str.isdigit, lines[0])) else 1  # a header has no count
    others = " ".join(line for line, match in zip(lines[first:], matches[first:], strict=True) if not match)
    return words + [word for word in re.split(r'[\s,;"]+', others) if any(map(str.isalpha, word))]


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and len(line) > len("# # |")


def _fields(line: str) -> list[str]:
    """Split a row, undoing a spreadsheet's quotes and delimiters, and dropping a probability that Kaldi added."""
    if match := _DELIMITED.fullmatch(line):
        line = " ".join(match.groups())
    if len(line) > 2 and line[0] == line[-1] == '"' and any(map(str.isalnum, line)):
        line = " ".join(cell.replace('""', '"') for cell in re.split(r'"[ ,;]"', line[1:-1]))
    fields = line.split()
    return [
        field for index, field in enumerate(fields) if not (len(fields) > 2 and index and _DECIMAL.fullmatch(field))
    ]


def _are_units(units: list[str], alphabet: Alphabet) -> bool:
    return bool(units) and all(len(unit) == 1 or unit == SPACE or unit in alphabet.index for unit in units)


def _spelling(word: str, units: list[str], alphabet: Alphabet) -> str:
    """Join `units`. Where they are names that only another tool knows, the word spells itself."""
    if not _are_units(units, alphabet):
        return word
    return "".join(" " if unit == SPACE or (unit == "|" and "|" not in word) else unit for unit in units)


def _is_xml(path: Path) -> bool:
    start = first_bytes(path)
    if start.startswith(b"\x1f\x8b"):
        try:
            start = zlib.decompressobj(wbits=31).decompress(start)
        except zlib.error:
            return False
    return bool(_XML_START.match(start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")))


def _read_bliss(path: Path, alphabet: Alphabet) -> Iterator[tuple[str, str]]:
    from xml.etree import ElementTree

    try:
        with (gzip.open if first_bytes(path).startswith(b"\x1f\x8b") else open)(path, "rb") as file:
            for _, lemma in ElementTree.iterparse(file):
                if lemma.tag.rpartition("}")[2] != "lemma":
                    continue
                forms = [orth.text for orth in lemma.findall("{*}orth") if orth.text and orth.text.strip()]
                if forms and not lemma.get("special"):
                    spellings = [(phon.text or "").split() for phon in lemma.findall("{*}phon")]
                    yield from ((forms[0], _spelling(forms[0], units, alphabet)) for units in spellings or [[]])
                lemma.clear()
    except (ElementTree.ParseError, EOFError, zlib.error, OSError, ValueError, LookupError) as error:
        raise HtrError(f"{path}: the XML is damaged or cut short ({error}). Copy or export it again.") from error

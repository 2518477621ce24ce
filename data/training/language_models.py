"""Builds the bundled language models from the plain text, the `train` transcriptions and generated formulas.

python data/training/language_models.py CLONES TEXTS LINES [--out data] [--only en fr de general]

TEXTS is what texts.py wrote, and LINES what cut.py did. Run tune_search.py afterwards.
"""

import argparse
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import corpus
from convention import ALPHABET, plain
from formulas import formulas
from line_lists import Row, read_rows
from texts import HELD_OUT, HeldOut, transcript

from htr.core.files import atomic_path, text_lines
from htr.decode.lm.build import Recipe, build
from htr.decode.lm.build.corpus import Corpus, Tokenizer
from htr.decode.lm.bundled import GENERAL, LANGUAGES, file_name, fold_figures
from htr.decode.lm.tokens import Unit

# The shares of novels, modern text, transcriptions and formulas.
SHARES = {"en": (0.5, 0.13, 0.25, 0.12), "fr": (0.42, 0.06, 0.44, 0.08), "de": (0.55, 0.13, 0.2, 0.12)}
CHARACTER_NGRAMS = {"en": 650_000, "fr": 650_000, "de": 500_000, GENERAL: 250_000}
WORD_NGRAMS = {"en": 550_000, "fr": 550_000, "de": 300_000}
VOCABULARY = {"en": 60_000, "fr": 80_000, "de": 90_000}
FORMULAS = 40_000
NOT_BY_LINE = ("loc", "loc-print", "codeocr", "csafe")  # the first two come as whole pages, the others not at all
SHORT_LINE, LONGEST_PASSAGE = 22, 160  # characters
IN_CAPITALS = 0.02  # of the novels' passages, for headings and block capitals

_NAME = re.compile(r"(?<=[a-z,] )[A-ZÀ-Ý][a-zà-ÿ]{2,}")


def passages(lines: Iterable[str]) -> Iterator[str]:
    """Join lines or sentences that run on, mending broken words. A short one, like a table's cell, ends a passage."""
    passage = ""
    for line in lines:
        passage = passage[:-1] + line.lstrip("-") if re.search(r"\w-$", passage) else f"{passage} {line}".strip()
        if not re.search(r"\w-$", line) and (len(line) < SHORT_LINE or len(passage) > LONGEST_PASSAGE):
            yield passage
            passage = ""
    yield passage


def transcriptions(clones: Path, lines: Path, language: str) -> list[str]:
    def is_place(row: Row) -> bool:
        return row.source == "dhsd"  # a row is a whole name, and other writers copied some of the same

    scored = {row.text for split in HELD_OUT for row in read_rows(lines / f"{split}.tsv") if is_place(row)}
    rows = read_rows(lines / "train.tsv")
    rows = [row for row in rows if row.language == language and row.source not in NOT_BY_LINE]
    by_page = groupby((row for row in rows if not is_place(row)), lambda row: row.page)
    pages = [[row.text for row in page] for _, page in by_page]
    pages += [[row.text] for row in rows if is_place(row) and row.text not in scored]
    if language == "en":
        for page in corpus.pages(clones, corpus.listed("loc", "loc-print"), ["train"]):
            pages.append([plain(re.sub(r"\[.*?\]|[\[\]]", "", line)) for line in transcript(page)])
    return list(HeldOut(clones).without(passage for page in pages for passage in passages(page)))


def write(parts: Sequence[Iterable[str]], unit: Unit, recipe: Recipe, out: Path, vocabulary: int | None = None) -> None:
    text = Corpus.read([map(fold_figures, part) for part in parts], Tokenizer(unit), vocabulary)
    with atomic_path(out) as temporary:
        sizes = build(text, recipe, temporary, out.suffix)
    print(f"{out}: {sum(sizes):,} n-grams, {out.stat().st_size / 1e6:.1f} MB", flush=True)


def build_language(language: str, args: argparse.Namespace) -> None:
    sources = [
        passages(text_lines(args.texts / f"{language}.txt")),
        text_lines(args.texts / f"modern-{language}.txt"),
        transcriptions(args.clones, args.lines, language),
        HeldOut(args.clones).without(formulas(language, FORMULAS)),
    ]
    novels, *others = ([text for text in source if ALPHABET.issuperset(text)] for source in sources)
    recipe = Recipe(3, SHARES[language], max_ngrams=WORD_NGRAMS[language])
    write([novels, *others], "word", recipe, args.out / file_name(language, "word"), VOCABULARY[language])
    choices = random.Random(0)
    novels = [text.upper() if choices.random() < IN_CAPITALS else text for text in novels[::2]]  # spelling needs less
    recipe = Recipe(7, SHARES[language], max_ngrams=CHARACTER_NGRAMS[language])
    write([novels, *others], "char", recipe, args.out / file_name(language, "char"))


def build_general(args: argparse.Namespace) -> None:
    def read(*names: str) -> list[str]:
        return [line for name in names for line in text_lines(args.texts / f"{name}.txt")]

    names = sorted({name for line in read("en", "fr", "modern-en", "news") for name in _NAME.findall(line)})
    choices = random.Random(0)
    choices.shuffle(names)
    names += [name.upper() for name in names[::8]]
    lists = [" ".join(names[start : start + 4]) for start in range(0, len(names), 4)]
    recipe = Recipe(5, (0.35, 0.4, 0.25), max_ngrams=CHARACTER_NGRAMS[GENERAL])
    write([read("es", "it", "pt"), read("news")[::2], lists], "char", recipe, args.out / file_name(GENERAL, "char"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "texts", "lines"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1])
    parser.add_argument("--only", nargs="+", choices=[*LANGUAGES, GENERAL], default=[*LANGUAGES, GENERAL])
    args = parser.parse_args()
    for language in args.only:
        if language == GENERAL:
            build_general(args)
        else:
            build_language(language, args)


if __name__ == "__main__":
    main()

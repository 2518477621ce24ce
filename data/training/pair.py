"""Pairs the lines that a model finds and reads with their part of a page transcript. The pairs are model-labelled.

python data/training/pair.py CLONES LINES FOUND [--sources SOURCE...]

FOUND/SOURCE gets htr-decode's ALTO of the pages.
"""

import argparse
import csv
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import corpus
from convention import ALPHABET, plain
from line_lists import Row, save_line, write_rows

from htr.core.errors import HtrError
from htr.core.images import load_image
from htr.core.pages import Page
from htr.decode import Recognizer
from htr.decode.transcripts.placing import place_transcript

SOURCES = corpus.listed("loc", "loc-print", "codeocr")
SPLITS = ("train", "val", "unseen-tune")
BRACKETS, STAND_INS = "[]{}", "［］｛｝"  # which fold to the same letters


def transcript(entry: corpus.CorpusPage) -> str:
    if entry.source == "codeocr":
        with entry.annotation.open(encoding="utf-8", newline="") as table:
            return list(csv.DictReader(table))[int(entry.image.stem)]["Ground Truth"]
    return corpus.loc_transcript(entry)


def pair_page(entry: corpus.CorpusPage, alto: Path, folder: Path, recognizer: Recognizer) -> Iterator[Row]:
    page = Page.from_xml(alto, load_image(entry.image).convert("L"))
    cut = {number: line.load() for number, line in enumerate(page.lines) if line.outline}
    typed = "\n".join(map(plain, transcript(entry).splitlines()))
    if entry.source == "codeocr":  # its brackets are written, and no editor's
        typed = typed.translate(str.maketrans(BRACKETS, STAND_INS))
    name = f"{entry.source}/{entry.image.stem}"
    try:
        posteriors = list(map(recognizer.posteriors, cut.values()))
        texts = place_transcript(posteriors, recognizer.session.info.alphabet, typed).texts
    except HtrError as error:
        print(f"{name}: {error}", file=sys.stderr)
        return
    for (number, line), text in zip(cut.items(), texts, strict=True):
        if text and set(text := text.translate(str.maketrans(STAND_INS, BRACKETS))) <= ALPHABET:
            image = save_line(line, folder, f"{alto.parents[1].name}/{name}_{number}.jpg")
            yield Row(image, text, entry.source, "en", name, name, entry.split)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "lines", "found"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sources", nargs="+", default=SOURCES)
    parser.add_argument("--model", default="default")
    args = parser.parse_args()
    rows: list[Row] = []
    recognizer = Recognizer(args.model, "none")
    for source in args.sources:
        entries, found = corpus.pages(args.clones, [source], SPLITS), args.found / source
        options = ["--model", args.model, "--layout", "page", "--format", "alto", "--out", found]
        subprocess.run(["htr-decode", *options, *(entry.image for entry in entries)], check=True)
        for entry in entries:
            rows += pair_page(entry, found / f"{entry.image.stem}.xml", args.lines, recognizer)
    for split in SPLITS:
        write_rows(args.lines / f"paired-{split}.tsv", (row for row in rows if row.split == split))


if __name__ == "__main__":
    main()

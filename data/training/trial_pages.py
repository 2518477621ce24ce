"""Copies the pages of a split into a folder for each source, with their text beside them, for htr-eval --pages.

python data/training/trial_pages.py CLONES OUT [--csafe FOLDER] [--split unseen-report]

`csafe` is left out without FOLDER, as its repository lacks the two texts that its writers copied. Type them from any
two pages: LND.txt is the London Letter of document examiners, and WOZ.txt a passage of The Wonderful Wizard of Oz.
"""

import argparse
import shutil
from pathlib import Path

import corpus
from convention import plain, without_markup
from pair import transcript
from trial_lists import FRENCH

from htr.core.pages import Page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--csafe", type=Path)
    parser.add_argument("--split", default="unseen-report")
    args = parser.parse_args()
    sources = [*FRENCH, "loc", *["csafe"] * bool(args.csafe)]
    for number, entry in enumerate(corpus.pages(args.clones, sources, [args.split])):
        if entry.source in FRENCH:
            lines = Page.from_xml(entry.annotation, entry.image).lines
            rows = [without_markup(line.text or "", entry.source) for line in lines]
        elif entry.source == "csafe":
            rows = (args.csafe / entry.annotation.name).read_text(encoding="utf-8").splitlines()
        else:
            rows = transcript(entry).replace("[", "").replace("]", "").splitlines()
        image = args.out / entry.source / f"{number}{entry.image.suffix}"
        image.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(entry.image, image)
        image.with_suffix(".txt").write_text("".join(f"{plain(row)}\n" for row in rows if row), encoding="utf-8")


if __name__ == "__main__":
    main()

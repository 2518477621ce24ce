"""Writes the lists that the model card scores beside the splits themselves.

python data/training/trial_lists.py LINES
"""

import argparse
from pathlib import Path
from typing import get_args

import numpy as np
from forms import Field, empty_paper, in_field, struck_out
from line_lists import HEIGHT, Row, read_rows, save_line, write_rows
from PIL import Image
from synthetic import LONGEST_FIELD

FRENCH = ("fondue-fr18", "htromance-modern", "repertoires")
TYPED = ("tapuscorpus", "ehri")
EMPTY = 40  # of each kind


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    lines, rng = parser.parse_args().lines, np.random.default_rng(0)
    unseen, val = read_rows(lines / "unseen-report.tsv"), read_rows(lines / "val.tsv")
    write_rows(lines / "french.tsv", (row for row in unseen if row.source in FRENCH))
    write_rows(lines / "german.tsv", (row for row in unseen if row.source == "dhsd"))
    typed = (row for row in val if row.source in TYPED and row.language in ("en", "fr", "de"))
    write_rows(lines / "typed.tsv", (row._replace(source=row.language) for row in typed))

    def saved(image: Image.Image, kind: str, number: int, text: str = "") -> Row:
        name = save_line(image, lines, f"trials/{kind}-{number}.jpg")
        return Row(name, text, kind, "", name, kind, "val")

    short = [row for row in val if 2 < len(row.text) <= LONGEST_FIELD and row.source not in TYPED]
    fields, struck = [], []
    for number, row in enumerate(short):
        line = Image.open(lines / row.image)
        fields.append(saved(line, "plain", number, row.text))
        fields += [saved(in_field(line, kind, rng, len(row.text)), kind, number, row.text) for kind in get_args(Field)]
        struck.append(saved(struck_out(line, rng), "struck", number, row.text))
    write_rows(lines / "fields.tsv", fields)
    write_rows(lines / "struck.tsv", struck)
    paper = Image.new("L", (5 * HEIGHT, HEIGHT), 230)
    empty = [saved(empty_paper(HEIGHT, rng), "paper", number) for number in range(EMPTY)]
    for kind in get_args(Field):
        empty += [saved(in_field(paper, kind, rng, 8), f"empty-{kind}", number) for number in range(EMPTY // 4)]
    write_rows(lines / "empty.tsv", empty)


if __name__ == "__main__":
    main()

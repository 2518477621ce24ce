"""Draws the list that one stage trains on, balanced by source, and within a source by hand.

python data/training/mix.py LINES NAME LIST... --count N --seed N

The list is LINES/NAME.tsv. LINES/choose.tsv gets the lines that training is judged by, all of unseen hands.
"""

import argparse
from pathlib import Path

import numpy as np
from line_lists import Row, draw, read_rows, rows_of, write_rows

# A source's share follows its hands, not its lines, and English gets more than it has.
SHARES = {
    "loc": 10, "spliced": 13, "hooker": 8, "loc-print": 1.5, "codeocr": 2, "synthetic": 18,
    "copiste": 7, "poilus": 3.5, "htromance-modern": 4, "fondue-fr18": 4, "cremma17": 2, "cremma18": 3, "cremma19": 2,
    "repertoires": 12, "lectaurep": 0.7, "timeus": 0.9, "bronod": 0.6, "peraire": 0.5, "fondue-fr19": 0.5,
    "dhsd": 7, "fondue-de18": 0.8, "tapuscorpus": 0.6, "ehri": 0.9,
}  # fmt: skip
CHOOSING_LINES = 150  # of each source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("name")
    parser.add_argument("lists", nargs="+")
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    rows = [row for name in args.lists for row in read_rows(args.lines / f"{name}.tsv") if row.split == "train"]
    unseen = rows_of(args.lines, "unseen-tune")
    drawn: list[Row] = []
    choosing: list[Row] = []
    for source, share in SHARES.items():
        if own := [row for row in rows if row.source == source]:
            drawn += draw(own, round(args.count * share / sum(SHARES.values())), rng)
        own = [row for row in unseen if row.source == source]
        choosing += own[:: max(1, len(own) // CHOOSING_LINES)]
    write_rows(args.lines / f"{args.name}.tsv", drawn)
    write_rows(args.lines / "choose.tsv", choosing)


if __name__ == "__main__":
    main()

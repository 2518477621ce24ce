"""What a pattern does for lines that are only digits, and for names from a long list.

python benchmarks/patterns.py LINES.tsv... [--names SOURCE]      lists from data/training, with a column `source`
"""

import argparse
import csv
import re
from pathlib import Path

from htr.decode import Recognizer

DIGITS = "[0-9]+"
LOW = 0.3
MOST_NAMES = 250


def read(recognizer, rows, pattern=None):
    return list(recognizer.read_lines([row["image"] for row in rows], pattern=pattern))


def wrong(rows, readings):
    return sum(row["text"] != reading.text for row, reading in zip(rows, readings, strict=True))


def doubted(readings):
    return f"{sum(reading.confidence < LOW for reading in readings)} of {len(readings)} below {LOW}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="+", type=Path)
    parser.add_argument("--names", metavar="SOURCE", help="a source whose lines are names, such as dhsd")
    args, rows, recognizer = parser.parse_args(), [], Recognizer(threads=1)
    for path in args.lists:
        with path.open(encoding="utf-8") as file:
            listed = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            rows += [row | {"image": path.parent / row["image"]} for row in listed]

    numbers = [row for row in rows if re.fullmatch(DIGITS, row["text"])]
    free, held = read(recognizer, numbers), read(recognizer, numbers, DIGITS)
    print(f"{len(numbers)} numbers: {wrong(numbers, free)} wrong, and {wrong(numbers, held)} with the pattern")
    figures = [(row, line) for row, line in zip(numbers, free, strict=True) if re.fullmatch(DIGITS, line.text)]
    print(f"  {wrong(*zip(*figures, strict=True))} of the wrong readings match the pattern already")
    if not args.names:
        return
    named = [row for row in rows if row["source"] == args.names]
    every, sample = {row["text"] for row in named}, named[:: len(named) // MOST_NAMES + 1]
    others = every - {row["text"] for row in sample}
    free, held, unlisted = (read(recognizer, sample, "|".join(map(re.escape, own))) for own in ((), every, others))
    print(f"{len(sample)} names: {wrong(sample, free)} wrong, and {wrong(sample, held)} with a list of {len(every)}")
    print("  right:", doubted([line for row, line in zip(sample, held, strict=True) if line.text == row["text"]]))
    print("  not in the list:", doubted(unlisted))
    print("  taken for numbers:", doubted(read(recognizer, sample, DIGITS)))


if __name__ == "__main__":
    main()

"""The lists of cut lines that pass between the recipe's steps. htr-train and htr-eval read them as they are."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

HEIGHT = 64
SPLITS = ("train", "val", "unseen-tune", "unseen-report")


class Row(NamedTuple):
    image: str  # relative to the folder of all lines, where the lists lie too
    text: str
    source: str
    language: str
    page: str
    hand: str  # lines that are likely to be by one writer share it
    split: str


def save_line(line: Image.Image, folder: Path, name: str) -> str:
    """Save a line at the common height, and return its `Row.image`."""
    size = max(1, round(line.width * HEIGHT / line.height)), HEIGHT
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    line.convert("L").resize(size, Image.Resampling.BICUBIC).save(folder / name, quality=90)
    return name


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_text("".join("\t".join(row) + "\n" for row in [Row._fields, *rows]), encoding="utf-8")
    unfinished.replace(path)


def read_rows(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as table:
        return [Row(**row) for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)]


def rows_of(lines: Path, split: str) -> list[Row]:
    """Return a split's lines, with those that were paired with page transcripts."""
    lists = [path for path in (lines / f"{split}.tsv", lines / f"paired-{split}.tsv") if path.exists()]
    return [row for path in lists for row in read_rows(path)]


def draw(rows: list[Row], count: int, rng: np.random.Generator) -> Iterator[Row]:
    """A hand's share grows with the root of its lines. Each line comes as near to its due number of times as can be."""
    sizes = Counter(row.hand for row in rows)
    weights = np.array([1 if row.source == "synthetic" else sizes[row.hand] ** -0.5 for row in rows])
    times = np.floor(weights * count / weights.sum() + rng.random(len(rows))).astype(int)
    return (row for row, repeats in zip(rows, times, strict=True) for _ in range(repeats))

"""Runs a model over listed lines once, and keeps its posteriors for tuning and scoring the search."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from line_lists import Row
from numpy.typing import NDArray

from htr.core.files import checksum
from htr.decode import Recognizer

WORD_IMAGES = "dhsd"  # its lines lie on no page


class ReadLine(NamedTuple):
    row: Row
    log_probs: NDArray[np.float32]


def read_once(model: Path, lines: Path, rows: Sequence[Row]) -> list[ReadLine]:
    path = lines / f"posteriors-{checksum(model)[:16]}.npz"
    saved = dict(np.load(path)) if path.exists() else {}
    names = [checksum(lines / row.image)[:16] for row in rows]
    if missing := {name: row for name, row in zip(names, rows, strict=True) if name not in saved}:
        recognizer = Recognizer(model, greedy=True, threads=1)
        saved |= {name: recognizer.posteriors(lines / row.image).astype(np.float16) for name, row in missing.items()}
        np.savez(path, **saved)
    return [ReadLine(row, saved[name].astype(np.float32)) for name, row in zip(names, rows, strict=True)]


def as_pages(lines: Iterable[ReadLine]) -> list[list[ReadLine]]:
    pages = groupby(lines, lambda line: line.row.image if line.row.source == WORD_IMAGES else line.row.page)
    return [list(page) for _, page in pages]

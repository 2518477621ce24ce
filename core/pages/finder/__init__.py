"""Finds the lines of a page by image processing alone.

The page is turned level and scaled to a fixed line pitch (`sheet`). Smeared sideways, each line of writing becomes a
ridge (`ridges`). The ridges that form columns of text are kept (`columns`) and fenced off from each other (`seams`).
"""

from itertools import pairwise

from PIL import Image

from htr.core.pages.finder.columns import select_lines
from htr.core.pages.finder.ridges import find_ridges
from htr.core.pages.finder.seams import outline_lines
from htr.core.pages.finder.sheet import PITCH, Sheet
from htr.core.pages.geometry import Outline

__all__ = ["count_rows", "find_lines"]

_FEW_WORDS = 4 * PITCH  # the weight of eight strokes across a ridge


def find_lines(image: Image.Image) -> list[Outline]:
    """Return the outline of each line of writing, in reading order and in the pixels of `image`."""
    sheet = Sheet.of(image)
    if sheet is None:
        return []
    return outline_lines(sheet, select_lines(sheet, find_ridges(sheet)))


def count_rows(image: Image.Image) -> int:
    """Count the lines that stand above one another, but for those at the edge, which may be a neighbour's pieces."""
    sheet = Sheet.of(image)
    if sheet is None:
        return 0
    lines = select_lines(sheet, find_ridges(sheet))
    longest = max((len(line.ys) for line in lines), default=0)
    levels = sorted(
        line.level
        for line in lines
        if line.weight >= _FEW_WORDS
        and len(line.ys) >= longest / 4
        and all(sheet.covers(line.middle, line.level + side * 0.3 * PITCH) for side in (-1, 1))
    )
    return len(levels) - sum(below - above < 0.6 * PITCH for above, below in pairwise(levels))

"""Traces the centre of each line of writing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from htr.core.pages.finder.ink import Plane, stroke_edges
from htr.core.pages.finder.sheet import PITCH, Sheet

_STEP = 4  # columns of the sheet per column of the smeared picture
_WORD_GAP = 1.5 * PITCH
_LONGEST_GAP = 4 * PITCH
_FAINT = 0.3  # pixels of stroke
_MOST_RIDGES = 3000


@dataclass(frozen=True, eq=False)
class Ridge:
    """A row `ys[i]` for each column from `left` on."""

    left: int
    ys: NDArray[np.float64]
    strokes: NDArray[np.float64]  # for each column, the upright strokes close to the ridge

    @property
    def right(self) -> int:
        return self.left + len(self.ys)

    @property
    def xs(self) -> NDArray[np.intp]:
        return np.arange(self.left, self.right)

    @cached_property
    def weight(self) -> float:
        return float(self.strokes.sum())

    @property
    def middle(self) -> int:
        return self.left + len(self.ys) // 2

    @property
    def density(self) -> float:
        return self.weight / len(self.ys)

    @cached_property
    def level(self) -> float:
        return float(np.median(self.ys))

    def part(self, left: int, right: int) -> "Ridge":
        columns = slice(max(left - self.left, 0), max(right - self.left, 0))
        return Ridge(max(left, self.left), self.ys[columns], self.strokes[columns])

    def joined(self, other: "Ridge") -> "Ridge":
        """Return this ridge and one that ends further right as one, bridging the gap between them."""
        rest = other.part(self.right, other.right)
        bridge = np.linspace(self.ys[-1], rest.ys[0], rest.left - self.right)
        strokes = np.concatenate([self.strokes, np.zeros_like(bridge), rest.strokes])
        return Ridge(self.left, np.concatenate([self.ys, bridge, rest.ys]), strokes)


def find_ridges(sheet: Sheet) -> list[Ridge]:
    """Return runs of writing: a line, or the part of one between two wide gaps."""
    traced = [run for xs, ys in _crests(stroke_edges(sheet.ink).astype(np.float32)) for run in _runs(sheet, xs, ys)]
    return _without_echoes(sorted(traced, key=lambda ridge: -ridge.weight)[:_MOST_RIDGES], sheet.ink.shape)


def _crests(strokes: Plane) -> list[tuple[NDArray[np.intp], NDArray[np.float64]]]:
    narrow = np.add.reduceat(strokes, np.arange(0, strokes.shape[1], _STEP), axis=1)
    smeared = ndimage.gaussian_filter1d(narrow, 0.9 * PITCH / _STEP, axis=1, mode="constant")
    height = -ndimage.gaussian_filter1d(smeared, 0.22 * PITCH, axis=0, order=2, mode="constant")
    crest = (height == ndimage.maximum_filter1d(height, PITCH // 2 + 1, axis=0)) & (height > 0)
    if not crest.any():
        return []
    crest &= height > 0.15 * np.average(height[crest], weights=height[crest])
    labels, _ = ndimage.label(ndimage.maximum_filter1d(crest, 3, axis=0))
    crests = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(labels), start=1):
        ys = rows.start + np.where(labels[rows, columns] == number, height[rows, columns], -np.inf).argmax(axis=0)
        xs = np.arange(columns.start * _STEP, min(columns.stop * _STEP, strokes.shape[1]))
        smooth = ndimage.gaussian_filter1d(ys.astype(float), PITCH / _STEP / 2, mode="nearest")
        crests.append((xs, np.interp(xs, (np.arange(columns.start, columns.stop) + 0.5) * _STEP, smooth)))
    return crests


def _runs(sheet: Sheet, xs: NDArray[np.intp], ys: NDArray[np.float64]) -> list[Ridge]:
    """Cut a crest down to where there is ink on it, and apart at wide gaps and folds."""
    rows = ys.round().astype(int)
    whole = Ridge(int(xs[0]), ys, sheet.strokes[rows, xs].astype(float))
    folds = sheet.folds[rows, xs]
    inked = np.flatnonzero((whole.strokes > _FAINT) & ~folds)
    breaks = np.flatnonzero((np.diff(inked) > _WORD_GAP) | (np.diff(folds.cumsum()[inked]) > 0)) + 1
    return [whole.part(xs[run[0]], xs[run[-1]] + 1) for run in np.split(inked, breaks) if len(run) > 2]


def _without_echoes(strongest_first: list[Ridge], shape: tuple[int, ...]) -> list[Ridge]:
    """Drop the ridges that run close beside a stronger one: its loops and accents."""
    kept, claimed = [], np.zeros(shape, dtype=bool)
    reach = np.arange(-round(0.55 * PITCH), round(0.55 * PITCH) + 1)[:, None]
    for ridge in strongest_first:
        rows = ridge.ys.round().astype(int)
        if claimed[rows, ridge.xs].mean() < 0.6:
            kept.append(ridge)
            claimed[(rows + reach).clip(0, shape[0] - 1), ridge.xs] = True
    return kept


def extended(line: Ridge, sheet: Sheet) -> Ridge:
    """Take in a short word at either end, where the ridge strayed or faded."""

    def reach(x: int, y: float, step: int) -> int:
        xs = np.arange(x, x + step * 2 * PITCH, step).clip(0, sheet.ink.shape[1] - 1)
        inked = np.flatnonzero((sheet.strokes[int(y), xs] > 2) & (sheet.folds[int(y), xs].cumsum() == 0))
        close = inked[(np.diff(inked, prepend=0) > PITCH).cumsum() == 0]
        return abs(int(xs[close.max(initial=0)]) - x)

    more = reach(line.left, line.ys[:PITCH].mean(), -1), reach(line.right - 1, line.ys[-PITCH:].mean(), 1)
    return Ridge(line.left - more[0], np.pad(line.ys, more, "mean", stat_length=PITCH), np.pad(line.strokes, more))


def link(ridges: list[Ridge], sheet: Sheet) -> list[Ridge]:
    """Join runs that continue one another into lines, from left to right."""
    lines: list[Ridge] = []
    for ridge in sorted(ridges, key=lambda ridge: ridge.left):
        start = float(ridge.ys[: 2 * PITCH].mean())
        steps = {
            index: abs(float(line.ys[-2 * PITCH :].mean()) - start)
            for index, line in enumerate(lines)
            if -PITCH < ridge.left - line.right < _LONGEST_GAP and line.right < ridge.right
        }
        best = min(steps, key=steps.__getitem__, default=None)
        if (
            best is None
            or steps[best] > 0.5 * PITCH
            or sheet.folds[int(start), lines[best].right - 1 : ridge.left].any()
        ):
            lines.append(ridge)
        else:
            lines[best] = lines[best].joined(ridge)
    return lines

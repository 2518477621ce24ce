"""Draws each line's polygon along the paths of least ink above and below it."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from htr.core.pages.finder.ridges import Ridge
from htr.core.pages.finder.sheet import PITCH, Sheet
from htr.core.pages.geometry import Outline

_STEP = 2  # columns of the sheet per step of a seam
_POLYGON_STEP = 3  # steps per corner
_BASELINE_STEP = 2 * PITCH
_BASELINE_DROP = 0.12 * PITCH  # below the ridge
_END_MARGIN = PITCH // 4
# A seam keeps between these distances from its ridge, in pitches, and is drawn towards the last.
_ABOVE = (0.2, 0.8, 0.45)
_BELOW = (0.2, 0.65, 0.35)
_PULL = 0.6
_BEND = 0.02


def outline_lines(sheet: Sheet, lines: list[Ridge]) -> list[Outline]:
    cost = ndimage.gaussian_filter(sheet.dark.clip(0, 2), 1.5)
    return [_outline(sheet, cost, line) for line in lines]


def _outline(sheet: Sheet, cost: NDArray[np.float32], line: Ridge) -> Outline:
    xs = np.arange(max(line.left - _END_MARGIN, 0), min(line.right + _END_MARGIN + _STEP, cost.shape[1]), _STEP)
    ys = np.interp(xs, line.xs, line.ys)
    top, bottom = _seam(cost, xs, ys, -1, _ABOVE), _seam(cost, xs, ys, 1, _BELOW)
    corners = np.unique([*range(0, len(xs), _POLYGON_STEP), len(xs) - 1])
    polygon = sheet.points(xs[corners], top[corners]) + sheet.points(xs[corners], bottom[corners])[::-1]
    stops = np.linspace(line.left, line.right, 2 + len(line.ys) // _BASELINE_STEP)
    return Outline(polygon, sheet.points(stops, _smooth_course(line, stops) + _BASELINE_DROP))


def _smooth_course(line: Ridge, xs: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fit the ridge with a curve: its ends, by which the line will be levelled, stray towards capitals and loops."""
    degree = min(len(line.ys) // (3 * PITCH), 2)
    return np.asarray(np.polynomial.Polynomial.fit(line.xs, line.ys, degree)(xs))


def _seam(
    cost: NDArray[np.float32], xs: NDArray[np.intp], ys: NDArray[np.float64], side: int, reach: tuple[float, ...]
) -> NDArray[np.float64]:
    """Return the rows of the cheapest path beside a ridge, by dynamic programming."""
    nearest, farthest, preferred = (PITCH * distance for distance in reach)
    offsets = np.arange(nearest, farthest)
    rows = (ys[:, None] + side * offsets).round().astype(int).clip(0, len(cost) - 1)
    totals = cost[rows, xs[:, None]] + _PULL * np.abs(offsets - preferred) / PITCH
    jumps = np.abs(offsets[:, None] - offsets)
    moves = np.where(jumps <= _STEP, _BEND * jumps, np.inf)
    for step in range(1, len(xs)):
        totals[step] += (totals[step - 1] + moves).min(axis=1)
    path = [int(totals[-1].argmin())]
    for step in range(len(xs) - 2, -1, -1):
        path.append(int((totals[step] + moves[path[-1]]).argmin()))
    return np.asarray(ys + side * offsets[path[::-1]])

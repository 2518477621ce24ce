"""Draws each line's polygon along the paths of least ink above and below it."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from htr.core.finder_maps import STEP
from htr.core.pages.geometry import Outline
from htr.decode.finder.baselines import Baseline
from htr.decode.finder.views import Array, View

_STRIDE = 2  # pixels for each step of a seam
_LEVELS = 20  # that a seam can take
_CORNER_STEPS = 2
_END_MARGIN = 0.3  # in thicknesses
_BASELINE_STEP = 2
# A seam keeps between the first two distances from its baseline and is drawn to the third, in the line's extents.
_ABOVE = (0.5, 2.2, 1.1)
_BELOW = (0.3, 3.5, 1.2)
_PULL = 0.2  # the cost of straying by a thickness, where dark ink costs about 1.5
_BODY = 2.0  # the cost of crossing the body of a line
_BEND = 0.02
_LINES_AT_ONCE = 64


def outline_lines(view: View, lines: list[Baseline]) -> list[Outline]:
    body = view.writing.repeat(STEP[0], axis=0).repeat(STEP[1], axis=1)
    cost = ndimage.uniform_filter(view.contrast + 0.3, 2).clip(0) + _BODY * body**2
    outlines: dict[int, Outline] = {}
    by_length = sorted(range(len(lines)), key=lambda number: lines[number].length)
    for first in range(0, len(lines), _LINES_AT_ONCE):
        numbers = by_length[first : first + _LINES_AT_ONCE]
        outlines.update(zip(numbers, _outlines(view, cost, [lines[number] for number in numbers]), strict=True))
    return [outlines[number] for number in range(len(lines))]


def _outlines(view: View, cost: Array, lines: list[Baseline]) -> list[Outline]:
    courses = [_course(line) for line in lines]
    costs = np.zeros((max(len(xs) for xs, _ in courses), len(lines), 2, _LEVELS), np.float32)
    offsets = np.empty(costs.shape[1:])
    for number, (line, (xs, ys)) in enumerate(zip(lines, courses, strict=True)):
        reaches = np.array([np.multiply(_ABOVE, -line.above), np.multiply(_BELOW, line.below)])
        offsets[number] = np.linspace(reaches[:, 0], reaches[:, 1], _LEVELS, axis=1)
        rows = (ys[:, None, None] + offsets[number]).astype(int).clip(0, len(cost) - 1)
        columns = xs.astype(int).clip(0, cost.shape[1] - 1)[:, None, None]
        costs[: len(xs), number] = cost[rows, columns] + _PULL * abs(offsets[number] - reaches[:, 2:]) / line.thickness
    paths = _cheapest_paths(costs.reshape(len(costs), -1, _LEVELS)).reshape(costs.shape[:3])

    outlines = []
    for number, (line, (xs, ys)) in enumerate(zip(lines, courses, strict=True)):
        corners = np.r_[0 : len(xs) - 1 : _CORNER_STEPS, len(xs) - 1]
        top, bottom = (
            np.c_[xs, ys + offsets[number, side, paths[: len(xs), number, side]]][corners] for side in (0, 1)
        )
        count = 2 + int(line.length / (_BASELINE_STEP * line.thickness))
        stops = np.linspace(line.xs[0] - STEP[1] / 2, line.xs[-1] + STEP[1] / 2, count)
        baseline = np.c_[stops, np.interp(stops, line.xs, line.ys)]
        outlines.append(Outline(view.to_page(np.r_[top, bottom[::-1]]), view.to_page(baseline)))
    return outlines


def _course(line: Baseline) -> tuple[Array, Array]:
    margin = _END_MARGIN * line.thickness
    xs = np.arange(line.xs[0] - margin, line.xs[-1] + margin + _STRIDE, _STRIDE)
    return xs, np.interp(xs, line.xs, line.ys)


def _cheapest_paths(costs: NDArray[np.float32]) -> NDArray[np.intp]:
    """Return the level at each step for `costs` of (steps, paths, levels), by dynamic programming."""
    moves = np.arange(-3, 4)
    bends = (_BEND * np.abs(moves)).astype(np.float32)
    totals = np.pad(costs, ((0, 0), (0, 0), (3, 3)), constant_values=np.inf)
    for step in range(1, len(costs)):
        before = [totals[step - 1, :, first : first + _LEVELS] + bend for first, bend in enumerate(bends)]
        totals[step, :, 3:-3] += np.minimum.reduce(before)
    levels, paths = np.empty(costs.shape[:2], np.intp), np.arange(costs.shape[1])[:, None]
    levels[-1] = totals[-1].argmin(1)
    for step in range(len(costs) - 2, -1, -1):
        choices = totals[step, paths, levels[step + 1, :, None] + moves] + bends
        levels[step] = levels[step + 1] + moves[choices.argmin(1)]
    return levels - 3

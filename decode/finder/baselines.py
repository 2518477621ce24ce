"""Follows the ridges of a view's baseline map."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.special import expit

from htr.core import finder_maps as maps
from htr.core.finder_maps import STEP, THICKNESS
from htr.decode.finder.views import Array, View

_FAINTEST = 0.25  # of a ridge, anywhere along it
_LEAST_STRENGTH = 0.3  # and on average
_SHORTEST = 0.25  # in thicknesses
_WIDEST_GAP = 1.0  # between two pieces of a line, in thicknesses
_LARGEST_STEP = 0.3  # up or down from one piece to the next
_NEIGHBOURS = 60  # rows of the maps above and below, where other lines show whether a gap is a gutter
# The log odds of a cut, fitted on marked pages: a constant, and the weights of the end map around it, the ridge's
# height, the log of the shorter part's columns, and the log of the neighbours' ridges that run through.
_CUT_ODDS = (-1.4, 1.4, -9.8, 1.3, -1.5)


@dataclass(frozen=True)
class Baseline:
    """In the pixels of a view, with a point for each column of the maps."""

    xs: Array
    ys: Array
    above: float
    below: float
    uprightness: float  # the log odds against upside down
    strength: float  # the mean of the baseline map along it

    @property
    def thickness(self) -> float:
        return self.above + self.below

    @property
    def length(self) -> float:
        return float(self.xs[-1] - self.xs[0]) + STEP[1]


def trace_baselines(view: View) -> list[Baseline]:
    chance = ndimage.gaussian_filter(expit(view.answers[maps.BASELINE]), (0.8, 0.6))
    ends = expit(view.answers[maps.END])
    lines = [
        _measured(view, points, chance) for ridge in _joined(_crests(chance)) for points in _parted(ridge, chance, ends)
    ]
    lines = [line for line in lines if line.length >= _SHORTEST * line.thickness and line.strength >= _LEAST_STRENGTH]
    return _without_echoes(lines, chance.shape)


def _crests(chance: Array) -> list[Array]:
    """Return the column and row of each point on each unbroken ridge."""
    crest = (chance > _FAINTEST) & (chance == ndimage.maximum_filter1d(chance, 5, axis=0))
    # Growing a crest by a row lets it climb two rows in a column.
    labels, _ = ndimage.label(crest | np.roll(crest, 1, axis=0), np.ones((3, 3)))
    pieces = []
    for number, window in enumerate(ndimage.find_objects(labels), start=1):
        own = np.where(labels[window] == number, chance[window], 0)
        if own.max() >= _LEAST_STRENGTH:
            pieces.append(np.c_[np.arange(window[1].start, window[1].stop), own.argmax(0) + window[0].start])
    return pieces


def _without_echoes(lines: list[Baseline], shape: tuple[int, ...]) -> list[Baseline]:
    """Drop the ridges that run through the small letters of a longer line, which would be read twice."""
    taken, kept = np.zeros(shape, bool), []
    for line in sorted(lines, key=lambda line: -line.length):
        rows, columns = (line.ys // STEP[0]).astype(int), (line.xs // STEP[1]).astype(int)
        if taken[rows.clip(0, shape[0] - 1), columns].mean() < 0.5:
            kept.append(line)
            reach = round(_LARGEST_STEP * line.thickness / STEP[0])
            taken[(rows + np.arange(-reach, reach + 1)[:, None]).clip(0, shape[0] - 1), columns] = True
    return kept


def _joined(pieces: list[Array]) -> list[Array]:
    """Join each piece to the one that goes on from it, with a point for each column between them."""
    lines: list[Array] = []
    tails = np.full((len(pieces), 2), -np.inf)
    for piece in sorted(pieces, key=lambda points: points[0, 0]):
        gaps, steps = (piece[0, 0] - tails[:, 0]) * STEP[1], np.abs(np.median(piece[:4, 1]) - tails[:, 1]) * STEP[0]
        steps[(gaps < -THICKNESS) | (gaps > _WIDEST_GAP * THICKNESS)] = np.inf
        if steps[number := int(steps.argmin())] < _LARGEST_STEP * THICKNESS:
            lines[number] = np.r_[lines[number], piece[piece[:, 0] > lines[number][-1, 0]]]
        else:
            number = len(lines)
            lines.append(piece)
        tails[number] = lines[number][-1, 0], np.median(lines[number][-4:, 1])
    spans = [np.arange(line[0, 0], line[-1, 0] + 1) for line in lines]
    return [np.c_[span, np.interp(span, *line.T).round().astype(int)] for span, line in zip(spans, lines, strict=True)]


def _parted(ridge: Array, chance: Array, ends: Array) -> list[Array]:
    """Cut a ridge where one line ends and the next begins."""
    columns, rows = ridge.T
    height, end = chance[rows, columns], ends[rows, columns]
    weakness = ndimage.uniform_filter1d(end, 3) + 1 - height
    joints = np.flatnonzero((weakness == ndimage.maximum_filter1d(weakness, 9)) & (weakness > 0.3))

    def is_cut(at: int) -> bool:
        column, row = ridge[at]
        around = np.r_[max(0, row - _NEIGHBOURS) : max(0, row - 4), row + 5 : min(len(chance), row + _NEIGHBOURS)]
        crossing = chance[around, max(0, column - 2) : column + 3].min(1).sum()
        signs = 1, end[max(0, at - 4) : at + 5].sum(), height[at], np.log(min(at, len(ridge) - at)), np.log1p(crossing)
        return bool(np.dot(signs, _CUT_ODDS) > 0)

    parts = np.split(np.arange(len(ridge)), [at for at in joints.tolist() if 1 < at < len(ridge) - 2 and is_cut(at)])
    return [ridge[on[0] : on[-1] + 1] for part in parts if (on := part[height[part] > _FAINTEST]).size]


def _measured(view: View, points: Array, chance: Array) -> Baseline:
    columns, rows = points.T
    around = np.clip(rows + np.arange(-2, 3)[:, None], 0, len(chance) - 1)
    weights = chance[around, columns] + 1e-6
    ys = ((around * weights).sum(0) / weights.sum(0) + 0.5) * STEP[0]
    body = view.answers[:, np.maximum(rows - 2, 0), columns]
    above, below = THICKNESS * np.exp(np.median(body[maps.EXTENTS], axis=1))
    upright, _, upside_down, _ = body[maps.TURNS].mean(1)
    xs, ys = (columns + 0.5) * STEP[1], _smoothed(ys, (above + below) / STEP[1])
    return Baseline(xs, ys, above, below, upright - upside_down, chance[rows, columns].mean())


def _smoothed(ys: Array, reach: float) -> Array:
    """Smooth out the letters, but keep the slope up to the ends."""
    if len(ys) < 2 * reach:
        return np.full_like(ys, ys.mean())
    steps = np.arange(len(ys))
    trend = np.polyval(np.polyfit(steps, ys, 1), steps)
    return np.asarray(trend + ndimage.gaussian_filter1d(ys - trend, reach, mode="reflect"))

"""Cuts a line out of its page the way the bundled model's training lines were cut."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

from htr.core.pages.geometry import Box, Outline, Point, Points, bounding_box, has_length
from htr.core.polarity import is_light_on_dark

Array = NDArray[np.float64]

# In heights of the line's polygon.
_SIDE_MARGIN = 0.12
_TOP_MARGIN = 0.04
_LEAST_BEND = 0.1  # a baseline that strays less is left as it is
_PAPER_PERCENTILE = 60
_LEAST_SHADOW = 1.15  # the lightest paper of a line over its darkest
_FEWEST_PIXELS = 60  # that tell the tone of the paper
_SPARE_ROWS = 1.5  # times the network's, since the preparation may keep only two thirds of a line
_MOST_ADDED_CORNERS = 2000
_SPANS_AT_ONCE = 128


@dataclass(frozen=True)
class Frame:
    """The rectangle on the page, turned with the baseline, that becomes the line's image."""

    origin: Point  # of the image's top left corner
    along: Point  # the unit vector of its rows
    size: tuple[int, int]

    @classmethod
    def around(cls, outline: Outline) -> "Frame":
        along = _direction(outline)
        levelled = cls((0, 0), along, (0, 0)).from_page_array(outline.polygon)
        left, top, right, bottom = bounding_box([levelled.min(0).tolist(), levelled.max(0).tolist()])
        side, above = round(_SIDE_MARGIN * (bottom - top)), round(_TOP_MARGIN * (bottom - top))
        size = max(1, right - left + 2 * side), max(1, bottom - top + 2 * above)
        return cls(cls((0, 0), along, size).to_page((left - side, top - above)), along, size)

    def to_page(self, point: Point) -> Point:
        (x, y), (cos, sin) = point, self.along
        return self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos

    def from_page(self, point: Point) -> Point:
        x, y, (cos, sin) = point[0] - self.origin[0], point[1] - self.origin[1], self.along
        return x * cos + y * sin, y * cos - x * sin

    def from_page_array(self, points: Points | Array) -> Array:
        return np.stack(self.from_page(np.asarray(points, float).T), axis=1)  # type: ignore[arg-type]


def _direction(outline: Outline) -> Point:
    if not has_length(outline.baseline):
        return 1.0, 0.0
    start, end = outline.baseline[0], outline.baseline[-1]
    length = math.dist(start, end)
    cos, sin = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    # A baseline that runs leftwards belongs to an upside-down line, or was drawn with right-to-left text.
    # Writing stands on its baseline, so the side that holds more of the polygon is up.
    if cos >= -0.5:
        return cos, sin
    depths = Frame(start, (cos, sin), (0, 0)).from_page_array(outline.polygon)[:, 1]
    return (-cos, -sin) if depths.max() > -depths.min() else (cos, sin)


@dataclass(frozen=True)
class Cut:
    """Loads a line from its page."""

    load_page: Callable[[], Image.Image]
    outline: Outline

    def __call__(self) -> Image.Image:
        return cut_line(self.load_page(), self.outline)

    def reduced(self, rows: int, mode: str, invert: bool = False) -> tuple[Image.Image, int]:
        """Return the line no larger than a network that reads `rows` can use, and the page's pixels in each of its.

        A negative is inverted first, since cutting tells paper from ink by its lightness.
        """
        course = _Course.of(self.outline)
        factor = max(1, int(course.height / (_SPARE_ROWS * rows)))
        return _cut(self.load_page(), course, mode, factor, invert), factor


def cut_line(page: Image.Image, outline: Outline) -> Image.Image:
    """Return the line, level, straight and evenly lit, at the page's resolution, with paper outside its polygon."""
    return _cut(page, _Course.of(outline), page.mode, 1)


@dataclass(frozen=True)
class _Course:
    """How far each column of a frame moves up to make the baseline flat. Columns keep their place, and so words do."""

    frame: Frame
    polygon: Array  # on the page
    knots: Array  # columns, between which the shift changes evenly
    shifts: Array
    height: int

    @classmethod
    def of(cls, outline: Outline) -> "_Course":
        frame, polygon = Frame.around(outline), np.array(outline.polygon, float)
        width, height = frame.size
        if len(outline.baseline) > 2:
            # Knots a line's height apart follow the writing, but not every wobble of the hand that drew the baseline.
            knots = np.linspace(0, width, width // height + 2).round()
            levels = np.interp(knots, *np.array(sorted(map(frame.from_page, outline.baseline))).T)
            if np.ptp(levels) >= _LEAST_BEND * height:
                polygon = _with_short_edges(polygon, max(height / 4, 2))
                xs, ys = frame.from_page_array(polygon).T
                ys = ys - np.interp(xs, knots, levels)
                return cls(frame, polygon, knots, levels + ys.min(), math.ceil(np.ptp(ys)) + 1)
        return cls(frame, polygon, np.array([0.0, width]), np.zeros(2), height)

    def to_page(self, xs: Array, y: float) -> Array:
        return np.stack(self.frame.to_page((xs, y + np.interp(xs, self.knots, self.shifts))), axis=1)  # type: ignore[arg-type]

    def from_page(self, points: Array) -> Array:
        xs, ys = self.frame.from_page_array(points).T
        return np.stack([xs, ys - np.interp(xs, self.knots, self.shifts)], axis=1)


def _with_short_edges(polygon: Array, step: float) -> Array:
    """Add corners about `step` apart, so that the edges can bend."""
    closed = np.concatenate([polygon, polygon[:1]])
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(closed, axis=0).T))])
    stops = np.union1d(along, np.linspace(0, along[-1], min(int(along[-1] / step), _MOST_ADDED_CORNERS)))
    return np.stack([np.interp(stops, along, values) for values in closed.T], axis=1)


def _cut(page: Image.Image, course: _Course, mode: str, factor: int, invert: bool = False) -> Image.Image:
    """Level, straighten and shrink in one pass over the pixels of the result."""
    width, height = (math.ceil(side / factor) for side in (course.frame.size[0], course.height))
    edges = np.unique(np.ceil(course.knots / factor)).astype(int)
    tops, bottoms = (course.to_page(edges * float(factor), y) for y in (0, height * factor))
    quads = np.stack([tops[:-1], bottoms[:-1], bottoms[1:], tops[1:]], axis=1)
    if factor > 1 or mode != page.mode or invert:
        # Averaging first keeps thin strokes, which sampling alone would break up.
        start = np.clip(quads.min((0, 1)) // factor - 1, 0, np.subtract(page.size, 1) // factor).astype(int) * factor
        stop = np.clip(quads.max((0, 1)) + 2 * factor, start + 1, page.size).astype(int)
        part = page.crop((*start, *stop)).convert(mode)
        part, quads = (ImageOps.invert(part) if invert else part).reduce(factor), (quads - start) / factor
    else:
        part = page
    boxes = [(left, 0, right, height) for left, right in pairwise(edges.tolist())]
    mesh = list(zip(boxes, quads.reshape(-1, 8).tolist(), strict=True))
    line = part.transform((width, height), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
    # Pillow fills the pixels on a polygon's edge too, which at the page's border lie outside it.
    on_page = np.clip(course.polygon, factor, np.subtract(page.size, 2 * factor))
    mask = Image.new("1", line.size)
    ImageDraw.Draw(mask).polygon((course.from_page(on_page) / factor).ravel().tolist(), fill=1)
    inside = np.asarray(mask).view(np.uint8) > 0
    line = _evenly_lit(line, inside)
    return Image.composite(line, Image.new(mode, line.size, _paper(line, inside)), mask)


def _paper(line: Image.Image, inside: NDArray[np.bool_]) -> tuple[int, ...]:
    tones = np.sort(np.atleast_3d(np.asarray(line))[::2, ::3][inside[::2, ::3]], axis=0, kind="stable")
    return tuple(tones[len(tones) * _PAPER_PERCENTILE // 100].tolist()) if len(tones) else (255,) * len(line.mode)


def _evenly_lit(line: Image.Image, inside: NDArray[np.bool_]) -> Image.Image:
    """Give the paper one tone all along a line that lies partly in a shadow."""
    grey, inside, step = np.asarray(line.convert("L"))[::3], inside[::3], line.height
    parts = {x + step / 2: grey[:, x : x + step][inside[:, x : x + step]] for x in range(0, line.width, step)}
    papers = {
        x: int(np.sort(part, kind="stable")[len(part) * 3 // 4]) + 1
        for x, part in parts.items()
        if len(part) > _FEWEST_PIXELS
    }
    tones = list(papers.values())
    if not tones or max(tones) < _LEAST_SHADOW * min(tones):
        return line
    if not is_light_on_dark(ImageOps.invert(line)):  # only dark ink leaves paper in the lightest quarter
        return line
    gain = np.median(tones) / np.interp(np.arange(line.width), list(papers), tones)
    lit = np.asarray(line) * (gain if line.mode == "L" else gain[:, None])
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8))


def column_boxes(outline: Outline, spans: Sequence[Sequence[float]]) -> list[Box]:
    """Return the box on the page of the part of the polygon between each two columns of the cut line."""
    frame, boxes = Frame.around(outline), list[Box]()
    xs, ys = frame.from_page_array(outline.polygon).T
    next_xs, next_ys = np.roll(xs, -1), np.roll(ys, -1)
    slopes = np.divide(next_ys - ys, next_xs - xs, out=np.zeros_like(ys), where=next_xs != xs)
    for first in range(0, len(spans), _SPANS_AT_ONCE):
        part = np.sort(np.array(spans[first : first + _SPANS_AT_ONCE], float)).clip(xs.min(), xs.max())
        left, right = part.T[:, :, None]
        # Both ends of each edge, moved along it into the span.
        columns = np.stack([xs.clip(left, right), next_xs.clip(left, right)])
        corners: Array = np.stack(frame.to_page((columns, ys + slopes * (columns - xs))))  # type: ignore[arg-type]
        is_met = (np.maximum(xs, next_xs) >= left) & (np.minimum(xs, next_xs) <= right)
        low = corners.min((1, 3), where=is_met, initial=np.inf)
        high = corners.max((1, 3), where=is_met, initial=-np.inf)
        boxes += map(tuple, np.r_[low, high].T.round().astype(int).tolist())
    return boxes

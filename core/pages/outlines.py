"""Makes the best outline that a line's stated geometry allows."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.pages.cutting import Frame
from htr.core.pages.geometry import (
    Outline,
    Point,
    Points,
    band_around,
    bounding_box,
    clipped,
    has_area,
    has_length,
    scaled,
)
from htr.core.pages.layout import StatedLine


def line_pitch(lines: Sequence[StatedLine], scale: Point, size: tuple[int, int]) -> float:
    """Return the usual distance in pixels from one baseline to the next."""
    baselines = [scaled(line.baseline, scale) for line in lines if line.baseline and has_length(line.baseline)]
    levels = [(points[0][1] + points[-1][1]) / 2 for points in baselines]
    steps = [below - above for above, below in pairwise(levels) if below - above > 4]
    return float(np.median(steps)) if steps else min(math.hypot(*size) / 25, size[1])


def fit_outline(line: StatedLine, name: str, scale: Point, size: tuple[int, int], pitch: float) -> Outline:
    """Return the outline in pixels, from the polygon, else the box, else the baseline. `name` is for messages."""
    baseline = scaled(line.baseline, scale) if line.baseline and has_length(line.baseline) else ()
    shapes = [
        scaled(line.polygon or (), scale),
        scaled(line.box or (), scale),
        baseline and band_around(baseline, pitch),
    ]
    polygon = next(filter(has_area, shapes), None)
    if polygon is None:
        raise HtrError(f"{name}: the line has no usable polygon, box or baseline. Draw it again or remove it.")
    if not has_area(clipped(polygon, size)):
        raise HtrError(f"{name}: the line lies outside the image of {size[0]} x {size[1]} pixels. Check the image.")
    if line.polygon is not None and not has_area(line.polygon):
        log.warning("%s: the polygon is empty or malformed, so the line's box or baseline is used.", name)
    if line.baseline is not None and not baseline:
        log.warning("%s: the baseline has one point or is malformed, so the line is taken to be level.", name)
    polygon = clipped(polygon, size)
    return Outline(polygon, baseline or (turned_baseline(polygon, line.angle) if line.angle % 360 else ()))


def turned_baseline(polygon: Points, degrees: float) -> Points:
    """Return a baseline for writing that is turned anticlockwise."""
    frame = Frame((0, 0), (math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))), (0, 0))
    left, top, right, bottom = bounding_box(map(frame.from_page, polygon))
    return tuple(frame.to_page((x, top + 0.7 * (bottom - top))) for x in (left, right))


def with_baseline(outline: Outline, size: tuple[int, int]) -> Outline:
    """Return the outline inside the page and with a baseline, without which eScriptorium cannot edit a line."""
    return Outline(outline.polygon, clipped(outline.baseline or guess_baseline(outline), size))


def guess_baseline(outline: Outline) -> Points:
    frame = Frame.around(outline)
    width, height = frame.size
    return frame.to_page((0.11 * height, 0.7 * height)), frame.to_page((width - 0.11 * height, 0.7 * height))

"""Points, boxes and the outline of a line. x runs right and y runs down."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

Point = tuple[float, float]
Points = tuple[Point, ...]
Box = tuple[int, int, int, int]  # left, top, right, bottom

_FARTHEST = 1e7  # beyond any page, in any unit


@dataclass(frozen=True)
class Outline:
    polygon: Points
    baseline: Points = ()


def box_polygon(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def bounding_box(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return round(min(xs)), round(min(ys)), round(max(xs)), round(max(ys))


def scaled(points: Points, scale: Point) -> Points:
    return tuple((x * scale[0], y * scale[1]) for x, y in points)


def clipped(points: Iterable[Point], size: tuple[int, int]) -> Points:
    width, height = size
    return tuple(
        (0 if x < 0 else width if x > width else x, 0 if y < 0 else height if y > height else y) for x, y in points
    )


def has_area(polygon: Points) -> bool:
    """Tell a polygon from points that lie on one straight line."""
    if len(polygon) < 3:
        return False
    (x0, y0), (x1, y1) = min(polygon), max(polygon)
    return any(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) > 1e-6 for x, y in polygon)


def has_length(baseline: Points) -> bool:
    return len(baseline) > 1 and baseline[0] != baseline[-1]


def parse_numbers(text: str | None) -> list[float]:
    """Return the numbers in `text`, or none if any is malformed."""
    try:
        numbers = [float(word) for word in re.split(r"[\s,;()]+", text or "") if word]
    except ValueError:
        return []
    return numbers if all(abs(number) < _FARTHEST for number in numbers) else []


def parse_points(text: str | None) -> Points:
    """Read `x y x y`, `x,y x,y` or `(x,y) (x,y)`. Anything else gives no points."""
    numbers = parse_numbers(text)
    return () if len(numbers) % 2 else tuple(zip(numbers[::2], numbers[1::2], strict=True))


def band_around(baseline: Points, pitch: float) -> Points:
    """Return a polygon for a line that has only a baseline, `pitch` away from its neighbours."""
    length = math.dist(baseline[0], baseline[-1])
    down_x, down_y = (baseline[0][1] - baseline[-1][1]) / length, (baseline[-1][0] - baseline[0][0]) / length
    if down_y < -0.5:  # with no polygon to say otherwise, a baseline drawn leftwards is not upside down
        down_x, down_y = -down_x, -down_y
    edges = ((baseline, -0.7 * pitch), (baseline[::-1], 0.3 * pitch))
    return tuple((x + down_x * shift, y + down_y * shift) for points, shift in edges for x, y in points)

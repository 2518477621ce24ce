"""All that the report needs of a page, small enough to keep for each of thousands."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.pages import PageLine
from htr.decode.expected import ExpectedErrors, expected_errors
from htr.decode.page_reading import PageReading
from htr.decode.previews import load_again
from htr.decode.readings import Box, Polygon, Reading

_TOLERANCE = 0.001  # of the page's longer side, by which a drawn outline may be off
_PASSES = 3


@dataclass(frozen=True)
class SketchedLine:
    text: str | None  # None if the line was not read, or got no part of a transcript
    confidence: float
    words: list[tuple[str, float]]  # with their confidences
    polygon: Polygon  # empty for the image of a single line
    baseline: Polygon
    is_transcribed: bool  # the input has a person's text for it


@dataclass(frozen=True)
class Sketch:
    id: str
    problems: list[str]
    notices: list[str]
    image: str | None
    frame: int | None
    size: tuple[int, int] | None  # None for the image of a single line
    turn: int
    unread: list[Box]
    lines: list[SketchedLine]

    @classmethod
    def of(cls, record: PageReading) -> "Sketch":
        page, item, found = record.page, record.item, record.found
        source = page or (item if isinstance(item, Line) else None)
        image = page.image_path if page else item.image_file if isinstance(item, Line) else None
        if page:
            read = {line.id: line for line in record.readings}
            lines = [_sketched(read.get(line.id), line, _TOLERANCE * max(page.size)) for line in page.lines]
        else:
            lines = [_sketched(line, item) for line in record.readings]
        place = str(image) if image else None, source.frame if source else None, page.size if page else None
        turn, unread = (found.turn, list(found.unread)) if found else (0, [])
        return cls(record.id, record.problems, list(record.notices), *place, turn, unread, lines)

    def to_json(self) -> str:
        return json.dumps(self, default=vars, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Sketch":
        fields = json.loads(text)
        return cls(**fields | {"lines": [SketchedLine(**line) for line in fields["lines"]]})

    @property
    def expected(self) -> ExpectedErrors:
        return expected_errors((line.text, line.confidence) for line in self.lines if line.text is not None)

    @property
    def is_unread(self) -> bool:
        return bool(self.problems) and not self.expected.characters

    def load(self) -> Image.Image:
        if self.image is None:
            raise HtrError(f"{self.id}: it has no image file.")
        return load_again(Path(self.image), self.frame, self.size)


def _sketched(reading: Reading | None, line: object, tolerance: float = 0) -> SketchedLine:
    outline = line.outline if isinstance(line, PageLine) else None
    polygon = _rounded(_thinned(outline.polygon, tolerance)) if outline else ()
    baseline = _rounded(outline.baseline) if outline else ()
    is_transcribed = isinstance(line, Line) and bool(line.text) and line.origin != "model"
    if reading is None:
        return SketchedLine(None, 0, [], polygon, baseline, is_transcribed)
    words = [(word.text, round(word.confidence, 2)) for word in reading.words]
    return SketchedLine(reading.text, round(reading.confidence, 4), words, polygon, baseline, is_transcribed)


def _thinned(polygon: Polygon, tolerance: float) -> Polygon:
    """Drop the points that lie nearly between their neighbours: never two side by side in one pass."""
    points = np.array(polygon)
    for kept in [0, 1] * _PASSES:
        before = np.roll(points, 1, axis=0)
        (ax, ay), (bx, by) = (np.roll(points, -1, axis=0) - before).T, (points - before).T
        matters = abs(ax * by - ay * bx) >= tolerance * np.hypot(ax, ay)
        matters[kept::2] = matters[0] = True
        points = points[matters]
    return tuple(points.tolist())


def _rounded(points: Polygon) -> Polygon:
    return tuple((round(x), round(y)) for x, y in points)

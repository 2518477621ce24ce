"""What the ALTO and PAGE modules read and write, in the file's own units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from htr.core.lines import Origin
from htr.core.pages.geometry import Box, Outline, Point, Points

PageFormat = Literal["alto", "page"]


class WordText(Protocol):
    """A word that was read: in its `box` on the page, or else between two columns of its line's image."""

    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...
    @property
    def x0(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def box(self) -> Box | None: ...


class LineText(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...
    @property
    def words(self) -> Sequence[WordText]: ...


@dataclass(frozen=True)
class StatedLine:
    """A line as a file states it. None stands for what is absent, and no points for what is malformed."""

    id: str
    region: str
    text: str
    polygon: Points | None
    baseline: Points | None
    box: Points | None = None  # the line's own, or the one around its words
    angle: float = 0  # by which the writing is turned anticlockwise, in degrees
    origin: Origin = "person"
    language: str | None = None
    type: str | None = None
    region_type: str | None = None
    is_unread: bool = False


@dataclass(frozen=True)
class Layout:
    image_name: str
    size: Point | None
    units_per_inch: float | None  # None for pixels
    lines: list[StatedLine]  # in reading order
    image_checksum: str = ""


@dataclass(frozen=True)
class PlacedWord:
    text: str
    confidence: float | None
    box: Box
    others: tuple[str, ...] = ()  # what else it may be, the likeliest first


@dataclass(frozen=True)
class PlacedText:
    text: str
    confidence: float | None
    words: list[PlacedWord]
    origin: Origin | None  # None if the line is unread
    language: str | None


@dataclass(frozen=True)
class Region:
    """A block of a new file."""

    id: str
    box: Box
    type: str | None
    lines: dict[str, tuple[Outline, str | None]]  # each one's outline and type

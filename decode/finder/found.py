"""What the finder says of a page. All coordinates are pixels of the image as it was given."""

from dataclasses import dataclass

from htr.core.pages.geometry import Box, Outline


@dataclass(frozen=True)
class FoundRegion:
    """A paragraph, a heading, a note or a table. Each baseline runs the way its line is read, however that lies."""

    rows: tuple[tuple[Outline, ...], ...]  # the lines that stand side by side, such as a table's cells
    is_table: bool = False
    columns: tuple[tuple[int, ...], ...] = ()  # of each line in a table's rows, which may have empty cells

    @property
    def lines(self) -> list[Outline]:
        return [line for row in self.rows for line in row]


@dataclass(frozen=True)
class FoundPage:
    regions: tuple[FoundRegion, ...] = ()  # in reading order; none on a blank page
    turn: int = 0  # the degrees anticlockwise that put most of the writing upright: 0, 90, 180 or 270
    unread: tuple[Box, ...] = ()  # around ink that looks like writing and lies in no line

    @property
    def lines(self) -> list[Outline]:
        return [line for region in self.regions for line in region.lines]

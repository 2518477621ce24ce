"""Groups lines into columns, paragraphs and tables, in reading order."""

from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from htr.core.pages.geometry import Outline
from htr.decode.finder.found import FoundRegion

# Lengths are in thicknesses of the page's usual line.
_OVERHANG = 0.5  # by which a line may reach into a gutter
_CROSSING = 4  # the lines with a neighbour across a gutter that make up for one line that crosses it
_CELL = 4.5  # the usual length of the lines in a table's narrow column
_SAME_ROW = 0.45
_INDENT = 1.2
_PARAGRAPH_GAP = 1.6  # in the usual distances between rows
_MAX_GUTTERS = 400  # that are tried


@dataclass(frozen=True)
class SizedLine:
    outline: Outline
    thickness: float  # in the page's pixels


@dataclass(frozen=True)
class _Span:
    """A line on the levelled page."""

    outline: Outline
    left: float
    right: float
    left_y: float
    right_y: float

    @property
    def y(self) -> float:
        return (self.left_y + self.right_y) / 2

    @property
    def overhang(self) -> float:
        return min(_OVERHANG, self.length / 3)

    @property
    def length(self) -> float:
        return self.right - self.left


def reading_order(lines: list[SizedLine], turns: int) -> list[FoundRegion]:
    """Arrange lines that `turns` quarter turns anticlockwise put upright."""
    return _regions(_levelled(lines, turns))


def count_rows(lines: list[SizedLine], turns: int) -> int:
    return len(_rows(_levelled(lines, turns)))


def _levelled(lines: list[SizedLine], turns: int) -> list[_Span]:
    if not lines:
        return []
    ends = np.array([[complex(*line.outline.baseline[end]) for end in (0, -1)] for line in lines])
    ends *= (-1j) ** turns / np.median([line.thickness for line in lines])
    chords = ends[:, 1] - ends[:, 0]
    ends *= np.exp(-1j * np.median(np.repeat(np.angle(chords), 1 + np.abs(chords).astype(int))))
    return [_Span(line.outline, a.real, b.real, a.imag, b.imag) for line, (a, b) in zip(lines, ends, strict=True)]


def _regions(spans: list[_Span]) -> list[FoundRegion]:
    spans = sorted(spans, key=lambda span: span.y)
    gutter = _best_gutter(spans)
    if gutter is None:
        return _paragraphs(_rows(spans))
    _, first, stop = gutter
    columns = _columns(spans[first:stop], gutter[0])
    if _is_table(columns):
        middle = [_table(_rows(spans[first:stop]), columns)]
    else:
        middle = [region for column in _notes_last(columns) for region in _regions(column)]
    return _regions(spans[:first]) + middle + _regions(spans[stop:])


def _best_gutter(spans: list[_Span]) -> tuple[float, int, int] | None:
    """Return the upright gap with most lines facing each other across it: its x, and the range of lines beside it."""
    if len(spans) < 4:
        return None
    left, right, y = np.array([(span.left + span.overhang, span.right - span.overhang, span.y) for span in spans]).T
    above, below = np.searchsorted(y, y - 0.8), np.searchsorted(y, y + 0.8)
    best, best_score = None, 3.5
    for x in np.linspace(left.min(), right.max(), min(_MAX_GUTTERS, int(4 * (right.max() - left.min())) + 1)):
        sides = np.array([right <= x, left > x])
        counts = np.c_[[0, 0], sides.cumsum(1)]
        faces = (sides & (counts[::-1, below] > counts[::-1, above])).any(0)
        crosses = ~(sides[0] | sides[1])
        sums = np.r_[0, np.cumsum(np.where(crosses, -2 * _CROSSING, faces + 0.001))]
        stop = int((sums - np.minimum.accumulate(sums)).argmax())
        first = int(sums[: stop + 1].argmin())
        if sums[stop] - sums[first] > best_score:
            best_score = sums[stop] - sums[first]
            while first and not crosses[first - 1]:
                first -= 1
            while stop < len(spans) and not crosses[stop]:
                stop += 1
            best = float(x), first, stop
    return best


def _columns(spans: list[_Span], x: float) -> list[list[_Span]]:
    """Part the lines at `x`, and again at each other gutter that runs beside most of them."""
    columns = []
    for is_right in (False, True):
        side = [span for span in spans if (span.left + span.overhang > x) == is_right]
        gutter = _best_gutter(side)
        columns += _columns(side, gutter[0]) if gutter and gutter[2] - gutter[1] > 0.8 * len(side) else [side]
    return columns


def _is_table(columns: list[list[_Span]]) -> bool:
    """Tell by the columns of short entries, of which a table has a full one or several thinner ones."""
    narrow = [len(column) for column in columns if np.median([span.length for span in column]) < _CELL]
    return max(narrow, default=0) >= 3 and sum(narrow) >= 0.5 * max(map(len, columns))


def _table(rows: list[list[_Span]], columns: list[list[_Span]]) -> FoundRegion:
    """Lines side by side with no gutter between them each get a column too."""
    numbers: dict[_Span, int] = {}
    for members in map(set, columns):
        first = max(numbers.values(), default=-1) + 1
        for row in rows:
            numbers.update(zip((span for span in row if span in members), count(first)))
    return FoundRegion(_outlines(rows), True, tuple(tuple(numbers[span] for span in row) for row in rows))


def _notes_last(columns: list[list[_Span]]) -> list[list[_Span]]:
    widths = [np.percentile([span.length for span in column], 75) for column in columns]
    is_text = max(map(len, columns)) >= 8  # and not the two halves of a letter's head
    ranked = sorted(range(len(columns)), key=lambda number: bool(is_text and widths[number] < 0.4 * max(widths)))
    return [columns[number] for number in ranked]


def _rows(spans: list[_Span]) -> list[list[_Span]]:
    """Chain each line to the row whose end it goes on from."""
    rows: list[list[_Span]] = []
    for span in sorted(spans, key=lambda span: span.left):
        before = [row for row in rows if row[-1].right - 2 * _OVERHANG < span.left]
        row = min(before, key=lambda row: abs(row[-1].right_y - span.left_y), default=None)
        if row and abs(row[-1].right_y - span.left_y) < _SAME_ROW:
            row.append(span)
        else:
            rows.append([span])
    return sorted(rows, key=_level)


def _level(row: list[_Span]) -> float:
    return float(np.average([span.y for span in row], weights=[abs(span.length) + 0.1 for span in row]))


def _paragraphs(rows: list[list[_Span]]) -> list[FoundRegion]:
    if len(rows) < 2:
        return [FoundRegion(_outlines(rows))] if rows else []
    gaps, lefts = np.diff([_level(row) for row in rows]), [row[0].left for row in rows]
    starts = [
        number
        for number in range(1, len(rows))
        if gaps[number - 1] > _PARAGRAPH_GAP * np.median(gaps)
        or lefts[number] > max(lefts[number - 1], lefts[min(number + 1, len(rows) - 1)]) + _INDENT
    ]
    return [FoundRegion(_outlines(rows[first:stop])) for first, stop in pairwise([0, *starts, len(rows)])]


def _outlines(rows: list[list[_Span]]) -> tuple[tuple[Outline, ...], ...]:
    return tuple(tuple(span.outline for span in row) for row in rows)

"""Tables are read row by row, but people often type them column by column."""

from collections.abc import Sequence

import numpy as np

from htr.core.pages import Page

_LEAST_OVERLAP = 0.3  # of the width that two lines span together


def column_order(page: Page | None, ids: Sequence[str]) -> tuple[int, ...]:
    """Return the places in `ids` of the page's lines, going down each column in turn."""
    outlines = {line.id: line.outline for line in page.lines if line.outline} if page else {}
    if not ids or not outlines.keys() >= set(ids):
        return ()
    # As complex numbers, so that one division sets a turned page upright.
    along = sum(complex(*one.baseline[-1]) - complex(*one.baseline[0]) for one in outlines.values() if one.baseline)
    shapes = [np.array(outlines[name].polygon) @ (1, 1j) / (along or 1) for name in ids]
    lefts, rights = [shape.real.min() for shape in shapes], [shape.real.max() for shape in shapes]

    def overlap(a: int, b: int) -> float:
        spanned = max(rights[a], rights[b]) - min(lefts[a], lefts[b])
        return float((min(rights[a], rights[b]) - max(lefts[a], lefts[b])) / (spanned or 1))

    columns: list[list[int]] = []
    for number in sorted(range(len(ids)), key=lambda number: shapes[number].imag.mean()):
        overlaps = [max(overlap(above, number) for above in column[-3:]) for column in columns]
        if max(overlaps, default=0) >= _LEAST_OVERLAP:
            columns[int(np.argmax(overlaps))].append(number)
        else:
            columns.append([number])
    return tuple(number for column in sorted(columns, key=lambda column: lefts[column[0]]) for number in column)

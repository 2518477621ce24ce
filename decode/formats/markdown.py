"""Text to read on: a paragraph for each region, and a table for each table."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby, islice

from htr.decode.page_reading import PageReading

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]|^[#+=-]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)]( |$))")
_SPLIT_WORD = re.compile(r"(?<=[^\W\d_])[-¬=⸗]$")

Rows = list[list[str]]


def markdown(page: PageReading) -> Iterator[str]:
    for rows, is_table in _regions(page):
        if lines := [text for row in rows for text in row if text]:
            yield from _table(rows) if is_table else [_escaped(reduce(_joined, lines))]
            yield ""


def _regions(page: PageReading) -> Iterator[tuple[Rows, bool]]:
    if page.page is None:
        yield [[page.text]], False
        return
    texts = {line.id: line.text for line in page.readings}
    if page.found and page.found.regions:
        in_order = (texts.get(line.id, "") for line in page.page.lines)
        for region in page.found.regions:
            rows = [list(islice(in_order, len(row))) for row in region.rows]
            yield list(map(_in_columns, rows, region.columns)) or rows, region.is_table
    else:
        for _, lines in groupby(page.page.lines, lambda line: line.region):
            yield [[texts.get(line.id, "")] for line in lines], False


def _in_columns(row: list[str], columns: tuple[int, ...]) -> list[str]:
    cells = dict(zip(columns, row, strict=True))
    return [cells.get(column, "") for column in range(max(columns) + 1)]


def _joined(paragraph: str, line: str) -> str:
    """Join a word that was split between two lines. Before a capital, the hyphen is taken to be the word's own."""
    if not _SPLIT_WORD.search(paragraph[-2:]):
        return f"{paragraph} {line}"
    return paragraph[:-1] + line if line[0].islower() else paragraph + line


def _table(rows: Rows) -> Iterator[str]:
    width = max(map(len, rows))
    # A table must have a header, and nothing says that its first row is one.
    for cells in [[""] * width, ["---"] * width, *([*map(_escaped, row), *[""] * (width - len(row))] for row in rows)]:
        yield f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", text))

"""The formats that have a row for each line."""

import csv
import io
import json
from collections.abc import Iterator

from htr.core.spreadsheets import as_text_cell
from htr.decode.page_reading import PageReading
from htr.decode.readings import Reading

_ID_ESCAPES = str.maketrans({"\t": "\\t", "\n": "\\n", "\r": "\\r"})


def tsv(page: PageReading) -> Iterator[str]:
    return (f"{line.id.translate(_ID_ESCAPES)}\t{line.text}" for line in page.readings)


def text(page: PageReading) -> Iterator[str]:
    """These rows have no ids, so an empty one stands for a line that failed, and keeps the rest in their places."""
    return (line.text if isinstance(line, Reading) else "" for line in page.outcomes)


def jsonl(page: PageReading) -> Iterator[str]:
    return (json.dumps(line.to_dict(), ensure_ascii=False) for line in page.lines)


def csv_rows(page: PageReading) -> Iterator[str]:
    for line in page.readings:
        row = io.StringIO()
        cells = [line.id.translate(_ID_ESCAPES), line.text]
        csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="\r").writerow(map(as_text_cell, cells))
        yield row.getvalue()

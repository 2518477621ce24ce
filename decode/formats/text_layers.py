"""Which words lie where on a page of a searchable PDF."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from htr.core.documents import is_pdf
from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.pages import PageLine
from htr.decode.formats.kinds import Format
from htr.decode.formats.layouts import as_page
from htr.decode.page_reading import PageReading
from htr.decode.readings import Box, Reading, word_columns


@dataclass(frozen=True)
class Pdf(Format):
    unit = "document"

    def part(self, page: PageReading) -> bytes:
        if page.is_unread and isinstance(item := page.item, Line) and item.file and is_pdf(item.file):
            return json.dumps([str(item.file), item.frame, (1, 1), []]).encode()  # it keeps its place, with no text
        layout, placed = as_page(page)
        if layout.image_path is None:
            raise HtrError(f"{page.id}: a searchable PDF is made from a file. Give the path of the image or PDF.")
        cut = {line.id: line for line in page.readings}
        lines = [
            _own_words(line, line.text, cut[line.id]) if line.text else [(w.text, w.box) for w in placed[line.id].words]
            for line in layout.lines
            if line.id in placed
        ]
        return json.dumps([str(layout.image_path), layout.frame, layout.size, lines]).encode()

    def bind(self, parts: Iterable[bytes], path: Path) -> None:
        from htr.decode.formats.pdf import PdfPage, write_pdf

        pages = (PdfPage(Path(file), frame, tuple(size), lines) for file, frame, size, lines in map(json.loads, parts))
        write_pdf(path, pages)


def _own_words(line: PageLine, text: str, reading: Reading) -> list[tuple[str, Box]]:
    columns = word_columns(text, reading, line.size[0] if line.size else 0)
    return list(zip(text.split(), line.boxes(columns), strict=True))

"""A page drawn for the report: its scan, upright, under its numbered lines and what was left unread."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike, NDArray

from htr.core.errors import HtrError
from htr.core.pages.cutting import cut_line
from htr.core.pages.geometry import Outline, box_polygon
from htr.decode.previews import data_url
from htr.decode.report.sketch import Sketch, SketchedLine

_UNITS = 1000  # along a drawing's longer side
_SMALLEST_LABEL, _LARGEST_LABEL = 8, 20
_DOUBTFUL_WORD = 0.5
_DOUBTFUL_LINE = 0.8
_CUT_OUT = 1400, 80


def drawn_page(page: Sketch, longest_side: int) -> str:
    """Return the drawing and, beside it, the text."""
    try:
        scan = page.load()
        scan.thumbnail((longest_side, longest_side))
        url, note = data_url(scan.rotate(page.turn, expand=True), "WEBP"), ""
    except HtrError:
        url, note = None, "<p>Its image cannot be shown.</p>" * (not page.is_unread)
    picture = _drawing(page, page.size, url) if page.size else f'<img alt="" src="{url}">' if url else ""
    rows = "".join(f'<li dir="auto">{marked_text(line)}</li>' for line in page.lines)
    return f'{note}<div class="{"sheet" if page.size else "strip"}">{picture}<ol>{rows}</ol></div>'


def cut_out(page: Sketch, line: SketchedLine) -> str:
    try:
        scan = page.load()
    except HtrError:
        return ""
    cut = cut_line(scan, Outline(line.polygon, line.baseline)) if line.polygon else scan
    return f'<img alt="" src="{data_url(cut, "WEBP", _CUT_OUT)}">'


def marked_text(line: SketchedLine) -> str:
    if not line.text:
        return "<i>no text</i>"
    words = (f"<mark>{escape(word)}</mark>" if sure < _DOUBTFUL_WORD else escape(word) for word, sure in line.words)
    return " ".join(words)


def _drawing(page: Sketch, size: tuple[int, int], url: str | None) -> str:
    def placed(points: ArrayLike) -> NDArray[np.int64]:
        (x, y), (width, height) = np.array(points).T, size
        for _ in range(page.turn // 90):
            x, y, width, height = y, width - x, height, width
        return np.asarray(np.rint(np.c_[x, y] * _UNITS / max(size)), np.int64)

    width, height = placed(box_polygon(0, 0, *size)).max(axis=0)
    parts = [f'<image href="{url}" width="{width}" height="{height}" preserveAspectRatio="none"/>'] if url else []
    parts += (f'<path class="unread" d="{_path(placed(box_polygon(*box)))}"/>' for box in page.unread)
    for number, line in enumerate(page.lines, start=1):
        shape = ""
        if line.polygon:
            polygon = placed(line.polygon)
            x, y = placed(line.baseline)[0] if line.baseline else (polygon[:, 0].min(), polygon[:, 1].max())
            shape = f'<path d="{_path(polygon)}"/>{_label(number, x, y, np.ptp(polygon, axis=0).min())}'
        kind = "unread" if line.text is None else "doubtful" if line.confidence < _DOUBTFUL_LINE else "sure"
        parts.append(f'<g class="{kind}">{shape}</g>')
    label = 'role="img" aria-label="The page with its lines"'
    return f'<svg viewBox="0 0 {width} {height}" {label}>{"".join(parts)}</svg>'


def _label(number: int, x: int, y: int, thickness: int) -> str:
    """Set a number before its line, or within the page if there is no room."""
    size = min(max(thickness // 2, _SMALLEST_LABEL), _LARGEST_LABEL)
    x, y = max(x - 2, size * len(str(number)) * 3 // 4), max(y, size)
    return f'<text x="{x}" y="{y}" font-size="{size}">{number}</text>'


def _path(points: NDArray[np.int64]) -> str:
    """Steps are shorter to write than places."""
    return f"m{' '.join(map(str, np.diff(points, axis=0, prepend=0).ravel().tolist()))}z"

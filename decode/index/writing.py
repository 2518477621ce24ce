"""From a page's record to what an index stores of it."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from htr.core.errors import HtrError
from htr.core.lines import Line, Origin
from htr.core.pages import PageLine
from htr.core.posteriors import FrameGeometry, LinePosteriors
from htr.decode.folding import is_hyphen
from htr.decode.index import frames
from htr.decode.index.records import WORD, StoredLine
from htr.decode.lm.tokens import scan_order
from htr.decode.page_reading import PageReading
from htr.decode.readings import Box, Reading, reading_of, word_columns
from htr.decode.recognizer import Recognizer

_LARGEST = np.iinfo(np.uint16).max

_Word = tuple[int, int, float, float, float]  # its first and last entry, its confidence, and its columns


class PageCoder:
    """Codes the pages that one recognizer read with `keep_posteriors`."""

    def __init__(self, recognizer: Recognizer) -> None:
        info = recognizer.session.info
        self.backwards = info.direction == "rtl"
        self._coder, self._transcriber = frames.FrameCoder(info.alphabet), recognizer.transcriber

    def code(self, page: PageReading, size: tuple[int, int]) -> tuple[bytes, list[StoredLine]]:
        """Return the frames of all lines in reading order, with a break before, between and after them."""
        parts, lines = [frames.WALL, frames.line_break(False, False)], []
        first = sum(map(len, parts))
        for line, posteriors, reading, origin in self._lines(page):
            width = int(posteriors.geometry.width) if posteriors.geometry else size[0]
            is_own = bool(line.text) and line.origin != "model"
            text, origin = (line.text or "", line.origin) if is_own else (reading.text, origin)
            if origin == "model":
                entries, words = self._read(posteriors, reading)
            else:
                entries, words = self._known(text, word_columns(text, reading, width))
            words = words or [(0, len(entries), 0, 0, width)]
            spans = [(x0, x1) for *_, x0, x1 in words]
            boxes = line.boxes(spans) if isinstance(line, PageLine) and page.page else _boxes_in_image(spans, size[1])
            rows = [
                (min(start, _LARGEST), min(last, _LARGEST), round(255 * sure), np.clip(box, 0, _LARGEST))
                for (start, last, sure, _, _), box in zip(words, boxes, strict=True)
            ]
            lines.append(StoredLine(first, line.id.removeprefix(page.id), text, origin, np.array(rows, WORD)))
            parts += [entries, frames.line_break(is_hyphen(text[-1:]), may_split=origin == "model")]
            first += len(entries) + len(parts[-1])
        return np.concatenate(parts).astype("<u2").tobytes(), lines

    def _lines(self, page: PageReading) -> Iterator[tuple[Line, LinePosteriors, Reading, Origin]]:
        """Lines that aligning gave no text are read here, so that they can be found too."""
        sources = {line.id: line for line in page.page.lines} if page.page else {page.id: page.item}
        readings = {reading.id: reading for reading in page.readings}
        for posteriors in page.posteriors:
            line = sources[posteriors.id]
            assert isinstance(line, Line)
            if reading := readings.get(line.id):
                is_models = line.origin == "model" and line.text == reading.text
                yield line, posteriors, reading, "model" if is_models else page.origin
            elif not isinstance(best := self._transcriber.read([posteriors.log_probs])[0], HtrError):
                yield line, posteriors, reading_of(posteriors, best), "model"

    def _read(self, line: LinePosteriors, reading: Reading) -> tuple[frames.Entries, list[_Word]]:
        step = -1 if self.backwards else 1
        entries, firsts = self._coder.of_line(line.log_probs[::step])
        geometry = line.geometry or FrameGeometry(0, 1, len(firsts))
        ends = [char.x0 + char.x1 for word in reading.words for char in (word.characters[0], word.characters[-1])]
        numbers = ((np.array(ends) / 2 - geometry.origin) / geometry.step).astype(int).clip(0, len(firsts) - 1)
        spans = np.sort(firsts[::step][numbers].reshape(-1, 2)).tolist()
        words = zip(spans, reading.words, strict=True)
        return entries, [(start, last, word.confidence, word.x0, word.x1) for (start, last), word in words]

    def _known(self, text: str, columns: list[list[float]]) -> tuple[frames.Entries, list[_Word]]:
        spellings = [frames.spelled(scan_order(word, self.backwards)) for word in text.split()]
        whole = " ".join(spellings)
        entries, places = frames.of_text(whole.strip())
        starts = accumulate((len(spelling) + 1 for spelling in spellings), initial=len(whole.lstrip()) - len(whole))
        spans = [(start, start + len(spelling) - 1) for start, spelling in zip(starts, spellings, strict=False)]
        in_entries = np.append(places, len(entries)).take(spans, mode="clip").tolist()
        return entries, [(start, last, 1, x0, x1) for (start, last), (x0, x1) in zip(in_entries, columns, strict=True)]


def _boxes_in_image(spans: list[tuple[float, float]], height: int) -> list[Box]:
    return [(round(x0), 0, round(x1), height) for x0, x1 in spans]

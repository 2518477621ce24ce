"""Lines as they are read, as they are stored, and as the routes give and take them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz.distance import Levenshtein

from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.lines import Origin
from htr.core.pages import Page, PageLine, box_polygon
from htr.core.pages.cutting import Frame, column_boxes
from htr.core.pages.editing import WrittenLine, whole_pixels
from htr.core.pages.geometry import Outline, Point
from htr.core.pages.layout import PlacedWord, StatedLine
from htr.core.pages.markup import as_xml_text
from htr.core.pages.outlines import fit_outline, with_baseline
from htr.core.text import normalize
from htr.decode.readings import Reading, Word, word_columns
from htr.serve.workbench import schemas

NBEST = 16  # readings of a line, from which those of its words are taken
_MOST_OTHERS = 4
_SURE = 0.9  # a word's confidence, above which its other readings are not worth keeping


@dataclass(frozen=True)
class Figures:
    lines: int
    checked: int
    words: int
    errors: float  # the wrong words to expect among the model's
    unread: int

    @classmethod
    def of(cls, lines: Sequence[WrittenLine]) -> "Figures":
        doubts = (word.confidence for line in lines if line.origin == "model" for word in line.words)
        return cls(
            len(lines),
            sum(line.origin == "person" for line in lines),
            sum(len(line.text.split()) for line in lines),
            round(sum(1 - confidence for confidence in doubts if confidence is not None), 1),
            sum(line.origin is None and bool(line.outline.polygon) for line in lines),
        )


def is_models(line: WrittenLine) -> bool:
    """Tell whether a new reading may replace the line's text."""
    return line.origin in ("model", None)


def version_of(lines: Sequence[WrittenLine]) -> str:
    """Sum up what people have decided, so that a new reading never conflicts with a correction."""
    decided = [(line.id, line.outline, is_models(line) or (line.text, line.origin)) for line in lines]
    return checksum(ascii(decided).encode())[:16]


def turn_of(lines: Sequence[WrittenLine]) -> int:
    """Return the degrees anticlockwise that put most of the writing upright."""
    lengths = Counter[int]()
    for frame in (Frame.around(line.outline) for line in lines if line.outline.polygon):
        lengths[round(math.degrees(math.atan2(frame.along[1], frame.along[0])) / 90) % 4 * 90] += frame.size[0]
    return max(lengths, key=lengths.__getitem__, default=0)


def from_reading(line: PageLine, placed: Reading, origin: Origin = "model") -> WrittenLine:
    others = _other_words(placed)
    words = tuple(
        PlacedWord(word.text, round(word.confidence, 3), word.box, others[number] if word.confidence < _SURE else ())
        for number, word in enumerate(placed.words)
        if word.box
    )
    return WrittenLine(line.element_id, whole_pixels(line.outline), placed.text, origin, words, placed.language)


def _other_words(reading: Reading) -> list[tuple[str, ...]]:
    """Return what the line's other readings have in the place of each word."""
    others: list[list[str]] = [[] for _ in reading.words]
    for other in reading.nbest:
        for number, text in _replacements([word.text for word in reading.words], other.text.split()):
            others[number].append(text)
    return [tuple(dict.fromkeys(texts))[:_MOST_OTHERS] for texts in others]


def _replacements(words: list[str], changed: list[str]) -> Iterator[tuple[int, str]]:
    start, new_start = 0, 0
    for same in Levenshtein.editops(words, changed).as_matching_blocks():
        old, new = range(start, same.a), changed[new_start : same.b]
        if len(old) == len(new):
            yield from zip(old, new, strict=True)
        elif len(old) == 1 and new:  # one word read as several
            yield start, " ".join(new)
        start, new_start = same.a + same.size, same.b + same.size


def words_of(line: WrittenLine) -> tuple[PlacedWord, ...]:
    """Return a word for each of the text's. Where the line's own do not match it, they still show where it lies."""
    if [word.text for word in line.words] == line.text.split():
        return line.words
    if not (line.text and line.outline.polygon):
        return ()
    frame, known = Frame.around(line.outline), []
    for word in line.words:
        columns = [round(frame.from_page(corner)[0]) for corner in box_polygon(*word.box)]
        known += [Word("_".join(word.text.split()), 0, min(columns), max(columns), ())] * bool(word.text.strip())
    spans = word_columns(line.text, Reading("", "", 0, tuple(known)), frame.size[0])
    boxes = column_boxes(line.outline, spans)
    return tuple(PlacedWord(text, None, box) for text, box in zip(line.text.split(), boxes, strict=True))


def outline_of(shape: schemas.Shape, name: str, size: tuple[int, int], turn: int = 0) -> Outline:
    """Return what someone drew, within the page and with a baseline."""
    stated = StatedLine("", "", "", tuple(shape.polygon) or None, tuple(shape.baseline or ()) or None, angle=-turn)
    return whole_pixels(with_baseline(fit_outline(stated, name, (1, 1), size, size[1] / 25), size))


def holds(frame: Frame, point: Point) -> bool:
    x, y = frame.from_page(point)
    return 0 <= x <= frame.size[0] and 0 <= y <= frame.size[1]


def merged(page: Page, stored: Sequence[WrittenLine], sent: Sequence[schemas.Line]) -> list[WrittenLine]:
    """Return the lines to store for those that were sent."""
    if len({line.id for line in sent}) < len(sent):
        raise HtrError(f"{page.name}: two lines have the same id. Give each its own.")
    before = {line.id: line for line in stored}
    return [_merged(page, before.get(line.id), line) for line in sent]


def _merged(page: Page, old: WrittenLine | None, sent: schemas.Line) -> WrittenLine:
    outline = whole_pixels(Outline(tuple(sent.polygon), tuple(sent.baseline or ())))
    text, words = normalize(as_xml_text(" ".join(sent.text.split()))), old.words if old else ()
    if old and outline.polygon == old.outline.polygon and outline.baseline in ((), old.outline.baseline):
        outline = old.outline
    if not old or outline != old.outline:
        outline, words = outline_of(sent, f"{page.name}#{sent.id}", page.size), ()
        if old and not is_models(old) and (text, sent.origin) == (old.text, old.origin):
            frame = Frame.around(outline)
            if all(holds(frame, ((w.box[0] + w.box[2]) / 2, (w.box[1] + w.box[3]) / 2)) for w in old.words):
                return replace(old, outline=outline)  # so that its words keep their tags
    elif sent.origin == old.origin and (text == old.text if sent.origin != "model" else not sent.reread):
        return old  # the stored reading may be newer than the one that was sent
    if [word.text for word in sent.words] == text.split() or not words:
        words = tuple(PlacedWord(w.text, w.confidence, w.box, tuple(w.others)) for w in sent.words if w.box)
    if sent.origin == "person":
        # A confirmed reading keeps its confidences, which make it the model's again if the mark comes off.
        is_as_read = old is not None and is_models(old) and text == old.text
        words = tuple(PlacedWord(word.text, word.confidence if is_as_read else None, word.box) for word in words)
    origin = None if sent.origin == "model" and not text else sent.origin
    line = WrittenLine(sent.id, outline, text, origin, words, old.language if old else None)
    return replace(line, words=words_of(line))


def as_json(line: WrittenLine, problem: str | None = None) -> dict[str, Any]:
    return {
        "id": line.id,
        "text": line.text,
        "origin": line.origin or "model",
        "polygon": line.outline.polygon,
        "baseline": line.outline.baseline,
        "words": list(map(vars, words_of(line))),
        "problem": problem,
    }

"""What was read on a line, with positions in the input's pixels. Confidences run from 0 to 1."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from htr.core.errors import HtrError
from htr.core.pages import PageLine
from htr.core.posteriors import LinePosteriors
from htr.decode import search

Box = tuple[int, int, int, int]  # left, top, right, bottom
Polygon = tuple[tuple[float, float], ...]

_DIGITS = 4


@dataclass(frozen=True, slots=True)
class Character:
    text: str
    confidence: float
    x0: int
    x1: int


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    confidence: float  # the chance that the whole word is right
    x0: int
    x1: int
    characters: tuple[Character, ...]  # left to right
    box: Box | None = None  # only on a page


@dataclass(frozen=True, slots=True)
class Alternative:
    text: str
    score: float  # natural log; compare only within a line


@dataclass(frozen=True, slots=True)
class Reading:
    id: str
    text: str  # NFC, in logical order
    confidence: float  # the expected share of right characters
    words: tuple[Word, ...]  # in logical order
    nbest: tuple[Alternative, ...] = ()  # best first, `text` included; empty unless asked for
    polygon: Polygon | None = None  # only on a page
    baseline: Polygon | None = None  # only on a page, where it is known
    language: str | None = None  # whose language model was used

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `--format jsonl` and the server give."""
        fields: dict[str, Any] = {"id": self.id, "text": self.text, "confidence": round(self.confidence, _DIGITS)}
        if self.language:
            fields["language"] = self.language
        fields["words"] = [
            _span_dict(word)
            | ({"box": list(word.box)} if word.box else {})
            | {"characters": list(map(_span_dict, word.characters))}
            for word in self.words
        ]
        if self.nbest:
            fields["nbest"] = [{"text": other.text, "score": round(other.score, _DIGITS)} for other in self.nbest]
        for name, points in (("polygon", self.polygon), ("baseline", self.baseline)):
            if points:
                fields[name] = [[round(x), round(y)] for x, y in points]
        return fields


def _span_dict(span: Word | Character) -> dict[str, Any]:
    return {"text": span.text, "confidence": round(span.confidence, _DIGITS), "x0": span.x0, "x1": span.x1}


def reading_of(line: LinePosteriors, hypothesis: search.Hypothesis) -> Reading:
    """Turn a search's frames into pixels."""
    words = []
    for word in hypothesis.words:
        edges = list(map(line.x, word.edges))
        characters = tuple(
            Character(char.text, char.confidence, x0, x1)
            for char, (x0, x1) in zip(word.characters, pairwise(edges), strict=True)
        )
        words.append(Word(word.text, word.confidence, edges[0], edges[-1], characters))
    nbest = tuple(Alternative(text, score) for text, score in hypothesis.alternatives)
    return Reading(line.id, hypothesis.text, hypothesis.confidence, tuple(words), nbest, language=hypothesis.language)


def named(name: str, error: HtrError | MemoryError) -> HtrError:
    """Return an error that names its line and, unlike a raised one, keeps no image alive through its traceback."""
    if isinstance(error, MemoryError):
        return HtrError(f"{name}: the memory ran out. Scale the image down, or use fewer --threads.")
    return HtrError(str(error) if f"{name}:" in str(error) else f"{name}: {error}")


def placed_on_page(reading: Reading, line: PageLine) -> Reading:
    """Move a reading from the pixels of its cut line to those of the page."""
    spans = [span for w in reading.words for span in ((w.x0, w.x1), *((c.x0, c.x1) for c in w.characters))]
    words, boxes = [], iter(line.boxes(spans))
    for word in reading.words:
        box = next(boxes)
        characters = tuple(Character(c.text, c.confidence, *next(boxes)[::2]) for c in word.characters)
        words.append(Word(word.text, word.confidence, box[0], box[2], characters, box))
    baseline = line.outline.baseline if line.outline else None
    return replace(reading, words=tuple(words), polygon=line.polygon, baseline=baseline or None)


def word_columns(text: str, reading: Reading, width: int) -> list[list[float]]:
    """Place each word of a line's own text by way of what was read there. Unlike aligning, that takes any character."""
    from rapidfuzz.distance import Levenshtein

    edges = np.array([word.span() for word in re.finditer(r"\S+", text)], float)
    if reading.words:
        read = " ".join(word.text for word in reading.words)
        blocks = Levenshtein.opcodes(text, read)
        edges = np.interp(edges, [0, *(block.src_end for block in blocks)], [0, *(block.dest_end for block in blocks)])
        step = -1 if reading.words[0].x0 > reading.words[-1].x0 else 1  # right-to-left text
        offsets = [offset for word in re.finditer(r"\S+", read) for offset in word.span()]
        columns = np.interp(edges, offsets, [x for word in reading.words for x in (word.x0, word.x1)[::step]])
    else:
        columns = edges * width / len(text)
    return list(map(sorted, columns.tolist()))

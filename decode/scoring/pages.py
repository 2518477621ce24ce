"""Scores whole pages: their text in order, their words in any order, and their lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from htr.core.metrics import ErrorCounts
from htr.core.pages.geometry import Outline
from htr.core.text import normalize
from htr.decode.scoring.matching import match_lines


@dataclass(frozen=True)
class TextLine:
    text: str
    outline: Outline | None = None  # in the page image's pixels
    is_untouched: bool = False  # in the truth: as a model read it, and so perhaps never checked


@dataclass(frozen=True)
class PageText:
    """What a page truly holds."""

    id: str
    lines: tuple[TextLine, ...]  # in reading order
    image: Path | None = None
    frame: int | None = None  # its page in `image`, from 0, if that has several
    size: tuple[int, int] | None = None  # of the image, if the lines have outlines
    problem: str | None = None  # why it cannot be scored


@dataclass(frozen=True)
class PageScore:
    truth: PageText
    errors: ErrorCounts
    errors_with_untouched: ErrorCounts
    words_found: int
    # These stay 0 unless the truth has outlines, and the reading too if it has any lines.
    true_lines: int = 0
    found_lines: int = 0
    matched_lines: int = 0


def score_page(truth: PageText, found: Sequence[TextLine]) -> PageScore:
    """Score the lines that were read, in their order. A line break counts as a space."""
    reference, reading = checked_texts(truth, found)
    words_found = (Counter(reference.split()) & Counter(reading.split())).total()
    true, ours = ([line.outline for line in lines if line.outline] for lines in (truth.lines, found))
    lines = (len(true), len(ours), len(match_lines(true, ours))) if true and (ours or not found) else ()
    errors = ErrorCounts.of(reference, reading), ErrorCounts.of(_text(truth.lines), _text(found))
    return PageScore(truth, *errors, words_found, *lines)


def checked_texts(truth: PageText, found: Sequence[TextLine]) -> tuple[str, str]:
    """Return the true text and the reading, without the truth's untouched lines and the words read in their place."""
    reference, reading = _text(truth.lines), _text(found)
    lines = [line for line in truth.lines if normalize(line.text)]
    if not any(line.is_untouched for line in lines):
        return reference, reading
    ends = np.cumsum([len(normalize(line.text)) + 1 for line in lines[:-1]])
    blocks, words = Levenshtein.opcodes(reading, reference), list(re.finditer(r"\S+", reading))
    anchors = np.array([(0, 0), *((block.src_end, block.dest_end) for block in blocks)]).T
    owners = ends.searchsorted(np.interp([sum(word.span()) / 2 for word in words], *anchors), side="right")
    kept = (word[0] for word, owner in zip(words, owners, strict=True) if not lines[owner].is_untouched)
    return _text([line for line in lines if not line.is_untouched]), " ".join(kept)


def _text(lines: Sequence[TextLine]) -> str:
    return normalize(" ".join(line.text for line in lines))


def summarize_pages(scores: Sequence[PageScore]) -> dict[str, Any]:
    """Return the figures of all pages together, and under `pages` those of each."""
    return _figures(scores) | {"pages": [{"id": score.truth.id} | _figures([score]) for score in scores]}


def _figures(scores: Sequence[PageScore]) -> dict[str, Any]:
    errors = sum((score.errors for score in scores), ErrorCounts())
    figures = {
        "cer": errors.cer,
        "wer": errors.wer,
        "word_recall": sum(score.words_found for score in scores) / errors.words if errors.words else 1.0,
        "lines": sum(not line.is_untouched for score in scores for line in score.truth.lines),
    }
    if true := sum(score.true_lines for score in scores):
        found, matched = sum(score.found_lines for score in scores), sum(score.matched_lines for score in scores)
        figures |= {"line_f1": 2 * matched / (true + found), "line_recall": matched / true}
    return figures | asdict(errors)

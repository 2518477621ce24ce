"""What a search returns. Positions are in frames, `end` is exclusive, and confidences run from 0 to 1."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Character:
    """One label of the alphabet, and the frames that emit it."""

    text: str
    confidence: float
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Word:
    """What stands between spaces, punctuation included."""

    text: str
    confidence: float  # the chance that the whole word is right
    start: int
    end: int
    characters: tuple[Character, ...]  # left to right, as on the page
    # Where its characters begin and the last one ends. CTC emits each on only a frame or two of its width.
    edges: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One reading of a line."""

    text: str  # NFC, in logical order
    score: float  # natural log, weighted language models and bonuses included; compare only within a line
    confidence: float  # the expected share of right characters
    words: tuple[Word, ...]  # in logical order
    language: str | None = None  # the code of the bundled language models that were used
    alternatives: tuple[tuple[str, float], ...] = ()  # texts and scores, best first and this one included, if asked for

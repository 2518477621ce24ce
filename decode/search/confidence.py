"""The chance that each word and character is right: logistic regressions on what the search saw."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from htr.decode.search.engine import Candidate, LogProbs

Matrix = NDArray[np.float64]
Held = Literal["line", "words"] | None  # what the search had to take from a pattern or a closed vocabulary

WORD_FEATURES = 9
CHARACTER_FEATURES = 10
_WORD_ODDS = 3  # the place of the word's own log-odds among a character's features
_FIRST_SIZES = (8, 4)  # settings of version 1 lack the later features
UNREAD_INK = 0.1  # the most confidence that an empty reading of an inked image gets
_INK_CONTRAST, _INK_SHARE = 0.15, 0.002
_MAX_MARGIN = 8.0  # beyond it, rivals have mostly left the beam
_EVEN_STRAIN, _FIT_STEEPNESS = 1.9, 2.5  # 95% of real names that a list of 10,000 lacks then get less than 0.3
_PULL = 2.0  # towards the defaults, which keeps a fit on a few lines sane


@dataclass(frozen=True)
class Evidence:
    """A candidate's words and their features. Word `i` is the labels `firsts[i]` to `lasts[i]`, inclusive."""

    firsts: NDArray[np.intp]
    lasts: NDArray[np.intp]
    word_of_label: NDArray[np.intp]  # a separator counts with the word before it
    words: Matrix  # (words, WORD_FEATURES)
    labels: Matrix  # (labels, CHARACTER_FEATURES - 1): all but the word's own log-odds
    strain: Matrix  # for each word, how far its path falls short of the likeliest, in natural logs

    @classmethod
    def of(cls, candidate: Candidate, log_probs: LogProbs, separator: int, texts: Sequence[str]) -> "Evidence":
        """Gather the evidence for a candidate that is not empty. `texts` are its labels'."""
        labels, starts, ends = candidate.labels, candidate.starts, candidate.ends
        separators = np.flatnonzero(labels == separator)
        firsts, lasts = np.append(0, separators + 1), np.append(separators, len(labels)) - 1
        frames = np.arange(len(log_probs))
        owner = np.maximum(np.searchsorted(starts, frames, side="right") - 1, 0)
        emits = (frames >= starts[owner]) & (frames < ends[owner])
        on_path = log_probs[frames, np.where(emits, labels[owner], -1)].astype(np.float64)
        if separator >= 0:  # spare separators around a word spell nothing, like blanks
            spare = ~emits & ((labels[owner] == separator) | (frames < starts[0]) | (frames >= ends[-1]))
            on_path[spare] = np.logaddexp(on_path[spare], log_probs[spare, separator])
        costs = np.maximum(-np.add.reduceat(on_path, np.append(0, starts[1:])), 0)
        peaks = np.maximum(-np.maximum.reduceat(np.where(emits, on_path, -np.inf), starts), 0)
        word_costs = np.add.reduceat(costs, firsts)
        word_costs[1:] += costs[separators]  # a doubtful space puts both its words in doubt
        lengths = lasts - firsts + 1
        words = np.zeros((len(firsts), WORD_FEATURES))
        words[:, 0] = 1
        words[:, 1] = _squash(word_costs)
        words[:, 2] = _squash(np.maximum.reduceat(peaks, firsts))
        words[:, 3] = np.log(lengths)
        words[:, 4] = _squash(costs.mean())
        if candidate.margins is not None:
            margins = candidate.margins[firsts]
            words[:, 5] = np.sign(margins) * np.log1p(np.minimum(np.abs(margins), _MAX_MARGIN))
            words[:, 6] = words[:, 5].mean()
        if candidate.lm_scores is not None:
            words[:, 7] = np.clip(np.add.reduceat(candidate.lm_scores, firsts) / (lengths + 1), -6, 0)
        # The doubt in all frames, for each label read: high for an unfamiliar hand, and for what is no writing.
        words[:, 8] = entropy = _squash(
            np.float64(-np.vdot(np.exp(np.maximum(log_probs, -20)), log_probs) / len(labels))
        )
        word_of_label = np.searchsorted(firsts, np.arange(len(labels)), side="right") - 1
        by_label = np.ones((len(labels), CHARACTER_FEATURES - 1))
        by_label[:, 1], by_label[:, 2] = _squash(peaks), _squash(costs)
        by_label[:, 3:5] = entropy, len(labels) ** -0.5
        by_label[:, 5:] = list(map(_kind, texts))
        strain = np.add.reduceat(log_probs.max(axis=1) - on_path, np.append(0, starts[firsts[1:]]))
        return cls(firsts, lasts, word_of_label, words, by_label, np.maximum(strain, 0))

    def characters(self, word_log_odds: Matrix) -> Matrix:
        return np.column_stack(
            [self.labels[:, :_WORD_ODDS], word_log_odds[self.word_of_label], self.labels[:, _WORD_ODDS:]]
        )


@dataclass(frozen=True)
class Calibration:
    """The coefficients of the two regressions."""

    word: tuple[float, ...]
    character: tuple[float, ...]

    def __post_init__(self) -> None:
        if (len(self.word), len(self.character)) == _FIRST_SIZES:
            for name, size in (("word", WORD_FEATURES), ("character", CHARACTER_FEATURES)):
                object.__setattr__(self, name, (*getattr(self, name), *[0.0] * size)[:size])
        sizes = (len(self.word), len(self.character))
        if sizes != (WORD_FEATURES, CHARACTER_FEATURES) or not np.isfinite([*self.word, *self.character]).all():
            raise ValueError("the calibration does not fit this release's features")

    def confidences(self, evidence: Evidence, held: Held = None) -> tuple[Matrix, Matrix]:
        """Return the confidence of each word and of each label."""
        log_odds = evidence.words @ self.word
        by_word, by_label = _sigmoid(log_odds), _sigmoid(evidence.characters(log_odds) @ self.character)
        if not held:
            return by_word, by_label
        # A forced word has no rivals left to cast doubt on it, so the ink must. A pattern's text is right only whole.
        strain = evidence.strain / np.sqrt(evidence.lasts - evidence.firsts + 1)
        fit = _sigmoid(
            _FIT_STEEPNESS * (_EVEN_STRAIN - (strain if held == "words" else np.full_like(strain, strain.max())))
        )
        return np.minimum(by_word, fit), np.minimum(by_label, fit[evidence.word_of_label])

    def fitted(self, lines: Sequence[Evidence], right_words: Matrix, right_labels: Matrix) -> "Calibration":
        """Return the calibration that best predicts which of the words and labels of `lines` are right."""
        word = _fit(np.concatenate([line.words for line in lines]), right_words, self.word)
        characters = np.concatenate([line.characters(line.words @ word) for line in lines])
        return Calibration(word, _fit(characters, right_labels, self.character))


# Fitted on real handwriting, with each mode's default weights.
DEFAULT_CALIBRATIONS = {
    "greedy": Calibration((0.09, -2.12, -0.9, 0.29, -0.07, 0.0, 0.0, 0.0), (0.03, -1.24, 0.04, 0.12)),
    "plain": Calibration((-0.69, -1.62, -0.57, 0.06, -0.22, 1.2, 0.11, 0.0), (0.13, -1.21, -0.01, 0.12)),
    "char": Calibration((0.88, -0.64, -0.02, -0.07, -0.51, 1.73, 0.6, 1.09), (1.47, -0.68, -0.02, 0.55)),
    "word": Calibration((0.63, -0.64, -0.03, -0.04, -0.38, 1.5, 0.85, 1.19), (1.43, -0.83, 0.09, 0.61)),
    "combined": Calibration((1.01, -0.71, -0.17, 0.07, -0.67, 1.4, 0.55, 1.1), (1.54, -0.63, -0.08, 0.6)),
    "pyctcdecode": Calibration((1.12, -1.2, -0.06, 0.23, -0.47, 0.0, 0.0, 0.0), (0.79, -0.77, -0.02, 0.17)),
}


def shows_ink(pixels: NDArray[np.float32]) -> bool:
    """Tell whether a prepared image, 0 black to 1 white, has more on it than the grain of paper."""
    return bool(pixels.size and np.mean(pixels < np.median(pixels) - _INK_CONTRAST) > _INK_SHARE)


@lru_cache(maxsize=4096)
def _kind(text: str) -> tuple[bool, ...]:
    return text == " ", text.isdigit(), not text.isalnum() and text != " ", text.isupper()


def _squash(costs: Matrix | np.float64) -> Matrix:
    return np.asarray(np.log(costs + 0.01))


def _sigmoid(log_odds: Matrix) -> Matrix:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def _fit(features: Matrix, right: Matrix, start: tuple[float, ...]) -> tuple[float, ...]:
    """Ridge logistic regression. Newton steps on a bound of the curvature cannot overshoot."""
    coefficients = np.array(start, dtype=np.float64)
    inverse = np.linalg.inv(features.T @ features / 4 + _PULL * np.eye(len(start)))
    for _ in range(300):
        gradient = features.T @ (right - _sigmoid(features @ coefficients)) - _PULL * (coefficients - start)
        coefficients += inverse @ gradient
    return tuple(round(float(value), 4) for value in coefficients)

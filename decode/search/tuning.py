"""Finds the weights with the fewest errors, and the calibration that best predicts them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from htr.core.console import progress_bar
from htr.core.metrics import count_errors
from htr.decode.search.confidence import Matrix, features
from htr.decode.search.engine import Map, Query
from htr.decode.search.line_search import Sample
from htr.decode.search.settings import Settings
from htr.decode.search.weights import Weights

# First step, lowest and highest value.
_RANGES = {
    "word_lm": (0.16, 0.0, 3.0),
    "char_lm": (0.16, 0.0, 3.0),
    "prior_scale": (0.2, 0.0, 1.0),
    "word_bonus": (0.8, -8.0, 8.0),
    "char_bonus": (0.4, -4.0, 6.0),
    "unknown_word": (3.0, -30.0, 0.0),
    "unknown_char": (0.6, -8.0, 0.0),
}
# A heavier language model shortens the text. Raising the bonus with it follows the valley of the error surface.
_BONUS_PER_SCALE = 1.5
_STEP_SIZES = (1.0, 0.5, 0.25)
_MAX_PASSES = 3
_PULL = 2.0  # towards the starting calibration, which keeps a fit on a few lines sane
_TUNING_BEAM = 16  # the best weights hardly depend on the beam


def fitted_weights(start: Weights, names: Sequence[str], samples: Sequence[Sample], beam: int, each: Map) -> Weights:
    def read_all(weights: Weights) -> Iterable[str]:
        query = Query(weights, min(beam, _TUNING_BEAM))
        return each(lambda sample: sample.search.wording.text(sample.best(query)), samples)

    return best_weights(start, names, [sample.text for sample in samples], read_all)


def best_weights(
    start: Weights, names: Sequence[str], texts: Sequence[str], read_all: Callable[[Weights], Iterable[str]]
) -> Weights:
    """Descend along each of the weights `names` in turn, with shrinking steps."""
    with progress_bar(desc="tuning", unit=" trials") as bar:

        @cache
        def loss(weights: Weights) -> float:
            errors = count_errors(zip(texts, read_all(weights), strict=True))
            bar.update()
            # Each step from the start must save a word's worth of errors, so that a few lines cannot lead it astray.
            steps = sum(abs(getattr(weights, name) - getattr(start, name)) / _RANGES[name][0] for name in names)
            return float(3 * errors.cer + errors.wer + steps / errors.words)  # word errors run about 3 times as high

        best = start
        for size in _STEP_SIZES:
            for _ in range(_MAX_PASSES):
                before = best
                for name in names:
                    for direction in (size, -size):
                        while loss(trial := _moved(best, name, direction, names)) < loss(best):
                            best = trial
                if best == before:
                    break
        return best


def _moved(weights: Weights, name: str, steps: float, names: Sequence[str]) -> Weights:
    step, lowest, highest = _RANGES[name]
    old = getattr(weights, name)
    changes = {name: min(max(old + steps * step, lowest), highest)}
    if name in ("word_lm", "char_lm") and "char_bonus" in names:
        changes["char_bonus"] = weights.char_bonus + _BONUS_PER_SCALE * (changes[name] - old)
    return replace(weights, **{key: round(value, 4) for key, value in changes.items()})


def calibrated(start: Settings, samples: Sequence[Sample], beam: int, each: Map) -> Settings:
    """Fit the confidences to how often the search is right."""
    read, right_words, right_labels = [], [], []
    query = Query(start.weights, beam)
    for sample, candidate in zip(samples, each(lambda own: own.best(query), samples), strict=True):
        if reading := sample.search.wording.label_texts(candidate):
            read.append((sample.search.wording.native, candidate, sample.log_probs))
            right_words.append(are_right("".join(reading).split(" "), sample.displayed.split()))
            right_labels.append(credits(reading, list(sample.displayed)))
    if not read:
        return start
    by_word = np.concatenate([features(*line, start)[0] for line in read])
    fitted = replace(start, word=_regression(by_word, np.concatenate(right_words), start.word))
    by_label = np.concatenate([features(*line, fitted)[1] for line in read])
    return replace(fitted, character=_regression(by_label, np.concatenate(right_labels), start.character))


def _regression(inputs: Matrix, right: Matrix, start: tuple[float, ...]) -> tuple[float, ...]:
    """Ridge logistic regression. Newton steps on a bound of the curvature cannot overshoot."""
    coefficients = np.array(start, dtype=np.float64)
    inverse = np.linalg.inv(inputs.T @ inputs / 4 + _PULL * np.eye(len(start)))
    for _ in range(300):
        chances = 0.5 + 0.5 * np.tanh(0.5 * (inputs @ coefficients))
        coefficients += inverse @ (inputs.T @ (right - chances) - _PULL * (coefficients - start))
    return tuple(round(float(value), 4) for value in coefficients)


def are_right(reading: Sequence[str], reference: Sequence[str]) -> Matrix:
    """Return 1 for each word or character of `reading` that the alignment with `reference` matches, else 0."""
    right = np.zeros(len(reading))
    for block in Levenshtein.opcodes(reading, reference):
        right[block.src_start : block.src_end] = block.tag == "equal"
    return right


def credits(reading: Sequence[str], reference: Sequence[str]) -> Matrix:
    """Like `are_right`, but what the reading left out costs its neighbours, so that the mean is 1 minus the CER."""
    right = are_right(reading, reference)
    for block in Levenshtein.opcodes(reading, reference):
        if block.tag == "insert":
            candidates = np.flatnonzero(right)
            nearest = np.argsort(np.abs(candidates + 0.5 - block.src_start), kind="stable")
            right[candidates[nearest[: block.dest_end - block.dest_start]]] = 0
    return right

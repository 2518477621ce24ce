"""One interface to every engine."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from htr.core.alphabet import Alphabet, describe_characters
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.text import Direction, UnicodeForm, as_displayed, normalize
from htr.decode.search.alignment import align
from htr.decode.search.confidence import DEFAULT_CALIBRATIONS
from htr.decode.search.engine import Candidate, Engine, LogProbs, Query
from htr.decode.search.greedy import GreedyEngine
from htr.decode.search.hypotheses import Hypothesis
from htr.decode.search.knowledge import Knowledge
from htr.decode.search.loading import FilePath
from htr.decode.search.native import NativeEngine
from htr.decode.search.posteriors import as_log_probs
from htr.decode.search.settings import Settings, load_settings, save_settings
from htr.decode.search.tokens import scan_order
from htr.decode.search.weights import TUNABLE, Weights, default_weights
from htr.decode.search.wording import Wording

MAX_BEAM = 100_000
MAX_READINGS = 1000
MAX_READING_FRAMES = 2_000_000  # readings times frames
MAX_HOT_WORDS = 10_000
_LIST_PUNCTUATION = re.compile(r'[;"]|,(?!\d)|(?<!\d),')  # but not the comma of 1,000
_TUNING_BEAM = 16  # the best weights hardly depend on the beam


class Search:
    """Turns one line's CTC posteriors into text. All but tuning and settings may run in many threads at once.

    `alphabet` lists the labels without the blank, whose class is `blank`. `lm` names up to one word model and one
    character model; "default" is the bundled pair. `priors` are the classes' shares of the training frames.
    """

    def __init__(
        self,
        alphabet: Sequence[str] | Alphabet,
        lm: FilePath | Sequence[FilePath] | None = None,
        *,
        lexicon: FilePath | None = None,
        closed_vocabulary: bool = False,
        engine: Literal["native", "pyctcdecode", "greedy"] = "native",
        beam: int | None = None,
        blank: int = -1,
        priors: Sequence[float] | None = None,
        direction: Direction = "ltr",
        unicode_form: UnicodeForm = "NFC",
    ) -> None:
        self._alphabet = alphabet if isinstance(alphabet, Alphabet) else Alphabet(tuple(alphabet))
        classes = self._alphabet.classes
        self._blank = _checked("the blank", blank, -classes, classes - 1) % classes
        self._log_priors = None if priors is None else _log_priors(priors, classes, self._blank)
        self._direction, self._unicode_form = direction, unicode_form
        names = [lm] if isinstance(lm, str | os.PathLike) else list(lm or ())
        if engine == "greedy" and (names or lexicon):
            raise HtrError("greedy reading uses no language model or lexicon. Leave out either them or --greedy.")
        knowledge = Knowledge.load(names, Path(lexicon) if lexicon else None, self._alphabet, direction, unicode_form)
        if closed_vocabulary and not knowledge.lexicon:
            raise HtrError("a closed vocabulary needs its words. Give --lexicon, or a word model with --lm.")
        self._engine = _make_engine(engine, self._alphabet, knowledge, closed_vocabulary)
        self._beam = self._engine.default_beam if beam is None else _checked("the beam", beam, 1, MAX_BEAM)
        self._backwards = knowledge.backwards
        self._wording = Wording(self._alphabet, direction, knowledge.lexicon.printed if knowledge.lexicon else {})
        self._key = " ".join([self._engine.mode, *(model.hash[:16] for model in knowledge.models.all())])
        self._calibration = DEFAULT_CALIBRATIONS[self._engine.mode]
        self.weights = default_weights(self._engine.mode, priors is not None)

    def read(self, posteriors: ArrayLike, *, hot_words: Iterable[str] = ()) -> Hypothesis:
        """Return the best reading of (frames, classes) probabilities, log probabilities or logits."""
        return self.nbest(posteriors, 1, hot_words=hot_words)[0]

    def text(self, posteriors: ArrayLike, *, hot_words: Iterable[str] = ()) -> str:
        """Return the text that `read` would, sparing the time for positions and confidences."""
        query = Query(self.weights, self._beam, 1, self._hot_words(hot_words))
        return self._wording.text(self._candidates(self._log_probs(posteriors), query)[0])

    def nbest(self, posteriors: ArrayLike, count: int, *, hot_words: Iterable[str] = ()) -> list[Hypothesis]:
        """Return up to `count` different readings, best first."""
        log_probs = self._log_probs(posteriors)
        most = min(MAX_READINGS, MAX_READING_FRAMES // max(len(log_probs), 1))
        count = _checked("the number of readings", count, 1, most)
        readings: dict[str, Hypothesis] = {}
        for candidate in self._candidates(
            log_probs, Query(self.weights, self._beam, count, self._hot_words(hot_words))
        ):
            reading = self._wording.hypothesis(candidate, log_probs, self._calibration)
            readings.setdefault(reading.text, reading)
        return list(readings.values())

    def align(self, posteriors: ArrayLike, text: str) -> Hypothesis:
        """Find where the words and characters of a known text are. Confidences say how well the line bears it out."""
        log_probs = self._log_probs(posteriors)
        candidate = align(log_probs, self._alphabet.encode(self._to_display(text)), self._alphabet)
        wording = replace(self._wording, printed={})
        return wording.hypothesis(candidate, log_probs, DEFAULT_CALIBRATIONS["greedy"])

    def tune(self, lines: Iterable[tuple[ArrayLike, str]], *, threads: int = 1) -> None:
        """Fit the weights and the confidences to (posteriors, true text) pairs."""
        from concurrent.futures import ThreadPoolExecutor

        from htr.decode.search import tuning

        samples = [(self._log_probs(posteriors), text) for posteriors, text in lines]
        if not any(text.strip() for _, text in samples):
            raise HtrError("tuning needs lines with their true text, and there are none.")
        log_probs, texts = zip(*samples, strict=True)
        names = [name for name in TUNABLE[self._engine.mode] if name != "prior_scale" or self._log_priors is not None]
        with ThreadPoolExecutor(threads) as pool:

            def read_all(weights: Weights, beam: int) -> Iterator[Candidate]:
                return pool.map(lambda line: self._candidates(line, Query(weights, beam))[0], log_probs)

            def readings(weights: Weights) -> Iterator[str]:
                return map(self._wording.text, read_all(weights, min(self._beam, _TUNING_BEAM)))

            self.weights = tuning.best_weights(self.weights, names, texts, readings)
            results = zip(read_all(self.weights, self._beam), log_probs, map(self._to_display, texts), strict=True)
            self._calibration = tuning.calibrated(self._calibration, self._wording, results)

    def save_settings(self, path: FilePath) -> None:
        """Store the weights and calibration in a `.search.json` file, beside those for other language models."""
        save_settings(Path(path), self._key, Settings(self.weights, self._calibration))

    def load_settings(self, path: FilePath) -> bool:
        """Use what the file holds for this engine and these language models. Return False if it holds nothing."""
        if settings := load_settings(Path(path), self._key):
            self.weights, self._calibration = settings.weights, settings.calibration
        return settings is not None

    def _log_probs(self, posteriors: ArrayLike) -> LogProbs:
        return as_log_probs(posteriors, self._alphabet.classes, self._blank)

    def _hot_words(self, given: Iterable[str]) -> tuple[str, ...]:
        phrases = (given,) if isinstance(given, str) else tuple(given)
        return _split_hot_words(phrases, self._alphabet, self._unicode_form, self._backwards) if phrases else ()

    def _to_display(self, text: str) -> str:
        return as_displayed(text, self._unicode_form, self._direction)

    def _candidates(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        if self._log_priors is not None and (scale := query.weights.prior_scale):
            log_probs = np.subtract(log_probs, scale * self._log_priors, dtype=np.float32)
        if not self._backwards:
            return self._engine.search(log_probs, query)
        return [found.mirrored(len(log_probs)) for found in self._engine.search(log_probs[::-1], query)]


def _make_engine(name: str, alphabet: Alphabet, knowledge: Knowledge, closed: bool) -> Engine:
    if name == "greedy":
        return GreedyEngine(alphabet)
    if name == "native":
        return NativeEngine(alphabet, knowledge, closed)
    if name != "pyctcdecode":
        raise HtrError(f"there is no engine {name!r}. Choose native, pyctcdecode or greedy.")
    from htr.decode.search.pyctc import PyctcdecodeEngine

    if closed or ((knowledge.models.chars or knowledge.lexicon) and not knowledge.models.words):
        raise HtrError(
            "pyctcdecode needs a word model to use a language model or a lexicon, and has no closed vocabulary. "
            "Use the native engine."
        )
    return PyctcdecodeEngine(alphabet, knowledge)


@lru_cache(maxsize=4)
def _split_hot_words(
    phrases: tuple[str, ...], alphabet: Alphabet, form: UnicodeForm, backwards: bool
) -> tuple[str, ...]:
    words = _LIST_PUNCTUATION.sub(" ", normalize(" ".join(phrases), form)).split()
    _checked("the number of hot words", len(words), 0, MAX_HOT_WORDS)
    if lacking := set("".join(words)) - set("".join(alphabet.labels)):
        log.warning("Some hot words cannot be read, as the model lacks %s.", describe_characters(sorted(lacking)[:8]))
    return tuple(scan_order(word, backwards) for word in words)


def _checked(name: str, value: int, lowest: int, highest: int) -> int:
    if not isinstance(value, Integral) or not lowest <= value <= highest:
        raise HtrError(f"{name} is {value!r}, but must be a whole number from {lowest} to {highest}.")
    return int(value)


def _log_priors(priors: Sequence[float], classes: int, blank: int) -> NDArray[np.float32]:
    """Return the priors' logs with the blank last, relative to its own."""
    shares = np.asarray(priors, dtype=np.float64)
    if shares.shape != (classes,) or not np.isfinite(shares).all() or shares.min() < 0 or not shares.any():
        raise HtrError(f"the priors must be {classes} probabilities, one for each class and the blank. Give no logs.")
    shares = np.append(np.delete(shares, blank), shares[blank]) / shares.sum()
    # Without a floor, a class that training hardly saw would win wherever the network is unsure.
    logs = np.log(np.maximum(shares, 1e-4))
    return np.asarray(logs - logs[-1], dtype=np.float32)

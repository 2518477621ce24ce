"""One interface to every engine."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.metrics import ErrorCounts, count_errors
from htr.core.text import Direction, UnicodeForm, normalize, reorder
from htr.decode.search.alignment import align
from htr.decode.search.confidence import Evidence, default_calibration
from htr.decode.search.engine import Candidate, Engine, LogProbs
from htr.decode.search.greedy import GreedyEngine
from htr.decode.search.hypotheses import Character, Hypothesis, Word
from htr.decode.search.posteriors import as_log_probs
from htr.decode.search.settings import Settings, load_settings, save_settings
from htr.decode.search.weights import DEFAULTS, TUNABLE, Weights

FilePath = str | os.PathLike[str]


class Search:
    """Turns one line's CTC posteriors into text. `read`, `nbest` and `align` may run in many threads at once."""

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
        self._blank = blank % self._alphabet.classes
        self._separator = self._alphabet.index.get(" ", -1)
        self._direction, self._unicode_form = direction, unicode_form
        self._log_priors = None if priors is None else np.log(np.maximum(priors, 1e-6), dtype=np.float32)
        models = [lm] if isinstance(lm, str | os.PathLike) else list(lm or ())
        self._engine: Engine
        if engine == "greedy":
            self._engine = GreedyEngine(self._alphabet)
        elif engine == "pyctcdecode":
            from htr.decode.search.pyctc import PyctcdecodeEngine

            self._engine = PyctcdecodeEngine(self._alphabet, [Path(model) for model in models], beam)
        else:
            raise HtrError("this install has no native search library. Use --greedy.")
        self.weights = DEFAULTS[self._engine.mode]
        self._calibration = default_calibration(self._engine.mode)

    def read(self, posteriors: ArrayLike, *, hot_words: Iterable[str] = ()) -> Hypothesis:
        """Return the best reading of (frames, classes) probabilities, log probabilities or logits."""
        return self.nbest(posteriors, 1, hot_words=hot_words)[0]

    def nbest(self, posteriors: ArrayLike, count: int, *, hot_words: Iterable[str] = ()) -> list[Hypothesis]:
        """Return up to `count` different readings, best first."""
        log_probs = self._log_probs(posteriors)
        candidates = self._candidates(log_probs, self.weights, count, [self._to_display(word) for word in hot_words])
        return [self._hypothesis(candidate, log_probs) for candidate in candidates]

    def align(self, posteriors: ArrayLike, text: str) -> Hypothesis:
        """Find where the words and characters of a known text are."""
        log_probs = self._log_probs(posteriors)
        candidate = align(log_probs, self._alphabet.encode(self._to_display(text)), self._alphabet)
        return self._hypothesis(candidate, log_probs)

    def tune(self, lines: Iterable[tuple[ArrayLike, str]], *, threads: int = 1) -> None:
        """Fit the weights and the confidences to (posteriors, true text) pairs."""
        from htr.decode.search.tuning import are_right, best_weights

        samples = [(self._log_probs(posteriors), text) for posteriors, text in lines]
        with ThreadPoolExecutor(threads) as pool:

            def read_all(weights: Weights) -> list[Candidate]:
                return list(pool.map(lambda sample: self._candidates(sample[0], weights, 1, ())[0], samples))

            def errors(weights: Weights) -> ErrorCounts:
                return count_errors(zip((text for _, text in samples), map(self._text, read_all(weights)), strict=True))

            names = [n for n in TUNABLE[self._engine.mode] if n != "prior_scale" or self._log_priors is not None]
            self.weights = best_weights(self.weights, names, errors)
            candidates = read_all(self.weights)
        evidence, words, labels = [], [], []
        for candidate, (log_probs, text) in zip(candidates, samples, strict=True):
            if len(candidate.labels):
                reading = [" " if n == self._separator else self._alphabet.labels[n] for n in candidate.labels]
                evidence.append(Evidence.of(candidate, log_probs, self._separator))
                words.append(are_right("".join(reading).split(" "), self._to_display(text).split()))
                labels.append(are_right(reading, list(self._to_display(text))))
        if evidence:
            self._calibration = self._calibration.fitted(evidence, np.concatenate(words), np.concatenate(labels))

    def save_settings(self, path: FilePath) -> None:
        """Store the weights and calibration in a `.search.json` file, beside those for other language models."""
        save_settings(Path(path), self._key(), Settings(self.weights, self._calibration))

    def load_settings(self, path: FilePath) -> bool:
        """Use what the file holds for this engine and these language models. Return False if it holds nothing."""
        if settings := load_settings(Path(path), self._key()):
            self.weights, self._calibration = settings.weights, settings.calibration
        return settings is not None

    def _key(self) -> str:
        return " ".join([self._engine.mode, *sorted(digest[:16] for digest in self._engine.hashes)])

    def _log_probs(self, posteriors: ArrayLike) -> LogProbs:
        return as_log_probs(posteriors, self._alphabet.classes, self._blank)

    def _to_display(self, text: str) -> str:
        return reorder(normalize(text, self._unicode_form), self._direction)

    def _text(self, candidate: Candidate) -> str:
        return normalize(reorder(self._alphabet.decode(candidate.labels.tolist()), self._direction))

    def _candidates(self, log_probs: LogProbs, weights: Weights, count: int, hot: Sequence[str]) -> list[Candidate]:
        if self._log_priors is not None and weights.prior_scale:
            log_probs = np.subtract(log_probs, weights.prior_scale * self._log_priors, dtype=np.float32)
        return self._engine.search(log_probs, weights, count, hot)

    def _hypothesis(self, candidate: Candidate, log_probs: LogProbs) -> Hypothesis:
        if not len(candidate.labels):
            return Hypothesis("", candidate.score, float(np.exp(log_probs[:, -1].sum())), ())
        evidence = Evidence.of(candidate, log_probs, self._separator)
        by_word, by_label = self._calibration.confidences(evidence)
        texts = [self._alphabet.labels[label] for label in candidate.labels.tolist()]
        characters = list(map(Character, texts, by_label.tolist(), candidate.starts.tolist(), candidate.ends.tolist()))
        words = []
        for first, last, confidence in zip(evidence.firsts, evidence.lasts, by_word.tolist(), strict=True):
            text = normalize(reorder("".join(texts[first : last + 1]), self._direction))
            own = tuple(characters[first : last + 1])
            words.append(Word(text, confidence, own[0].start, own[-1].end, own))
        ordered = words[::-1] if self._direction == "rtl" else words
        return Hypothesis(self._text(candidate), candidate.score, float(by_label.mean()), tuple(ordered))

"""pyctcdecode, as the engine to compare with."""

import weakref
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from htr.core.alphabet import Alphabet
from htr.core.console import require_extra
from htr.core.errors import HtrError
from htr.core.files import first_bytes
from htr.decode.lm import compiled, library
from htr.decode.lm.bundled import fold_figures
from htr.decode.lm.kenlm_binary import open_kenlm
from htr.decode.lm.mixture import LanguageModels, Mixture
from htr.decode.lm.model import LanguageModel
from htr.decode.lm.tokens import split_marks
from htr.decode.search.alignment import align
from htr.decode.search.engine import Candidate, LogProbs, Query


class PyctcdecodeEngine:
    default_beam = 100

    def __init__(
        self, alphabet: Alphabet, native: library.NativeAlphabet, models: LanguageModels, mixture: Mixture
    ) -> None:
        require_extra("kenlm", "pyctcdecode")
        import pyctcdecode

        if any(len(label) > 1 for label in alphabet.labels):
            raise HtrError("pyctcdecode needs labels of one character each. Use the native engine.")
        self._alphabet, self._native = alphabet, native
        self._folds_figures, self._step = bool(models.bundled), -1 if models.backwards else 1
        self._model: Any = None
        # pyctcdecode mixes nothing, so one model scores all the words.
        if model := next(iter([*models.own_of("word"), *(part.model for part in mixture.words)]), None):
            lexicons = [part.lexicon for part in mixture.words if part.model is model or part.is_listed]
            words = [word for lexicon in lexicons if lexicon for word in library.list_tree(lexicon.tree)]
            if first_bytes(Path(model.name)).startswith(compiled.MAGIC):
                self._model = _CompiledModel(model, words)
            else:
                self._model = pyctcdecode.LanguageModel(open_kenlm(Path(model.name)), words)
        labels = [" " if label == alphabet.separator else label for label in alphabet.labels]
        self._decoder = pyctcdecode.BeamSearchDecoderCTC(pyctcdecode.Alphabet([*labels, ""], False), self._model)
        weakref.finalize(self, self._decoder.cleanup)

    def search(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        if not len(log_probs):
            return [align(log_probs, [], self._alphabet)]
        if model := self._model:
            weights = query.weights
            model.alpha, model.beta, model.unk_score_offset = weights.word_lm, weights.word_bonus, weights.unknown_word
        given = library.Bytes.of(log_probs), self._folds_figures, query.weights.prior_scale
        scores = np.frombuffer(library.call("htr_line_scores", self._native, *given), np.float32).reshape(
            log_probs.shape
        )
        beams = self._decoder.decode_beams(scores[:: self._step], query.beam, hotwords=query.hot_words)
        return [
            replace(align(scores, self._alphabet.encode(beam[0])[:: self._step], self._alphabet), score=float(beam[-1]))
            for beam in beams[: query.count]
        ]


class _CompiledModel:
    """Gives pyctcdecode a `.htrlm` word model, such as the bundled one, which kenlm cannot read."""

    order = 6  # the history that is kept
    alpha = beta = unk_score_offset = 0.0

    def __init__(self, model: LanguageModel, words: Sequence[str]) -> None:
        self._model, self._words = model, sorted(words)
        self._folds_figures = not model.find(["1", "2"]).any()  # as the bundled ones do

    def get_start_state(self) -> tuple[int, ...]:
        return (library.BEGIN,)

    def score_partial_token(self, text: str) -> float:
        start = self._split(text)[-1] if text else ""
        place = bisect_left(self._words, start)
        is_known = place < len(self._words) and self._words[place].startswith(start)
        return 0.0 if is_known else self.unk_score_offset * max(1, len(start) / 6)

    def score(self, history: tuple[int, ...], word: str, is_last_word: bool = False) -> tuple[float, tuple[int, ...]]:
        tokens = self._model.find(self._split(word)).tolist() if word else []
        tokens += [library.END] * is_last_word
        scores = library.model_scores(self._model.handle(), [*history, *tokens], apart=False)[len(history) :]
        log10 = float(scores.sum()) + self.unk_score_offset * tokens.count(library.UNKNOWN)
        return self.alpha * log10 * np.log(10) + self.beta, (*history, *tokens)[-self.order :]

    def _split(self, word: str) -> list[str]:
        return split_marks(fold_figures(word) if self._folds_figures else word)

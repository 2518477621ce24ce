"""pyctcdecode, as the engine to compare with."""

import weakref
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from htr.core.alphabet import Alphabet
from htr.core.console import require_extra
from htr.core.errors import HtrError
from htr.decode.search.alignment import align
from htr.decode.search.engine import Candidate, LogProbs
from htr.decode.search.weights import Weights


class PyctcdecodeEngine:
    name = mode = "pyctcdecode"

    def __init__(self, alphabet: Alphabet, models: Sequence[Path], beam: int | None) -> None:
        require_extra("kenlm", "pyctcdecode", "kenlm")
        import hashlib

        import kenlm
        import pyctcdecode

        if len(models) > 1:
            raise HtrError("pyctcdecode takes one word model. Give one --lm, or use the native engine.")
        self.hashes = tuple(hashlib.sha256(path.read_bytes()).hexdigest() for path in models)
        self._alphabet, self._beam, self._model = alphabet, beam or 100, None
        if models:
            words = pyctcdecode.language_model.load_unigram_set_from_arpa(str(models[0]))
            self._model = pyctcdecode.LanguageModel(kenlm.Model(str(models[0])), words)
        labels = [" " if label == alphabet.separator else label for label in alphabet.labels]
        self._decoder = pyctcdecode.BeamSearchDecoderCTC(pyctcdecode.Alphabet([*labels, ""], False), self._model)
        weakref.finalize(self, self._decoder.cleanup)

    def search(self, log_probs: LogProbs, weights: Weights, count: int, hot_words: Sequence[str]) -> list[Candidate]:
        if model := self._model:
            model.alpha, model.beta, model.unk_score_offset = weights.word_lm, weights.word_bonus, weights.unknown_word
        beams = self._decoder.decode_beams(log_probs, self._beam, hotwords=hot_words)
        return [
            replace(align(log_probs, self._alphabet.encode(beam[0]), self._alphabet), score=float(beam[-1]))
            for beam in beams[:count]
        ]

"""The native prefix beam search and choice of language. The structures are those of native/search/htr_search.h."""

from collections.abc import Sequence
from ctypes import byref, c_double, c_float, c_int32
from dataclasses import fields
from functools import lru_cache
from itertools import pairwise

import numpy as np

from htr.decode.lm import library
from htr.decode.lm.bundled import Bundled
from htr.decode.lm.library import Bytes, Keeping, Model, NativeAlphabet
from htr.decode.lm.mixture import LanguageModels, Mixture, Part
from htr.decode.search.engine import NO_FIT, ROW, Candidate, LogProbs, Query
from htr.decode.search.weights import Weights


class _Part(Keeping):
    _fields_ = (
        ("model", Model),
        *((name, Bytes) for name in ("tokens", "characters", "lexicon")),
        *((name, c_float) for name in ("share", "listed_word")),
        ("is_listed", c_int32),
    )


class _Mixture(Keeping):
    _fields_ = (
        *((name, Bytes) for name in ("chars", "words")),
        ("knows", c_double),
        *((name, c_int32) for name in ("folds_figures", "backwards", "closed")),
    )


class _Query(Keeping):
    _fields_ = (
        *((weight.name, c_double) for weight in fields(Weights)),
        *((name, Bytes) for name in ("hot_words", "before", "pattern")),
        *((name, c_int32) for name in ("beam", "count")),
    )


class NativeEngine:
    default_beam = 48

    def __init__(self, alphabet: NativeAlphabet, models: LanguageModels, mixture: Mixture) -> None:
        self._alphabet, self._models, self._mixture = alphabet, models, mixture
        calls_back = any(part.model and part.model.handle().step for part in mixture.chars + mixture.words)
        self._shared = None if calls_back else self._native_mixture()  # a callback serves one search

    def search(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        native = _Query(
            **vars(query.weights),
            hot_words=Bytes.of(_hot_word_tree(query.hot_words)) if query.hot_words else Bytes(),
            before=Bytes.of(np.array(query.before, np.int32)) if query.before else Bytes(),
            pattern=Bytes.of(query.pattern) if query.pattern else Bytes(),
            beam=query.beam,
            count=query.count,
        )
        rows = np.frombuffer(self._find(Bytes.of(log_probs), native), ROW)
        heads = [*np.flatnonzero(rows["label"] < 0), len(rows)]
        candidates = [Candidate(rows[head + 1 : end], float(rows["score"][head])) for head, end in pairwise(heads)]
        return candidates or [Candidate(rows, NO_FIT)]

    def _find(self, log_probs: Bytes, query: _Query) -> bytes:
        arguments = (self._alphabet, log_probs, byref(self._shared or self._native_mixture()), byref(query))
        if self._shared:
            return library.call("htr_find_readings", *arguments)
        from concurrent.futures import ThreadPoolExecutor

        # On the main thread, Ctrl-C would be raised inside a model's callback, where ctypes swallows it.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(library.call, "htr_find_readings", *arguments).result()

    def _native_mixture(self) -> _Mixture:
        models, mixture = self._models, self._mixture
        chars, words = _parts(mixture.chars), _parts(mixture.words)
        return _Mixture(chars, words, mixture.knows, bool(models.bundled), models.backwards, models.closed)


class LanguageChooser:
    def __init__(self, alphabet: NativeAlphabet, bundled: Bundled) -> None:
        self._alphabet, self._names = alphabet, library.join_lines(list(bundled.models))
        self._models = _parts([Part(1, model) for model in bundled.models.values()])

    def choose(self, lines: Sequence[LogProbs], *, always: bool = False) -> str | None:
        """Return the language that explains the lines best. Unless `always`, None if the general model does."""
        page = Bytes.of_structures(list(map(Bytes.of, lines)))
        return (
            library.call("htr_choose_language", self._alphabet, page, self._names, self._models, always).decode()
            or None
        )


def _parts(parts: Sequence[Part]) -> Bytes:
    def native(part: Part) -> _Part:
        given: dict[str, object] = {"share": part.share, "is_listed": part.is_listed}
        if model := part.model:
            characters = Bytes.of_text("".join(model.profile.characters))
            given |= {"model": model.handle(), "tokens": Bytes.of(model.tree), "characters": characters}
        if lexicon := part.lexicon:
            given |= {"lexicon": Bytes.of(lexicon.tree), "listed_word": lexicon.listed_word}
        return _Part(**given)

    return Bytes.of_structures(list(map(native, parts)))


@lru_cache(maxsize=4)
def _hot_word_tree(words: tuple[str, ...]) -> bytes:
    return library.build_tree(words, np.zeros(len(words)), np.zeros(len(words)))

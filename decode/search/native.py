"""The native prefix beam search. The structures are those of native/search/htr_search.h."""

from collections.abc import Sequence
from ctypes import byref, c_float, c_int32
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from htr.core.alphabet import Alphabet
from htr.core.labels import is_mark, plain_form
from htr.decode.lm import library
from htr.decode.lm.bundled import fold_figures
from htr.decode.lm.library import UNKNOWN, Bytes, Keeping, Model
from htr.decode.lm.mixture import Mixture, Part
from htr.decode.lm.model import LanguageModel
from htr.decode.lm.tokens import SPACE_TOKENS
from htr.decode.search.alignment import ROW, native_line
from htr.decode.search.engine import NO_FIT, Candidate, Integers, LogProbs, Query
from htr.decode.search.weights import Weights

_WEIGHT_NAMES = ("word_lm", "char_lm", "word_bonus", "char_bonus", "unknown_word", "unknown_char", "hot_word")
# A character that no model saw costs as much as an ordinary unexpected one, so that it stays readable.
_UNSEEN = -3.0
_LEFT_TO_OTHERS = -100.0  # a model leaves what it never saw to those that did


class _Label(Keeping):
    _fields_ = (("text", Bytes), ("is_mark", c_int32), ("is_hyphen", c_int32))


class _Spelling(Keeping):
    _fields_ = (("text", Bytes), ("stand_in", Bytes), ("tokens", Bytes), ("unseen", c_float))


class _Source(Keeping):
    _fields_ = (("model", Model), ("tree", Bytes), ("spellings", Bytes), ("share", c_float), ("listed_word", c_float))


class _Options(Keeping):
    _fields_ = (
        *((name, Bytes) for name in ("labels", "chars", "words", "hot_words", "before", "pattern")),
        *((name, c_int32) for name in ("closed_vocabulary", "beam", "count")),
        *((name, c_float) for name in _WEIGHT_NAMES),
    )


class NativeEngine:
    default_beam = 48

    def __init__(self, alphabet: Alphabet, mixture: Mixture, closed_vocabulary: bool) -> None:
        library.load()
        self._alphabet, self._closed = alphabet, closed_vocabulary
        self._labels = Bytes.of_structures(
            [_Label(Bytes.of(text.encode()), is_mark(text), plain_form(text) in ("-", "=")) for text in alphabet.labels]
        )
        spellings = _Spellings(alphabet, mixture)
        self._chars = [(part, spellings.in_characters(part)) for part in mixture.chars]
        self._words = [(part, spellings.in_words(part)) for part in mixture.words]
        self._calls_back = any(part.model and part.model.handle().step for part, _ in self._chars + self._words)

    def search(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        options = _Options(
            labels=self._labels,
            chars=_sources(self._chars),
            words=_sources(self._words),
            hot_words=Bytes.of(_hot_word_tree(query.hot_words)) if query.hot_words else Bytes(),
            before=Bytes.of(np.array(query.before, np.int32)) if query.before else Bytes(),
            pattern=Bytes.of(query.pattern) if query.pattern else Bytes(),
            closed_vocabulary=self._closed,
            beam=query.beam,
            count=query.count,
            **{name: getattr(query.weights, name) for name in _WEIGHT_NAMES},
        )
        rows = np.frombuffer(self._call(byref(native_line(log_probs, self._alphabet)), byref(options)), ROW)
        candidates = []
        for head, end in pairwise([*np.flatnonzero(rows["label"] < 0), len(rows)]):
            own, score = rows[head + 1 : end], float(rows["score"][head])
            lm_scores = self._unweighted(own["score"], own["label"], query.weights)
            candidates.append(Candidate(own["label"], own["start"], own["end"], score, own["margin"], lm_scores))
        return candidates or [Candidate(rows["label"], rows["start"], rows["end"], NO_FIT)]

    def _call(self, *arguments: object) -> bytes:
        if not self._calls_back:
            return library.call("htr_beam_search", *arguments)
        from concurrent.futures import ThreadPoolExecutor

        # On the main thread, Ctrl-C would be raised inside a model's callback, where ctypes swallows it.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(library.call, "htr_beam_search", *arguments).result()

    def _unweighted(self, gains: NDArray[np.float64], labels: Integers, weights: Weights) -> NDArray[np.float64]:
        """Take the weights out of what each label added to the score, so that confidences do not shift with them."""
        starts_word = np.append(True, labels == self._alphabet.index.get(" ", -1))[:-1]
        scale = max(weights.char_lm + weights.word_lm, 0.1)
        return np.asarray((gains - weights.char_bonus - weights.word_bonus * starts_word) / scale)


def _sources(parts: Sequence[tuple[Part, Bytes]]) -> Bytes:
    def source(part: Part, spellings: Bytes) -> _Source:
        tree, listed = (Bytes.of(part.lexicon.tree), part.lexicon.listed_word) if part.lexicon else (Bytes(), 0)
        return _Source(part.model.handle() if part.model else Model(), tree, spellings, part.share, listed)

    return Bytes.of_structures([source(*pair) for pair in parts])


class _Spellings:
    """How each model writes the labels.

    A label that the main model never saw is scored as its plain form, so the network chooses between the two.
    """

    def __init__(self, alphabet: Alphabet, mixture: Mixture) -> None:
        self._alphabet = alphabet
        self._texts = list(map(fold_figures, alphabet.labels) if mixture.folds_figures else alphabet.labels)
        self._char_models = [part.model for part in mixture.chars if part.model]
        main = next((part.model for part in (*mixture.chars, *mixture.words) if part.model), None)
        if main and main.profile.unit == "char":
            seen = (main.find(self._texts) != UNKNOWN).tolist()
        else:
            seen = [not main or text in main.profile.characters for text in self._texts]
        self._plain = [
            text if is_seen or text == alphabet.separator else plain_form(text)
            for text, is_seen in zip(self._texts, seen, strict=True)
        ]
        self._tokens = {model.hash: self._char_tokens(model) for model in self._char_models}

    def in_characters(self, part: Part) -> Bytes:
        assert part.model
        is_known = [any(UNKNOWN not in tokens for tokens in each) for each in zip(*self._tokens.values(), strict=True)]
        return Bytes.of_structures(
            [
                _Spelling(Bytes(), Bytes(), _numbers(tokens), _LEFT_TO_OTHERS if known else _UNSEEN)
                for tokens, known in zip(self._tokens[part.model.hash], is_known, strict=True)
            ]
        )

    def in_words(self, part: Part) -> Bytes:
        texts = self._alphabet.labels if part.is_listed else self._texts
        tokens = _either(part.model, self._texts, self._plain) if part.model else [UNKNOWN] * len(texts)
        return Bytes.of_structures(
            [
                _Spelling(Bytes.of(text.encode()), Bytes.of(plain.encode() * (plain != own)), _numbers([token]), 0)
                for text, own, plain, token in zip(texts, self._texts, self._plain, tokens, strict=True)
            ]
        )

    def _char_tokens(self, model: LanguageModel) -> list[list[int]]:
        space = next(filter(None, model.find(SPACE_TOKENS).tolist()), UNKNOWN)
        return [
            [space]
            if text == self._alphabet.separator
            else [whole]
            if whole != UNKNOWN or len(plain) == 1
            else model.find(list(plain)).tolist()
            for text, plain, whole in zip(
                self._texts, self._plain, _either(model, self._texts, self._plain), strict=True
            )
        ]


def _either(model: LanguageModel, texts: Sequence[str], others: Sequence[str]) -> list[int]:
    """Return the token of each text, or else that of its counterpart among `others`."""
    own = model.find(texts)
    return list(np.where(own != UNKNOWN, own, model.find(others)).tolist())


def _numbers(tokens: Sequence[int]) -> Bytes:
    return Bytes.of(np.array(tokens, np.uint32))


@lru_cache(maxsize=4)
def _hot_word_tree(words: tuple[str, ...]) -> bytes:
    return library.build_tree(words, np.zeros(len(words)), np.zeros(len(words)))

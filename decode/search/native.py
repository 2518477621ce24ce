"""The native prefix beam search."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from htr.core.alphabet import Alphabet
from htr.decode.search import library
from htr.decode.search.alignment import native_line
from htr.decode.search.engine import Candidate, Integers, LogProbs, Query
from htr.decode.search.knowledge import Knowledge
from htr.decode.search.language_model import LanguageModel
from htr.decode.search.library import Bytes
from htr.decode.search.loading import Models
from htr.decode.search.tokens import SPACE_TOKENS, is_mark, plain_form
from htr.decode.search.weights import Weights


class NativeEngine:
    default_beam = 48

    def __init__(self, alphabet: Alphabet, knowledge: Knowledge, closed_vocabulary: bool) -> None:
        library.load()
        self._alphabet, self._models = alphabet, knowledge.models
        chars, lexicon = knowledge.models.chars, knowledge.lexicon
        self.mode = ("combined" if chars else "word") if lexicon else ("char" if chars else "plain")
        self._labels = [_label(text, knowledge.models, alphabet) for text in alphabet.labels]
        self._shared = {
            "labels": Bytes.of(np.array([np.frombuffer(bytes(label), np.uint8) for label in self._labels])),
            "closed_vocabulary": closed_vocabulary,
        }
        if lexicon:
            self._shared |= {"lexicon": Bytes.of(lexicon.tree), "listed_word": lexicon.listed_word}

    def search(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        options = library.Options(
            chars=self._models.chars.handle() if self._models.chars else library.Model(),
            words=self._models.words.handle() if self._models.words else library.Model(),
            hot_words=Bytes.of(_hot_word_tree(query.hot_words)) if query.hot_words else Bytes(),
            beam=query.beam,
            count=query.count,
            **self._shared,
            **{name: getattr(query.weights, name) for name in library.WEIGHT_NAMES},
        )
        rows = np.frombuffer(_search(native_line(log_probs, self._alphabet), options), library.ROW)
        candidates = []
        for head, end in pairwise([*np.flatnonzero(rows["label"] < 0), len(rows)]):
            own, score = rows[head + 1 : end], float(rows["score"][head])
            lm_scores = self._unweighted(own["score"], own["label"], query.weights)
            candidates.append(Candidate(own["label"], own["start"], own["end"], score, own["margin"], lm_scores))
        return candidates

    def _unweighted(self, gains: NDArray[np.float64], labels: Integers, weights: Weights) -> NDArray[np.float64]:
        """Take the weights out of what each label added to the score, so that confidences do not shift with them."""
        starts_word = np.append(True, labels == self._alphabet.index.get(" ", -1))[:-1]
        scale = max(weights.char_lm + weights.word_lm, 0.1)
        return np.asarray((gains - weights.char_bonus - weights.word_bonus * starts_word) / scale)


def _search(line: library.Line, options: library.Options) -> bytes:
    if not (options.chars.step or options.words.step):
        return library.call("htr_search", line, options)
    from concurrent.futures import ThreadPoolExecutor

    # On the main thread, Ctrl-C would be raised inside a model's callback, where ctypes swallows it.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(library.call, "htr_search", line, options).result()


def _label(text: str, models: Models, alphabet: Alphabet) -> library.Label:
    """A label that the models never saw is scored as its plain form, so the network chooses between the two."""
    chars, words = models.chars, models.words
    is_seen = chars.find([text]).any() if chars else not words or text in words.profile.characters
    scored = text if is_seen or text == alphabet.separator else plain_form(text)
    stand_in = Bytes.of(scored.encode()) if scored != text else Bytes()
    word_token = next(filter(None, words.find([text, scored])), library.UNKNOWN) if words else library.UNKNOWN
    char_tokens = _char_tokens(scored, chars, alphabet)
    return library.Label(Bytes.of(text.encode()), stand_in, char_tokens, word_token, is_mark(text))


def _char_tokens(label: str, model: LanguageModel | None, alphabet: Alphabet) -> Bytes:
    if model is None:
        return Bytes()
    if label == alphabet.separator:
        names = model.find(SPACE_TOKENS)
        return Bytes.of(names[names != library.UNKNOWN][:1] if names.any() else names[:1])
    whole = model.find([label])
    return Bytes.of(whole if whole.any() else model.find(list(label)))


@lru_cache(maxsize=4)
def _hot_word_tree(words: tuple[str, ...]) -> bytes:
    return library.build_tree(words, np.zeros(len(words)), np.zeros(len(words)))

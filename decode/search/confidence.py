"""Where a candidate's words lie, and the chance that each is right. native/search/words.h finds that out."""

import math
from collections.abc import Sequence
from itertools import pairwise
from struct import Struct
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from htr.core.lines import Pixels
from htr.decode.lm import library
from htr.decode.lm.library import Bytes, NativeAlphabet
from htr.decode.search.engine import Candidate, LogProbs
from htr.decode.search.settings import CHARACTER_FEATURES, WORD_FEATURES, Settings

Matrix = NDArray[np.float64]
Held = Literal["line", "words"] | None  # what the search had to take from a pattern or a closed vocabulary
Span = tuple[float, float, float, int, int]  # htr_span: confidence, left, right, first label, number of labels
Spans = tuple[float, Sequence[Span], Sequence[Span]]  # the line's confidence, its labels and its words

_SPAN = Struct("dddii")
_HELD = (None, "words", "line")
_UNSEEN_INK = 0.1


def spans(alphabet: NativeAlphabet, candidate: Candidate, line: LogProbs, settings: Settings, held: Held) -> Spans:
    arguments = Bytes.of(line), Bytes.of(candidate.rows), settings.native, _HELD.index(held)
    whole, *parts = _SPAN.iter_unpack(library.call("htr_find_words", alphabet, *arguments))
    return whole[0], parts[: whole[-1]], parts[whole[-1] :]


def uncalibrated_spans(candidate: Candidate, line: LogProbs, separator: int) -> Spans:
    """Do without the native library: confidences are the network's own probabilities, and edges those of the frames."""
    labels = [
        (float(np.exp(line[start:end, label].max())), start, end, number, 1)
        for number, (_, label, start, end, _) in enumerate(candidate.rows.tolist())
    ]
    if not labels:
        return _UNSEEN_INK * float(np.exp(line[:, -1].sum())), [], []
    gaps = [-1, *np.flatnonzero(candidate.labels == separator).tolist(), len(labels)]
    words = [labels[before + 1 : after] for before, after in pairwise(gaps)]
    by_word = [(math.prod(own[0] for own in word), word[0][1], word[-1][2], word[0][3], len(word)) for word in words]
    return sum(own[0] for own in labels) / len(labels), labels, by_word


def features(
    alphabet: NativeAlphabet, candidate: Candidate, line: LogProbs, settings: Settings
) -> tuple[Matrix, Matrix]:
    """Return what the confidences of the words, and of the labels, are regressions on. The latter use the former."""
    data = library.call("htr_find_features", alphabet, Bytes.of(line), Bytes.of(candidate.rows), settings.native)
    labels, words = np.split(np.frombuffer(data), [len(candidate.rows) * CHARACTER_FEATURES])
    return words.reshape(-1, WORD_FEATURES), labels.reshape(-1, CHARACTER_FEATURES)


def trust_in_emptiness(pixels: Pixels) -> float:
    """Return how much of its confidence an empty reading of a prepared image keeps."""
    if not library.is_available():
        return 1  # `uncalibrated_spans` trusts none
    return float(np.frombuffer(library.call("htr_trust_in_emptiness", Bytes.of(np.asarray(pixels, np.float32))))[0])

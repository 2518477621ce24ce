"""Reads the likeliest class of every frame. It is in Python, so that it works without the native library."""

import numpy as np

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.decode.search.engine import ROW, Candidate, Integers, LogProbs, Query


class GreedyEngine:
    default_beam = 1

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet

    def search(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        if query.hot_words:
            raise HtrError("hot words need a beam search, but greedy reading was chosen.")
        return [best_path(log_probs, self._alphabet)]


def best_path(log_probs: LogProbs, alphabet: Alphabet) -> Candidate:
    path = log_probs.argmax(axis=1).astype(np.int32)
    return _from_path(path, alphabet, float(log_probs[np.arange(len(path)), path].sum()))


def _from_path(path: Integers, alphabet: Alphabet, score: float) -> Candidate:
    """Collapse a CTC path, which has one class per frame."""
    edges = np.flatnonzero(np.diff(path, prepend=-1, append=-1)).astype(np.int32)
    runs = np.flatnonzero(path[edges[:-1]] != alphabet.blank)
    is_separator = path[edges[runs]] == alphabet.index.get(" ", -1)
    runs = runs[~(is_separator & np.append(True, is_separator)[:-1])]
    if len(runs) and is_separator[-1]:
        runs = runs[:-1]
    rows = np.zeros(len(runs), ROW)
    rows["label"], rows["start"], rows["end"] = path[edges[runs]], edges[runs], edges[runs + 1]
    return Candidate(rows, score)

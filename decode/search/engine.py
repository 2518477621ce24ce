"""What every engine takes and gives."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from htr.decode.search.weights import Weights

# float32 (frames, classes), C order, finite natural logs, blank last.
LogProbs = NDArray[np.float32]
Integers = NDArray[np.int32]
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # like `map`, perhaps on threads

NO_FIT = -1e9  # the score of the empty reading of a line that is too short for any text of the pattern


ROW = np.dtype([("score", "f8"), ("label", "i4"), ("start", "i4"), ("end", "i4"), ("margin", "f4")])  # htr_row


@dataclass(frozen=True)
class Candidate:
    """Labels in display order, with single separators between words and none at the ends."""

    rows: NDArray[np.void]  # a ROW for each label
    score: float

    @property
    def labels(self) -> Integers:
        return self.rows["label"]


@dataclass(frozen=True)
class Query:
    weights: Weights
    beam: int
    count: int = 1
    hot_words: tuple[str, ...] = ()
    before: tuple[int, ...] = ()  # the last labels of the line before, in the order of the search
    pattern: bytes = b""  # a `Pattern`'s table; only the native engine takes one


class Engine(Protocol):
    """Engines are thread-safe."""

    default_beam: int

    def search(self, log_probs: LogProbs, query: Query) -> list[Candidate]:
        """Return 1 to `query.count` different candidates, best first."""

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


@dataclass(frozen=True)
class Candidate:
    """Labels in display order, with single separators between words and none at the ends. Arrays run along them."""

    labels: Integers
    starts: Integers
    ends: Integers
    score: float
    margins: NDArray[np.float32] | None = None  # the lead of the label's word over the best reading without it
    lm_scores: NDArray[np.float64] | None = None  # the label's log probability in the language models

    def mirrored(self, frames: int) -> "Candidate":
        """Return what was found in the reversed frames of a line, as it lies in the line itself."""
        margins = None if self.margins is None else self.margins[::-1]
        lm_scores = None if self.lm_scores is None else self.lm_scores[::-1]
        starts, ends = frames - self.ends[::-1], frames - self.starts[::-1]
        return Candidate(self.labels[::-1], starts, ends, self.score, margins, lm_scores)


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

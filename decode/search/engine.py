"""What every engine takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from htr.decode.search.weights import Weights

# float32 (frames, classes), C order, finite natural logs, blank last.
LogProbs = NDArray[np.float32]
Integers = NDArray[np.int32]
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Candidate:
    """Labels in display order, with single separators between words and none at the ends. Arrays run along them."""

    labels: Integers
    starts: Integers
    ends: Integers
    score: float
    margins: Floats | None = None  # how far ahead the label's word is of the best reading without that word
    lm_scores: Floats | None = None  # what the language models added to the score at this label


class Engine(Protocol):
    """Engines are thread-safe."""

    name: str
    mode: str  # which default weights suit it: a key of `weights.DEFAULTS`
    hashes: tuple[str, ...]  # of the language models

    def search(self, log_probs: LogProbs, weights: Weights, count: int, hot_words: Sequence[str]) -> list[Candidate]:
        """Return 1 to `count` different candidates, best first."""

"""Text and posteriors without case and accents, which neither a typist nor a searcher can be held to."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_UNACCENTED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


@lru_cache(maxsize=8192)
def fold(label: str) -> str:
    """Return a character in lower case and without accents. That may be several characters, or none."""
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", label).casefold())
    kept = (part for part in parts if not unicodedata.combining(part) and unicodedata.category(part) != "Cf")
    return unicodedata.normalize("NFC", "".join(kept)).translate(_UNACCENTED)


def letters_of(text: str) -> str:
    """Return the folded letters and digits of a text."""
    return "".join(filter(str.isalnum, "".join(map(fold, text))))


def is_hyphen(char: str) -> bool:
    """Tell whether writers may break a word with `char`."""
    return char in ("-", "=", "¬", "‐", "‑", "⸗")


class ClassGroups:
    """Adds up the probabilities of the classes that have one name."""

    def __init__(self, names: Sequence[str], first: Sequence[str]) -> None:
        """`names` has an entry for each class. The groups `first` come first, even if they are empty."""
        self.column = {name: column for column, name in enumerate(dict.fromkeys([*first, *names]))}
        columns = np.array([self.column[name] for name in names])
        self._order = columns.argsort(kind="stable")
        self._filled, self._starts = np.unique(columns[self._order], return_index=True)

    def probabilities(self, log_probs: NDArray[np.float32]) -> NDArray[np.float32]:
        """Turn (frames, classes) natural logs into (frames, groups) probabilities, all above zero."""
        grouped = np.full((len(log_probs), len(self.column)), 1e-13, np.float32)
        by_class = np.exp(np.maximum(log_probs[:, self._order], -30))  # denormal numbers are slow
        grouped[:, self._filled] = np.add.reduceat(by_class, self._starts, axis=1)
        return grouped

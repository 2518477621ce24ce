"""The characters a model can write, and their class numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from htr.core.errors import HtrError


@dataclass(frozen=True)
class Alphabet:
    """Class `i` is `labels[i]`. The blank is never a label: it is the one class after them."""

    labels: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.labels or not all(isinstance(label, str) and label for label in self.labels):
            raise HtrError("an alphabet needs at least one label and no empty ones. Leave the blank out: it is added.")
        if len(set(self.labels)) < len(self.labels):
            repeated = next(a for a, b in pairwise(sorted(self.labels)) if a == b)
            raise HtrError(f"the alphabet holds {repeated!r} twice. List each label once.")

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> "Alphabet":
        characters = {char for text in texts for char in text}
        if "|" in characters:
            characters.add(" ")  # keeps a written bar from being taken for the word separator
        return cls(tuple(sorted(characters)))

    @property
    def blank(self) -> int:
        return len(self.labels)

    @property
    def classes(self) -> int:
        """The width of a network's output."""
        return len(self.labels) + 1

    @cached_property
    def separator(self) -> str:
        """The label between words: `|` in an alphabet that has it and no space, as IAM's."""
        return "|" if "|" in self.labels and " " not in self.labels else " "

    @cached_property
    def index(self) -> dict[str, int]:
        """The class of each character of a text; a space maps to the separator."""
        index = {label: number for number, label in enumerate(self.labels)}
        if self.separator in index:
            index[" "] = index[self.separator]
        return index

    def unknown(self, text: str) -> set[str]:
        """Return the characters of `text` that have no class."""
        return set(text) - self.index.keys()

    def encode(self, text: str) -> list[int]:
        if unknown := self.unknown(text):
            raise HtrError(f"the alphabet has no {describe_characters(unknown)}")
        return [self.index[char] for char in text]

    def decode(self, classes: Iterable[int]) -> str:
        """Return the text of labels that hold no blank, with single spaces between words."""
        text = "".join(self.labels[number] for number in classes)
        return " ".join(word for word in text.split(self.separator) if word)

    def collapse(self, path: Iterable[int]) -> list[int]:
        """Return the labels of a CTC path, which has one class per frame."""
        return [number for number, _ in groupby(path) if number != self.blank]


def min_frames(labels: Sequence[int]) -> int:
    """Return the fewest output frames on which CTC can align `labels`."""
    # Equal neighbours merge unless a blank frame separates them.
    return len(labels) + sum(a == b for a, b in pairwise(labels))


def describe_characters(characters: Iterable[str]) -> str:
    """Name characters by code point, so that invisible and look-alike ones can be found."""
    return ", ".join(f"{char!r} (U+{ord(char):04X})" for char in sorted(characters))

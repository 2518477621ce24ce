"""The errors to expect in readings whose truth nobody knows."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class ExpectedErrors:
    errors: float  # wrong characters
    characters: int

    @property
    def rate(self) -> float:
        return self.errors / self.characters if self.characters else 0.0


def expected_errors(lines: Iterable[tuple[str, float]]) -> ExpectedErrors:
    """Add up lines of text and confidence. A line that was read as empty counts as one character."""
    sized = [(len(text) or 1, confidence) for text, confidence in lines]
    return ExpectedErrors(sum(size * (1 - confidence) for size, confidence in sized), sum(size for size, _ in sized))

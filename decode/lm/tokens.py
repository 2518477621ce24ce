"""How text becomes the tokens of a language model, alike in `htr-lm` and in the search."""

import unicodedata
from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from htr.core.labels import is_mark
from htr.core.text import reorder

Unit = Literal["word", "char"]

SPACE = "<space>"
# What character models call the space, in order of preference. The later ones can be ordinary characters too.
SPACE_TOKENS = (SPACE, "<sp>", "<SPACE>", "<SP>", "[SPACE]", "▁", "|", "_", "#", "@")
_APOSTROPHES = "'’"


def split_marks(word: str) -> list[str]:
    """Split the marks off what stands between two spaces. An apostrophe inside it stays with the letters before."""
    if word.isalnum():
        return [word]
    tokens: list[str] = []
    for marks, characters in groupby(word, is_mark):
        if marks:
            tokens += characters
            continue
        if len(tokens) > 1 and tokens[-1] in _APOSTROPHES and not is_mark(tokens[-2][-1]):
            tokens[-2:] = [tokens[-2] + tokens[-1]]
        tokens.append("".join(characters))
    return tokens


def right_to_left_share(characters: Mapping[str, float]) -> float:
    """Return how much of the weight of the letters is on right-to-left ones."""
    letters = {char: weight for char, weight in characters.items() if char.isalpha()}
    right_to_left = sum(weight for char, weight in letters.items() if unicodedata.bidirectional(char) in ("R", "AL"))
    return right_to_left / (sum(letters.values()) or 1)


def scan_order(text: str, backwards: bool) -> str:
    """Return logical `text` in the order that the search meets its characters.

    A right-to-left language is searched from the line's right end. That is logical order, but for numbers, brackets
    and words of other scripts, so models that other tools built from plain text fit too.
    """
    return reorder(text, "rtl")[::-1] if backwards else reorder(text, "ltr")

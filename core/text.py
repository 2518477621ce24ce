"""One spelling of every text: its Unicode form, and its order on the page."""

import unicodedata
from typing import Literal

UnicodeForm = Literal["NFC", "NFD"]
Direction = Literal["ltr", "rtl"]

_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN"}


def normalize(text: str, form: UnicodeForm = "NFC") -> str:
    """Return `text` in `form`, with single spaces between words and none at the ends."""
    return " ".join(unicodedata.normalize(form, text).replace("\ufeff", "").split())


def reorder(text: str, direction: Direction) -> str:
    """Turn logical order into the left-to-right display order that CTC reads, or display order back."""
    if direction == "ltr" and (
        text.isascii() or not any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT_CLASSES for char in text)
    ):
        return text
    # Unlike the package's default implementation, this one mirrors brackets.
    from bidi.algorithm import get_display

    return str(get_display(text, base_dir="R" if direction == "rtl" else "L"))


def as_displayed(text: str, form: UnicodeForm, direction: Direction) -> str:
    """Spell a transcription as a network writes it."""
    return reorder(normalize(text, form), direction)

"""What Unicode says of an alphabet's labels. Native code has no tables of its own, and is told this."""

import unicodedata
from functools import lru_cache

from htr.core.alphabet import Alphabet


def describe_labels(alphabet: Alphabet) -> list[dict[str, object]]:
    """Return what native/search/labels.h reads."""
    return [
        {"text": text, "plain": plain_form(text), "is": _kinds(text) + ["separator"] * (text == alphabet.separator)}
        for text in alphabet.labels
    ]


def _kinds(text: str) -> list[str]:
    kinds = {
        "letter": text.isalpha(),
        "digit": text.isdigit(),
        "decimal": text.isdecimal(),
        "alphanumeric": text.isalnum(),
        "upper": text.isupper(),
        "mark": is_mark(text),
        "right-to-left": unicodedata.bidirectional(text[0]) in ("R", "AL"),
    }
    return [kind for kind, holds in kinds.items() if holds]


@lru_cache(maxsize=4096)
def is_mark(text: str) -> bool:
    """Tell whether a label is punctuation or a symbol, and so can stick to a word without being part of it."""
    return not any(unicodedata.category(char)[0] in "LNM" or char in "\u200c\u200d" for char in text)


def plain_form(label: str) -> str:
    """Return what ordinary text has in a label's place, such as s for long s, or else the label itself."""
    if len(label) == 1:
        name, category = unicodedata.name(label, ""), unicodedata.category(label)
        if category in ("Pi", "Pf") or "QUOTATION MARK" in name:
            return "'" if "SINGLE" in name else '"'
        if category == "Pd" or label == "¬":  # transcribers mark a broken word with the latter
            return "-"
        if letter := next((word for word in name.split() if len(word) == 1 and name.startswith("LATIN")), None):
            return letter if label.isupper() else letter.lower()
    return (
        "".join(char for char in unicodedata.normalize("NFKD", label) if not unicodedata.combining(char)).strip()
        or label
    )

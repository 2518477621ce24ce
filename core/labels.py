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


def describe_writing(alphabet: Alphabet) -> dict[str, dict[str, str]]:
    """Return what native/reader/text.h needs to put a line in reading order, and to compose its accents."""
    from bidi.mirror import MIRRORED

    characters = sorted(set("".join(alphabet.labels)))
    # Marks and Hangul's letters are all that compose with what stands before them.
    followers = [char for char in characters if unicodedata.category(char)[0] == "M" or "\u1160" <= char <= "\u11ff"]
    compositions: dict[str, str] = {}
    firsts = characters
    while firsts:
        pairs = {first + then: unicodedata.normalize("NFC", first + then) for first in firsts for then in followers}
        found = {pair: composed for pair, composed in pairs.items() if len(composed) == 1}
        compositions |= found
        firsts = sorted(set(found.values()))
    classes = {char: unicodedata.bidirectional(char) for char in characters}
    return {
        "bidi_classes": {char: "NSM" if kind == "BN" else kind for char, kind in classes.items()},  # as in `reorder`
        "mirrored": {char: MIRRORED[char] for char in characters if char in MIRRORED},
        "compositions": compositions,
    }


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

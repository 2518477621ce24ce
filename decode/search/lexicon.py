"""The words that a search knows, as the tree that it walks."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from htr.core.alphabet import Alphabet, describe_characters
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.text import UnicodeForm
from htr.decode.search import library
from htr.decode.search.language_model import LanguageModel
from htr.decode.search.lexicon_files import Entry
from htr.decode.search.tokens import scan_order

# Lexicon words that the word model lacks share this probability, within these bounds for each (log10).
_LISTED_SHARE, _LISTED_LOWEST, _LISTED_HIGHEST = 0.01, -7.0, -4.0


@dataclass(frozen=True)
class Lexicon:
    tree: library.Buffer
    listed_word: float = _LISTED_LOWEST  # log10 probability of a word that no word model scores
    printed: dict[str, str] = field(default_factory=dict)  # the word for each spelling that is not itself one

    @classmethod
    def of_model(cls, model: LanguageModel, form: UnicodeForm) -> "Lexicon":
        if form in model.profile.unicode_forms:
            return cls(model.tree)
        words = model.vocabulary()
        tokens = model.find(words)
        scores = library.model_scores(model.handle(), tokens, apart=True)
        return cls(library.build_tree([unicodedata.normalize(form, word) for word in words], tokens, scores))

    @classmethod
    def of_entries(
        cls, entries: Sequence[Entry], model: LanguageModel | None, form: UnicodeForm, backwards: bool
    ) -> "Lexicon":
        tokens = np.full(len(entries), library.UNKNOWN, dtype=np.uint32)
        listed = -math.log10(len(entries))
        scores = np.full(len(entries), listed, dtype=np.float32)
        if model:
            own_form: UnicodeForm = "NFD" if model.profile.unicode_forms == ["NFD"] else "NFC"
            tokens = model.find([scan_order(unicodedata.normalize(own_form, word), backwards) for word, _ in entries])
            missing = tokens == library.UNKNOWN
            listed = min(max(math.log10(_LISTED_SHARE / max(missing.sum(), 1)), _LISTED_LOWEST), _LISTED_HIGHEST)
            scores = np.where(missing, listed, library.model_scores(model.handle(), tokens, apart=True))
        spellings = [scan_order(unicodedata.normalize(form, spelling), backwards) for _, spelling in entries]
        likeliest_last = (entries[index] for index in np.argsort(-scores, kind="stable")[::-1])
        printed = {spelling: word for word, spelling in likeliest_last}
        tree = library.build_tree(spellings, tokens, scores)
        return cls(tree, listed, {spelling: word for spelling, word in printed.items() if spelling != word})


def readable(entries: Sequence[Entry], path: Path, alphabet: Alphabet, form: UnicodeForm) -> list[Entry]:
    """Leave out, and count, the words with characters that the alphabet lacks."""
    own = set("".join(alphabet.labels)) - {alphabet.separator}
    kept = [entry for entry in entries if own.issuperset(unicodedata.normalize(form, entry.spelling))]
    if len(kept) < len(entries):
        lacking = set(unicodedata.normalize(form, " ".join(entry.spelling for entry in entries))) - own - {" "}
        named = describe_characters(sorted(lacking)[:8]) + (", ..." if len(lacking) > 8 else "")
        if not kept:
            raise HtrError(f"{path}: every word has characters that the model lacks: {named}. Check script and case.")
        skipped = len(entries) - len(kept)
        log.warning("%s: skipped %d of %d words, as the model lacks %s.", path, skipped, len(entries), named)
    return kept

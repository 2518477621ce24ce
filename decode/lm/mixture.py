"""All the language models of a search. native/search/plan.h gives each its share, and mixture.h does the mixing."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from htr.core.alphabet import Alphabet
from htr.core.bundled import DEFAULT
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.text import UnicodeForm
from htr.decode.lm import library
from htr.decode.lm.bundled import Bundled, load_bundled
from htr.decode.lm.files import check_shares_units, load_model
from htr.decode.lm.lexicon import Lexicon, readable
from htr.decode.lm.lexicon_files import Entry, read_lexicon
from htr.decode.lm.model import LanguageModel
from htr.decode.lm.tokens import Unit


@dataclass(frozen=True)
class Part:
    share: float
    model: LanguageModel | None  # None for a lexicon that no model scores
    lexicon: Lexicon | None = None  # None for a character model
    is_listed: bool = False  # its words are the user's list, and not the model's own


@dataclass(frozen=True)
class Mixture:
    """What scores the text of one language. The main part of each unit is first."""

    chars: tuple[Part, ...] = ()
    words: tuple[Part, ...] = ()
    knows: float = -1  # how much the user's models hold of a language that the bundled ones lack, 0 to 1; otherwise -1

    @property
    def printed(self) -> dict[str, str]:
        """The word for each spelling that is not itself one."""
        parts = reversed(self.words)
        return {spelling: word for part in parts if part.lexicon for spelling, word in part.lexicon.printed.items()}


@dataclass(frozen=True)
class LanguageModels:
    """With the defaults, none: those of greedy reading where the native library is missing."""

    form: UnicodeForm
    own: tuple[LanguageModel, ...] = ()  # the user's, the largest first
    bundled: Bundled | None = None
    entries: Sequence[Entry] = ()  # of the user's lexicon
    closed: bool = False
    backwards: bool = False  # search from the line's right end, as the language models read that way
    language: str | None = None  # the shortest code of the one that the user names
    key: str = "greedy"  # of the tuned settings: the kind of search, and the models' hashes
    shares: Mapping[str, Any] = field(default_factory=dict)  # by language

    @classmethod
    def load(
        cls,
        names: Sequence[str | os.PathLike[str]],
        lexicon: Path | None,
        closed: bool,
        alphabet: Alphabet,
        native: library.NativeAlphabet,
        form: UnicodeForm,
        language: str,
        engine: str,
    ) -> "LanguageModels":
        """Load the files `names`, and the bundled models if "default" is among them."""
        library.load()
        entries = read_lexicon(lexicon, alphabet) if lexicon else []
        words = [entry.word for entry in entries]
        loaded = [load_model(Path(name), alphabet.labels, words) for name in names if name != DEFAULT]
        request = {
            "own": [{"name": m.name, "hash": m.hash, "profile": vars(m.profile), "size": m.size} for m in loaded],
            "bundled": load_bundled().hash if DEFAULT in names else "",
            "has_lexicon": bool(entries),
            "language": str(language),
            "engine": engine,
        }
        plan = json.loads(
            library.call("htr_plan", native, library.Bytes.of_text(json.dumps(request, ensure_ascii=False)))
        )
        own = tuple(map({model.hash: model for model in loaded}.__getitem__, plan["own"]))
        bundled = load_bundled() if plan["bundled"] else None
        for model in [*own, *([bundled.general] if bundled else [])]:
            _check_fits(model, alphabet, form)
        if closed and not (entries or bundled or any(model.profile.unit == "word" for model in own)):
            raise HtrError("a closed vocabulary needs its words. Give a lexicon or a word model.")
        entries = readable(entries, lexicon, alphabet, form) if lexicon else []
        code = plan["language"] or None
        return cls(form, own, bundled, entries, closed, plan["backwards"], code, plan["key"], plan["shares"])

    def own_of(self, unit: Unit) -> list[LanguageModel]:
        return [model for model in self.own if model.profile.unit == unit]

    @property
    def mode(self) -> str:
        """The kind of search, which decides its default weights: a key of `weights.TUNABLE`."""
        return self.key.split()[0]

    def mixture(self, language: str | None) -> Mixture:
        """Mix the user's models with the bundled ones of `language`, or with the general one if there are none."""
        if not (shares := self.shares.get(language or "", self.shares.get(""))):
            return Mixture()
        models = {model.hash: model for model in self.own} | (self.bundled.models if self.bundled else {})
        chars = tuple(Part(share, models[name]) for share, name in shares["chars"])
        words = self._word_parts([(share, models[name]) for share, name in shares["words"]])
        return Mixture(chars, tuple(words), shares["knows"])

    def _word_parts(self, models: list[tuple[float, LanguageModel]]) -> list[Part]:
        def listed(share: float, model: LanguageModel | None, entries: Sequence[Entry]) -> Part:
            return Part(share, model, Lexicon.of_entries(entries, model, self.form, self.backwards), is_listed=True)

        if self.entries and not models:
            return [listed(1, None, self.entries)]
        if self.entries and self.closed:
            return [listed(share, model, self.entries) for share, model in models]
        parts = [Part(share, model, Lexicon.of_model(model, self.form)) for share, model in models]
        if self.entries and (added := Lexicon.of_additions(self.entries, models[0][1], self.form, self.backwards)):
            parts.append(Part(1, models[0][1] if added.printed else None, added, is_listed=True))
        return parts


def _check_fits(model: LanguageModel, alphabet: Alphabet, form: UnicodeForm) -> None:
    check_shares_units(model, alphabet)
    if model.profile.unit == "char" and form not in model.profile.unicode_forms:
        log.warning(
            "%s is not in %s as the alphabet is, so it helps less with accents. Build one: htr-lm --unicode-form %s",
            *(model.name, form, form),
        )

"""The language models and the lexicon of a search, fitted to its alphabet and its writing direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from htr.core.alphabet import Alphabet
from htr.core.console import log
from htr.core.text import Direction, UnicodeForm
from htr.decode.search.lexicon import Lexicon, readable
from htr.decode.search.lexicon_files import read_lexicon
from htr.decode.search.loading import FilePath, Models
from htr.decode.search.tokens import right_to_left_share


@dataclass(frozen=True)
class Knowledge:
    models: Models
    lexicon: Lexicon | None
    backwards: bool  # search from the line's right end, as the language models read that way

    @classmethod
    def load(
        cls,
        names: Sequence[FilePath],
        lexicon_path: Path | None,
        alphabet: Alphabet,
        direction: Direction,
        form: UnicodeForm,
    ) -> "Knowledge":
        entries = read_lexicon(lexicon_path, alphabet) if lexicon_path else []
        models = Models.load(names, alphabet, [entry.word for entry in entries])
        share = max((right_to_left_share(model.profile.characters) for model in models.all()), default=None)
        backwards = direction == "rtl" if share is None else share > (0.1 if direction == "rtl" else 0.5)
        if models.chars and form not in models.chars.profile.unicode_forms:
            log.warning(
                "%s is not in %s as the alphabet is, so it helps less with accents. Build one with --unicode-form %s.",
                *(models.chars.name, form, form),
            )
        lexicon = None
        if lexicon_path:
            lexicon = Lexicon.of_entries(readable(entries, lexicon_path, alphabet, form), models.words, form, backwards)
        elif models.words:
            lexicon = Lexicon.of_model(models.words, form)
        return cls(models, lexicon, backwards)

"""Chooses the language of a page from its greedy reading."""

import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.labels import plain_form
from htr.decode.lm import library
from htr.decode.lm.bundled import Bundled, fold_figures
from htr.decode.lm.model import LanguageModel
from htr.decode.lm.tokens import SPACE
from htr.decode.search.engine import LogProbs
from htr.decode.search.greedy import best_path
from htr.decode.search.options import AUTO

_CODE = re.compile(r"([a-z]{2,3})([-_][a-z0-9]{2,8})*")
_LONG_CODES = {"eng": "en", "fra": "fr", "fre": "fr", "deu": "de", "ger": "de"}
_LEAST_DOUBT, _MOST_DOUBT = 0.1, 0.6  # the chance that a word is a name or misread, which the general model explains
_PRIOR_LEAD = 1.0  # in natural logs: the bundled languages are likelier than others
_LEAD_PER_WORD = 0.15  # what a kindred language gets too


def language_code(language: str) -> str | None:
    """Return the shortest code of the language that a user names, or None for "auto"."""
    if language == AUTO:
        return None
    if not (match := _CODE.fullmatch(str(language).lower())):
        raise HtrError(f"the language is {language!r}. Give auto, or a code such as en, fr or de.")
    return _LONG_CODES.get(match[1], match[1])


class LanguageChooser:
    def __init__(self, bundled: Bundled, alphabet: Alphabet) -> None:
        self._bundled, self._alphabet = bundled, alphabet
        self._models = [bundled.general, *bundled.chars.values()]
        self._tokens = [_tokens(model, alphabet) for model in self._models]
        self._separator = alphabet.index.get(" ", -1)
        self._is_letter = np.array([label.isalpha() for label in alphabet.labels] + [False])

    def choose(self, lines: Sequence[LogProbs], *, always: bool = False) -> str | None:
        """Return the language that explains the lines best. Unless `always`, None if the general model does."""
        leads = self._leads(lines)
        best = max(leads, key=leads.__getitem__, default=next(iter(self._bundled.chars)))
        return best if always or leads.get(best, -math.inf) + _PRIOR_LEAD > 0 else None

    def _leads(self, lines: Sequence[LogProbs]) -> dict[str, float]:
        """Return how much likelier the words are in each language than in the general model, if there are any."""
        runs, peaks = [np.array([self._separator])], []
        for line in lines:
            found = best_path(line, self._alphabet)
            runs.append(np.append(found.labels, self._separator))
            peaks.append(np.append(np.maximum.reduceat(line.max(axis=1), found.starts) if len(found.labels) else [], 0))
        labels = np.concatenate(runs)
        if not self._is_letter[labels].any():
            return {}
        starts = np.flatnonzero(labels[:-1] == self._separator)
        has_letters = np.logical_or.reduceat(self._is_letter[labels[1:]], starts)

        def by_word(scores: NDArray[np.floating]) -> NDArray[np.float64]:
            return np.asarray(np.add.reduceat(scores, starts)[has_letters], np.float64)

        general, *own = (
            by_word(np.maximum(library.model_scores(model.handle(), tokens[labels], apart=False)[1:], -5))
            * math.log(10)
            for model, tokens in zip(self._models, self._tokens, strict=True)
        )
        # A foreign word that the network is sure of speaks against a language, but a doubtful one hardly does.
        doubt = np.clip(1 - np.exp(by_word(np.concatenate(peaks))), _LEAST_DOUBT, _MOST_DOUBT)
        leads = (np.logaddexp(np.log(doubt), np.log(1 - doubt) + scores - general) - _LEAD_PER_WORD for scores in own)
        return {language: float(lead.sum()) for language, lead in zip(self._bundled.chars, leads, strict=True)}


def _tokens(model: LanguageModel, alphabet: Alphabet) -> library.Tokens:
    """Return each label's token, and last the space's."""
    texts = [SPACE if label == alphabet.separator else fold_figures(label) for label in alphabet.labels] + [SPACE]
    own = model.find(texts)
    return np.where(own != library.UNKNOWN, own, model.find(list(map(plain_form, texts))))

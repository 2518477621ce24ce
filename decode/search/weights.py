"""How much each source of evidence counts. native/search/settings.cpp has each kind of search's defaults."""

import math
from dataclasses import asdict, dataclass

from htr.core.errors import HtrError

_MAX_WEIGHT = 1000


@dataclass(frozen=True, kw_only=True)
class Weights:
    """Scales multiply natural-log probabilities; bonuses and penalties are added to the score."""

    # In the order of htr_weights.
    word_lm: float = 0.0  # scale of the word model or lexicon
    char_lm: float = 0.0  # scale of the character model
    prior_scale: float = 0.0  # scale of the label priors that are divided out of the posteriors
    word_bonus: float = 0.0  # for each word
    char_bonus: float = 0.0  # for each character
    unknown_word: float = -4.0  # log probability that a word is outside the lexicon
    unknown_char: float = -2.5  # log probability of each of its characters, if no character model spells it
    hot_word: float = 1.2  # for each character of a hot word

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not isinstance(value, int | float) or not math.isfinite(value) or abs(value) > _MAX_WEIGHT:
                raise HtrError(f"the weight {name} is {value!r}. Give a number from -{_MAX_WEIGHT} to {_MAX_WEIGHT}.")


# The weights that change each mode's result, and so are worth tuning.
TUNABLE = {
    "greedy": (),
    "plain": ("char_bonus", "word_bonus", "prior_scale"),
    "char": ("char_lm", "char_bonus", "word_bonus", "prior_scale"),
    "word": ("word_lm", "char_bonus", "word_bonus", "unknown_word", "unknown_char", "prior_scale"),
    "combined": ("char_lm", "word_lm", "char_bonus", "word_bonus", "unknown_word", "prior_scale"),
    "pyctcdecode": ("word_lm", "word_bonus", "unknown_word", "prior_scale"),
}

"""The chance that a place holds the query. `benchmarks/finding.py --fit` makes the weights."""

import math
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from htr.core.lines import Origin

_KNOWN = {"person": 1.0, "aligned": 0.995}
_MOST_FOR_A_MODEL = 0.99
_RIGHT_FORM = {None: 1.0, True: 0.88, False: 0.12}  # the chance, by `has_same_form`
_LEAST_CONFIDENCE = 0.15  # below it lie scraps that are no writing, which spell any query cheaply
_MOST_ALIKE = 12  # or a large collection would hide a name that is always misread
# Of a logistic regression on `Evidence.features`, by whether the transcription has the query there.
WEIGHTS = {
    True: (2.63, 0.34, 0.54, -1.68),
    False: (1.97, -0.36, 0.78, -2.53, -2.96, -1.55, -0.74, -0.47, -1.58),
}


@dataclass(frozen=True)
class Evidence:
    origin: Origin
    is_read: bool  # the text has the query at this place
    cost: float  # of the query's best path above the likeliest one, in natural logs
    query: str  # spelled
    confidence: float  # of the least sure word of the text
    text: str  # at this place, spelled as the query is
    is_split: bool  # over lines
    alike: int = 1  # the query's places with this same text. What is often read so is a word of its own
    has_same_form: bool | None = None  # the text's case and accents are the query's; None if they do not count

    def features(self) -> tuple[float, ...]:
        sure = min(max(self.confidence, _LEAST_CONFIDENCE), 0.99)
        letters = len(self.query)
        shared = 1, math.log(sure / (1 - sure)), math.log(min(letters, 14)), self.cost / letters
        if self.is_read:
            return shared
        edits, surplus = Levenshtein.distance(self.query, self.text), abs(len(self.text) - letters)
        is_kindred = self.query in self.text or self.text in self.query  # as a plural is
        unlike = min(edits / letters, 1), min(surplus / letters, 1), is_kindred
        return *shared, *unlike, self.is_split, math.log(min(self.alike, _MOST_ALIKE))

    def chance(self) -> float:
        if self.origin != "model":
            return _KNOWN[self.origin] * (self.is_read and self.has_same_form is not False)
        odds = sum(weight * value for weight, value in zip(WEIGHTS[self.is_read], self.features(), strict=True))
        return _MOST_FOR_A_MODEL * _RIGHT_FORM[self.has_same_form] / (1 + math.exp(-odds))

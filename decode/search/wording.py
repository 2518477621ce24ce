"""From a candidate's labels, in display order, to text and words in logical order."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from htr.core.alphabet import Alphabet
from htr.core.text import Direction, normalize, reorder
from htr.decode.lm.tokens import split_marks
from htr.decode.search.confidence import Calibration, Evidence, Held
from htr.decode.search.engine import NO_FIT, Candidate, LogProbs
from htr.decode.search.hypotheses import Character, Hypothesis, Word


@dataclass(frozen=True)
class Wording:
    alphabet: Alphabet
    direction: Direction
    printed: Mapping[str, str]  # the lexicon's word for each spelling that is not itself one

    def label_texts(self, candidate: Candidate) -> list[str]:
        labels, separator = self.alphabet.labels, self.alphabet.separator
        return [" " if labels[number] == separator else labels[number] for number in candidate.labels.tolist()]

    def text(self, candidate: Candidate) -> str:
        return self._print(self._logical("".join(self.label_texts(candidate))))

    def evidence(self, candidate: Candidate, log_probs: LogProbs) -> Evidence:
        return Evidence.of(candidate, log_probs, self.alphabet.index.get(" ", -1), self.label_texts(candidate))

    def hypothesis(
        self, candidate: Candidate, log_probs: LogProbs, calibration: Calibration, held: Held = None
    ) -> Hypothesis:
        if candidate.score == NO_FIT:
            return Hypothesis("", candidate.score, 0.0, ())
        if not len(candidate.labels):
            return Hypothesis("", candidate.score, min(float(np.exp(log_probs[:, -1].sum())), 1.0), ())
        evidence, texts = self.evidence(candidate, log_probs), self.label_texts(candidate)
        by_word, by_label = calibration.confidences(evidence, held)
        characters = tuple(map(Character, texts, by_label.tolist(), candidate.starts.tolist(), candidate.ends.tolist()))
        words = []
        for first, last, sure in zip(evidence.firsts.tolist(), evidence.lasts.tolist(), by_word.tolist(), strict=True):
            own = characters[first : last + 1]
            words.append(Word(self._logical("".join(texts[first : last + 1])), sure, own[0].start, own[-1].end, own))
        text = self._logical("".join(texts))
        words = _in_order_of(text.split(), words[::-1] if self.direction == "rtl" else words)
        if self.printed:
            words = [replace(word, text=self._print(word.text)) for word in words]
        return Hypothesis(self._print(text), candidate.score, float(by_label.mean()), tuple(words))

    def _logical(self, text: str) -> str:
        return normalize(reorder(text, self.direction))

    def _print(self, text: str) -> str:
        if not self.printed:
            return text
        return " ".join(
            self.printed.get(word) or "".join(self.printed.get(token, token) for token in split_marks(word))
            for word in text.split()
        )


def _in_order_of(texts: list[str], words: list[Word]) -> list[Word]:
    """Put `words` in the order of `texts`, which differs where a line mixes directions."""
    if texts == [word.text for word in words] or len(texts) != len(words):
        return words
    # Marks move and mirror with their neighbours, so a word is recognised by its letters.
    waiting: dict[str, deque[Word]] = defaultdict(deque)
    for word in words:
        waiting[_letters(word.text)].append(word)
    matches = [waiting[_letters(text)].popleft() if waiting[_letters(text)] else None for text in texts]
    unmatched = (word for queue in waiting.values() for word in queue)
    return [replace(word or next(unmatched), text=text) for word, text in zip(matches, texts, strict=True)]


def _letters(text: str) -> str:
    return "".join(sorted(filter(str.isalnum, text)))

"""From a candidate's labels, in display order, to text and words in logical order."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, replace

from htr.core.alphabet import Alphabet
from htr.core.text import Direction, normalize, reorder
from htr.decode.lm import library
from htr.decode.lm.tokens import split_marks
from htr.decode.search.confidence import Held, spans, uncalibrated_spans
from htr.decode.search.engine import NO_FIT, Candidate, LogProbs
from htr.decode.search.hypotheses import Character, Hypothesis, Word
from htr.decode.search.settings import Settings


@dataclass(frozen=True)
class Wording:
    alphabet: Alphabet
    native: library.NativeAlphabet
    direction: Direction
    printed: Mapping[str, str]  # the lexicon's word for each spelling that is not itself one

    def label_texts(self, candidate: Candidate) -> list[str]:
        labels, separator = self.alphabet.labels, self.alphabet.separator
        return [" " if labels[number] == separator else labels[number] for number in candidate.labels.tolist()]

    def text(self, candidate: Candidate) -> str:
        return self._print(self._logical("".join(self.label_texts(candidate))))

    def hypothesis(
        self, candidate: Candidate, log_probs: LogProbs, settings: Settings, held: Held = None
    ) -> Hypothesis:
        if candidate.score == NO_FIT:
            return Hypothesis("", candidate.score, 0.0, ())
        if library.is_available():
            confidence, labels, word_spans = spans(self.native, candidate, log_probs, settings, held)
        else:
            confidence, labels, word_spans = uncalibrated_spans(candidate, log_probs, self.alphabet.index.get(" ", -1))
        texts, rows = self.label_texts(candidate), candidate.rows
        sure, lefts = [label[0] for label in labels], [label[1] for label in labels]
        characters = tuple(map(Character, texts, sure, rows["start"].tolist(), rows["end"].tolist()))
        words = []
        for chance, _, right, first, count in word_spans:
            part = slice(first, first + count)
            own, text = characters[part], self._logical("".join(texts[part]))
            words.append(Word(text, chance, own[0].start, own[-1].end, own, (*lefts[part], right)))
        text = self._logical("".join(texts))
        words = _in_order_of(text.split(), words[::-1] if self.direction == "rtl" else words)
        if self.printed:
            words = [replace(word, text=self._print(word.text)) for word in words]
        return Hypothesis(self._print(text), candidate.score, confidence, tuple(words))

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

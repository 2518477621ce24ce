"""Finds the cheapest way through a page's lines and its transcript together, and keeps the lines that are sure.

Each line carries on where the last one ended, starts elsewhere at a price, or is not in the transcript at all.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.decode.folding import is_hyphen, letters_of
from htr.decode.transcripts.fitting import Costs, Ink, Numbers, Symbols, cost_of, fit
from htr.decode.transcripts.typed import ILLEGIBLE, Transcript

MAX_CHARACTERS = 200_000
MAX_LINES_TIMES_CHARACTERS = 20_000_000

# Costs, in natural logs.
_JUMPS = (14.0, 5.0)  # for the whole page; then for the lines and words that are left
_SKIP, _SKIP_A_CHARACTER = 4.0, 0.5  # a short way forward, past words whose line was not found
_NOT_TYPED, _NOT_TYPED_A_LETTER = 2.0, 2.0
_REWARD_A_CHARACTER = 1.0  # or a badly read word at a line's end would be cheaper left out
_OFF_ROW = 4.0  # for ending or jumping where a transcript that follows the lines has no break
_SPLIT_WORD, _SPLIT_AT_HYPHEN, _SPLIT_AT_MARK = 7.0, 0.0, 1.0
# By how many of a line's sides a neighbour vouches for: the most that it costs for each character, and the least
# likeness that it needs itself. Likeness is the characters read as typed, less the others: a few fit by chance.
_SURE, _LEAST_LIKENESS = (1.6, 2.4, 3.2), (2, 1, -np.inf)
_VOUCHING = 3  # the likeness of the lines that lead up to it, or on from it, without a break
_LONGEST_HOLE = 4  # letters in a row that only the ink has, or only the text
_LEAST_SHARE = 0.3  # of the page's or the transcript's letters, on sure lines


@dataclass(frozen=True)
class Placement:
    texts: list[str | None]  # for each line; None where it is not sure
    words_left: int  # of the transcript, on no line


@dataclass(frozen=True)
class _Stretch:
    start: int
    stop: int  # after the space that follows it, unless it ends inside a word


def place_transcript(
    lines: Sequence[NDArray[np.float32]],
    alphabet: Alphabet,
    typed: str,
    backwards: bool = False,
    by_column: Sequence[int] = (),
) -> Placement:
    """Share out `typed` among the posteriors of a page's lines, which run `backwards` in a right-to-left script.

    `by_column` is another order of the lines, in which they may have been typed.
    """
    if len(typed) > MAX_CHARACTERS or len(typed) * len(lines) > MAX_LINES_TIMES_CHARACTERS:
        raise HtrError(
            f"its {len(typed):,} characters are too many to place on {len(lines):,} lines. "
            "Give each page its own text, or put form feeds between the pages."
        )
    symbols = Symbols(alphabet)
    page = _Page([symbols.ink(line[::-1] if backwards else line) for line in lines], Transcript.parse(typed), symbols)
    orders = list(filter(None, dict.fromkeys([tuple(range(len(lines))), tuple(by_column)])))
    for order in orders:
        page.place(order, _JUMPS[0])
    if page.share() < _LEAST_SHARE:
        raise HtrError(
            f"only {page.share():.0%} of it fits what is written there. It may be the transcript of another page; "
            "if not, the model cannot read this hand well enough."
        )
    for order in orders:
        page.place(order, _JUMPS[1])
    return Placement(page.texts, page.words_left())


class _Page:
    def __init__(self, inks: list[Ink], transcript: Transcript, symbols: Symbols) -> None:
        self._inks, self._transcript, self._symbols = inks, transcript, symbols
        self.texts: list[str | None] = [None] * len(inks)
        self._stretches: dict[int, _Stretch] = {}
        text = transcript.text
        self._used = np.zeros(len(text), bool)
        self._spelling = symbols.of(text)
        self._spaces = np.flatnonzero([char == " " for char in text])
        self._word_starts = np.append(0, self._spaces + 1)
        self._inside_words = [match.start() for match in re.finditer(r"(?<=[^\W\d]{2})(?=[^\W\d]{2})", text)]
        self._off_row = np.full(len(text) + 1, _OFF_ROW * (2 * len(transcript.row_ends) > len(inks)))
        self._off_row[[0, *(end + 1 for end in transcript.row_ends)]] = 0
        self._is_certain = np.ones(len(text), bool)
        for part in transcript.optional:
            self._is_certain[part.start : part.stop] = False
        self._after_marks = [match.start() for match in re.finditer(r"(?<=\w[-–—/'’])(?=\w)", text)]

    def share(self) -> float:
        written = sum(ink.letters for ink in self._inks)
        placed = sum(ink.letters for ink, text in zip(self._inks, self.texts, strict=True) if text)
        return min(placed / max(min(written, sum(map(str.isalnum, self._transcript.text))), 1), 1)

    def words_left(self) -> int:
        return int((self._is_certain & ~self._used)[self._spaces - 1].sum())

    def place(self, order: Sequence[int], jump: float) -> None:
        """Give text that is still free to the lines that have none. The best fits go first."""
        found = self._best_path(order, jump)
        known = found | self._stretches
        starts, stops = {one.start for one in known.values()}, {one.stop for one in known.values()}
        wordings = {number: self._wording(self._inks[number], stretch) for number, stretch in found.items()}
        texts = {number: self.texts[number] or wordings[number][0] for number in known}
        likeness = {number: _likeness(self._inks[number].reading, text) for number, text in texts.items()}
        sides = _sides_vouched_for([number for number in order if number in known], known, likeness)
        rated = []
        for number, stretch in found.items():
            ink, (text, cost) = self._inks[number], wordings[number]
            is_split = stretch.stop in self._inside_words
            is_whole = (stretch.start in stops or stretch.start not in self._inside_words) and (
                stretch.stop in starts or ink.hyphen or not is_split
            )
            rate = cost / (max(len(text), len(ink.reading)) + 1)
            is_sure = rate <= _SURE[sides[number]] and likeness[number] >= _LEAST_LIKENESS[sides[number]]
            if text and is_whole and is_sure and ILLEGIBLE not in text and not _has_hole(ink.reading, text):
                rated.append((rate, number, text + ink.hyphen * (is_split and not is_hyphen(text[-1]))))
        for _, number, text in sorted(rated):
            if not (taken := self._used[found[number].start : found[number].stop]).any():
                taken[:] = True
                self.texts[number], self._stretches[number] = text, found[number]

    def _best_path(self, order: Sequence[int], jump: float) -> dict[int, _Stretch]:
        places = np.arange(len(self._used) + 1)
        used_before = np.append(0, self._used.cumsum())
        rewards = _REWARD_A_CHARACTER * np.append(0, self._is_certain.cumsum())
        costs = np.where(places == 0, 0, np.inf)  # of the lines so far, by the place where the last one stopped
        steps: list[tuple[int, Numbers, Numbers]] = []
        for number in order:
            ink, (before, came_from) = self._inks[number], self._moves(costs, jump)
            if stretch := self._stretches.get(number):
                costs = np.where(places == stretch.stop, 0, np.inf)
                steps.append((number, np.full_like(places, -1), np.full_like(places, came_from[stretch.start])))
                continue
            before[:-1][self._used] = np.inf
            after, starts = fit(ink, self._spelling, before + rewards, self._transcript.optional)
            placed, starts = self._endings(ink, after - rewards, starts)
            placed[(starts >= places) | (used_before > used_before[starts])] = np.inf
            passed = costs + _NOT_TYPED + _NOT_TYPED_A_LETTER * ink.letters
            is_placed, costs = placed < passed, np.minimum(placed, passed)
            steps.append((number, np.where(is_placed, starts, -1), np.where(is_placed, came_from[starts], places)))
        stop, found = int((costs + np.minimum(_SKIP_A_CHARACTER * places[::-1], _SKIP)).argmin()), {}
        for number, starts, earlier in reversed(steps):
            if starts[stop] >= 0:
                found[number] = _Stretch(int(starts[stop]), stop)
            stop = int(earlier[stop])
        return found

    def _moves(self, costs: Costs, jump: float) -> tuple[Costs, Numbers]:
        """Return the cost of starting a line at each place, and where the line before it then stopped."""
        places = np.arange(len(costs))
        here = costs + 1j * places
        slope = _SKIP_A_CHARACTER * places
        moved = np.minimum(np.minimum.accumulate(here - slope) + slope + _SKIP, here.min() + jump)
        here[np.isinf(costs)] = moved[np.isinf(costs)] + complex(np.inf)  # a placed line may start even there
        here[self._word_starts] = np.minimum(here, moved + self._off_row)[self._word_starts]
        for part in self._transcript.optional:
            here[part.stop] = np.minimum(here[part.stop], here[part.start])
        return here.real.copy(), here.imag.astype(np.intp)

    def _endings(self, ink: Ink, costs: Costs, starts: Numbers) -> tuple[Costs, Numbers]:
        """Add what it costs to end a line at each place, and move the ends of words past their space."""
        prices = np.full(len(costs), np.inf)
        prices[self._inside_words] = _SPLIT_AT_HYPHEN if ink.hyphen else _SPLIT_WORD
        prices[self._after_marks] = _SPLIT_AT_MARK
        prices[self._spaces + 1] = 0
        last = np.arange(len(costs))
        last[self._spaces + 1] = self._spaces
        return costs[last] + prices + self._off_row, starts[last]

    def _wording(self, ink: Ink, stretch: _Stretch) -> tuple[str, float]:
        """Return the text of a stretch without the bracketed parts that the line does not show, and its cost."""

        def without(dropped: set[int]) -> tuple[float, str, set[int]]:
            kept = (place for place in range(stretch.start, stretch.stop) if place not in dropped)
            text = " ".join("".join(self._transcript.text[place] for place in kept).split())
            return cost_of(ink, self._symbols.of(text)), text, dropped

        best = without(set())
        for part in self._transcript.optional:
            if part.start < stretch.stop and stretch.start < part.stop:
                best = min(best, without(best[2] | set(part)), key=lambda wording: wording[0])
        return best[1], best[0]


def _likeness(reading: str, text: str) -> int:
    read, typed = (letters_of(side) or side.replace(" ", "") for side in (reading, text))
    return max(len(read), len(typed)) - 2 * Levenshtein.distance(read, typed)


def _sides_vouched_for(order: Sequence[int], stretches: dict[int, _Stretch], likeness: dict[int, int]) -> Counter[int]:
    """Count each line's neighbours on the page whose text meets its own. That some line's does proves nothing."""
    sides: Counter[int] = Counter()
    for step in (1, -1):
        run = 0
        for neighbour, number in pairwise(order[::step]):
            first, second = (stretches[neighbour], stretches[number])[::step]
            run = max(run, 0) + likeness[neighbour] if first.stop == second.start else 0
            sides[number] += run >= _VOUCHING
    return sides


def _has_hole(reading: str, text: str) -> bool:
    """Tell whether one has a word that the other lacks, such as one that is struck out or stands between lines."""
    surplus = 0
    for block in Levenshtein.opcodes(letters_of(reading), letters_of(text)):
        size = block.src_end - block.src_start
        surplus = 0 if block.tag == "equal" and size > 1 else surplus + size - (block.dest_end - block.dest_start)
        if abs(surplus) > _LONGEST_HOLE:
            return True
    return False

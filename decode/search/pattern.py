"""From a regular expression to the automaton over labels that native/search/pattern.h walks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from re import _compiler, _parser  # type: ignore[attr-defined]  # so that a pattern means what it does to `re`
from typing import Any

import numpy as np

from htr.core.alphabet import Alphabet, describe_characters
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.text import Direction, UnicodeForm

MAX_LENGTH = 500_000
_MAX_STEPS = 2_000_000  # about four for each character of a list
_MANY_LETTERS = 20  # capitals do not count: they spell codes
_END = 0  # the node at which a match ends
_ONE_CHARACTER = {"LITERAL", "NOT_LITERAL", "ANY", "IN"}
_UNSUPPORTED = {
    "AT": r"\b, or ^ or $ in its middle",
    "ASSERT": "a lookahead or lookbehind",
    "ASSERT_NOT": "a lookahead or lookbehind",
    "FAILURE": "a lookahead or lookbehind",
    "GROUPREF": "a backreference",
    "GROUPREF_EXISTS": "a condition",
    "ATOMIC_GROUP": "an atomic group",
    "POSSESSIVE_REPEAT": "a possessive repeat",
}
_COMPOSED = range(0xC0, 0x2000)  # the letters with accents that an NFD alphabet spells in parts

Moves = dict[int, int]  # the place that each label leads to


@dataclass(frozen=True)
class Pattern:
    table: bytes  # as `htr_query.pattern`
    frees_letters: bool  # somewhere most letters may stand, so a language model has something to add


@lru_cache(maxsize=16)
def compile_pattern(
    pattern: str, alphabet: Alphabet, form: UnicodeForm, direction: Direction, backwards: bool
) -> Pattern:
    """Compile a pattern in logical order. `backwards` says that the search starts at the right of the line."""
    try:
        parsed = _parse(pattern)
        graph = _Graph(parsed, alphabet, form, reverse=False)
        if _runs_leftwards(graph.labels, alphabet, direction) != backwards:
            graph = _Graph(parsed, alphabet, form, reverse=True)
    except RecursionError:
        raise HtrError("the pattern has too many groups within groups. Simplify it.") from None
    moves, ends = graph.determinised(alphabet.index.get(" ", -1))
    distances = _distances(moves, ends)
    lacking = describe_characters(sorted(graph.lacking)[:8])
    if 0 not in distances:
        cause = f"the model lacks {lacking}" if lacking else "a line has single spaces, and none at its ends"
        raise HtrError(f"no text that the model can write matches the pattern: {cause}.")
    if lacking:
        log.warning("Parts of the pattern cannot be read, as the model lacks %s.", lacking)
    return Pattern(_table(moves, distances), graph.frees_letters)


def _parse(pattern: str) -> Any:
    if len(pattern) > MAX_LENGTH:
        raise HtrError(f"the pattern has {len(pattern)} characters, above the limit of {MAX_LENGTH}. Shorten it.")
    if re.search(r"\[:[a-z]+:\]", pattern):
        raise HtrError(r"the pattern has a class such as [:digit:], which is not supported. Write \d, \w or [a-z].")
    try:
        return _parser.parse(unicodedata.normalize("NFC", pattern))
    except (re.error, OverflowError, ValueError) as error:
        raise HtrError(f"the pattern is not a regular expression: {error}.") from None


class _Graph:
    """A nondeterministic automaton, built from its end. A node reads one of its labels, or with None nothing."""

    def __init__(self, parsed: Any, alphabet: Alphabet, form: UnicodeForm, reverse: bool) -> None:
        self._parsed, self._reverse, self._steps = parsed, reverse, 0
        self._nodes: list[tuple[list[int] | None, list[int]]] = [([], [])]
        self._classes: dict[tuple[str, int], list[list[int]]] = {}
        characters = {char for char in alphabet.index if len(char) == 1} - ({alphabet.separator} - {" "})
        forms = {char: unicodedata.normalize(form, char) for char in chain(characters, map(chr, _COMPOSED))}
        self._spellings = {char: alphabet.encode(own) for char, own in forms.items() if characters.issuperset(own)}
        self.lacking: set[str] = set()
        self.frees_letters = False
        self._start = self._sequence(parsed, _END, parsed.state.flags, True, True)
        self.labels = {label for labels, _ in self._nodes for label in labels or ()}

    def determinised(self, separator: int) -> tuple[list[Moves], list[int]]:
        """Return each place's moves, and the places that end a match. As in a reading, spaces stand only singly."""
        places = [(self._reach([self._start]), True)]
        numbers = {places[0]: 0}
        moves: list[Moves] = []
        for nodes, after_space in places:
            targets: dict[int, list[int]] = defaultdict(list)
            for labels, following in map(self._nodes.__getitem__, nodes):
                self._spend(len(labels or ()))
                for label in labels or ():
                    targets[label] += following
            if after_space:
                targets.pop(separator, None)
            moves.append({})
            for label in sorted(targets):
                place = self._reach(targets[label]), label == separator
                moves[-1][label] = numbers.setdefault(place, len(places))
                if len(numbers) > len(places):
                    places.append(place)
        return moves, [n for n, (nodes, after_space) in enumerate(places) if _END in nodes and not (n and after_space)]

    def _reach(self, nodes: list[int]) -> tuple[int, ...]:
        seen, reading = set(), []
        while nodes:
            if (node := nodes.pop()) not in seen:
                seen.add(node)
                labels, following = self._nodes[node]
                nodes.extend(following) if labels is None else reading.append(node)
        self._spend(len(seen))
        return tuple(sorted(reading))

    def _sequence(self, items: Any, then: int, flags: int, at_start: bool, at_end: bool) -> int:
        """Return the node from which `items` lead to `then`. They may be known to lie at the pattern's ends."""
        self._spend(1)
        numbered = list(enumerate(items.data))
        for number, item in numbered if self._reverse else numbered[::-1]:
            then = self._item(item, then, flags, at_start and number == 0, at_end and number == len(numbered) - 1)
        return then

    def _item(self, item: tuple[Any, Any], then: int, flags: int, at_start: bool, at_end: bool) -> int:
        kind, value = item[0].name, item[1]
        if kind in _ONE_CHARACTER:
            return self._character(self._matching(item, flags), then)
        if kind == "BRANCH":
            return self._add(None, [self._sequence(branch, then, flags, at_start, at_end) for branch in value[1]])
        if kind == "SUBPATTERN":
            _, added, removed, items = value
            return self._sequence(items, then, (flags | added) & ~removed, at_start, at_end)
        if kind in ("MAX_REPEAT", "MIN_REPEAT"):
            is_once = value[1] == 1  # as in (^a$)?
            return self._repeat(value, then, flags, at_start and is_once, at_end and is_once)
        if kind == "AT" and ((at_start and "BEGINNING" in value.name) or (at_end and "END" in value.name)):
            return then
        raise HtrError(f"the pattern has {_UNSUPPORTED.get(kind, kind)}, which is not supported. Write it without.")

    def _repeat(self, repeat: tuple[int, int, Any], then: int, flags: int, at_start: bool, at_end: bool) -> int:
        least, most, items = repeat
        node = then
        if most == _parser.MAXREPEAT:
            node = self._add(None, [then])
            self._nodes[node][1].append(self._sequence(items, node, flags, False, False))
        else:
            for _ in range(most - least):
                node = self._add(None, [then, self._sequence(items, node, flags, at_start, at_end)])
        for _ in range(least):
            node = self._sequence(items, node, flags, at_start, at_end)
        return node

    def _matching(self, item: tuple[Any, Any], flags: int) -> list[list[int]]:
        """Return the spellings of the characters that one letter, class or dot stands for."""
        key = (repr(item) if isinstance(item[1], list) else f"{item[0].name}{item[1]}", flags)
        if key not in self._classes:
            self._spend(len(self._spellings))
            matches = _compiler.compile(_parser.SubPattern(_parser.State(), [item]), flags).match
            characters = list(filter(matches, self._spellings))
            self._classes[key] = [self._spellings[char] for char in characters]
            self.frees_letters |= sum(char.isalpha() and not char.isupper() for char in characters) >= _MANY_LETTERS
            self._note_lacking(item[1] if item[0].name == "IN" else [item], characters)
        return self._classes[key]

    def _note_lacking(self, members: list[tuple[Any, Any]], matched: list[str]) -> None:
        """Note the characters that a letter or class names in vain. `matched` are those that it stands for."""
        if members[0][0].name == "NEGATE":
            return
        folded = set(map(str.casefold, matched))
        for kind, value in members:
            if kind.name == "LITERAL" and chr(value).casefold() not in folded:
                self.lacking.add(chr(value))
            elif kind.name == "RANGE" and not matched:
                self.lacking.update(map(chr, value))

    def _character(self, spellings: list[list[int]], then: int) -> int:
        self._spend(len(spellings))
        starts = [self._add([labels[0] for labels in spellings if len(labels) == 1], [then])]
        for labels in spellings:
            if len(labels) > 1:
                node = then
                for label in labels if self._reverse else labels[::-1]:
                    node = self._add([label], [node])
                starts.append(node)
        return self._add(None, starts) if len(starts) > 1 else starts[0]

    def _add(self, labels: list[int] | None, following: list[int]) -> int:
        self._spend(1)
        self._nodes.append((labels, following))
        return len(self._nodes) - 1

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MAX_STEPS:
            raise HtrError(
                "the pattern is too large. Shorten its lists, lower its counts, or narrow what . stands for."
            )


def _runs_leftwards(labels: Iterable[int], alphabet: Alphabet, direction: Direction) -> bool:
    """Tell whether the pattern's texts lie on the page from right to left. They must all run one way."""
    kinds = {unicodedata.bidirectional(alphabet.labels[label]) for label in labels}
    if not kinds & {"R", "AL"} and (direction == "ltr" or kinds <= {"L", "EN", "AN", "CS", "ES"}):
        return False
    if kinds & {"L", "EN", "AN"}:
        raise HtrError(
            "the pattern mixes writing directions, which is not supported. Keep it to right-to-left letters, or to one "
            "number or Latin word."
        )
    return True


def _distances(moves: list[Moves], ends: list[int]) -> dict[int, int]:
    """Return the fewest labels that lead from a place to a match, for those that have one."""
    sources: list[list[int]] = [[] for _ in moves]
    for place, own in enumerate(moves):
        for target in own.values():
            sources[target].append(place)
    distances, queue = dict.fromkeys(ends, 0), list(ends)
    for place in queue:
        for source in sources[place]:
            if source not in distances:
                distances[source] = distances[place] + 1
                queue.append(source)
    return distances


def _table(moves: list[Moves], distances: dict[int, int]) -> bytes:
    live = {place: {label: to for label, to in moves[place].items() if to in distances} for place in sorted(distances)}
    offsets = dict(zip(live, accumulate((2 + 2 * len(own) for own in live.values()), initial=0), strict=False))
    rows = ((distances[place], len(own), *own, *map(offsets.get, own.values())) for place, own in live.items())
    return np.fromiter(chain.from_iterable(rows), np.uint32).tobytes()

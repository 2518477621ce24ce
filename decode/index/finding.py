"""Searching an index: a scan of all frames for the places that could spell a query, then the chance of each."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from htr.core.errors import HtrError
from htr.core.lines import Origin
from htr.core.text import normalize
from htr.decode.folding import fold, is_hyphen
from htr.decode.index import frames
from htr.decode.index.chance import Evidence
from htr.decode.index.database import Database
from htr.decode.index.records import StoredLine
from htr.decode.lm.tokens import scan_order

MAX_QUERY_LENGTH = 200
_MOST_COST, _MOST_COST_A_LETTER, _LETTERS_THAT_COUNT = 2.0, 2.2, 16  # natural logs
_PLACE = np.dtype([("cost", "u4"), ("is_models", "?"), ("page", "i8"), ("start", "i8"), ("end", "i8")])


class QueryError(HtrError):
    """The query is at fault, and not the index."""


@dataclass(frozen=True)
class Query:
    spelling: str  # without spaces at its ends
    is_prefix: bool
    exactly: str | None = None  # as typed, if its case and accents count

    @classmethod
    def parse(cls, text: str, backwards: bool, exact: bool = False) -> "Query":
        if len(text) > MAX_QUERY_LENGTH:
            raise QueryError(
                f"a query of {len(text):,} characters is over the limit of {MAX_QUERY_LENGTH}. Shorten it."
            )
        typed = normalize(text)
        spelling = " ".join(frames.spelled(" ".join(scan_order(word, backwards) for word in typed.split())).split())
        if not spelling:
            raise QueryError(f"the query {text!r} has no letters or digits, and only those are indexed.")
        if "*" in typed.rstrip("*"):
            raise QueryError(f"the query {text!r} has a * before its end. Only the end of a query can be left open.")
        return cls(spelling, typed.endswith("*"), typed if exact else None)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches it in spelled text, where a newline stands for a hyphen at a line's end."""
        words = ("\n?".join(map(re.escape, word)) for word in self.spelling.split())
        return re.compile(r"(?<!\S)" + r"\s+".join(words) + ("" if self.is_prefix else r"(?!\S)"))


@dataclass(frozen=True)
class Part:
    """The words of one line that a place covers."""

    line: StoredLine
    numbers: list[int]

    @property
    def text(self) -> str:
        words = self.line.text.split()
        return " ".join(words[number] for number in self.numbers if number < len(words))

    @property
    def box(self) -> tuple[int, int, int, int]:
        lefts, tops, rights, bottoms = self.line.words["box"][self.numbers].T.tolist()
        return min(lefts), min(tops), max(rights), max(bottoms)


@dataclass(frozen=True)
class Candidate:
    page: int
    parts: list[Part]
    evidence: Evidence

    @property
    def origin(self) -> Origin:
        return self.evidence.origin


def candidates(database: Database, query: Query, most: int | None) -> list[Candidate]:
    """Return the `most` places that spell a query at the least cost."""
    found = []
    for cost, _, page, start, end in _places(database, query, most).tolist():
        # The last symbol of a whole word is the space after it.
        end -= not query.is_prefix
        lines = database.lines(page, start, end)
        if parts := [part for line in lines if (part := _part(line, start, end, is_only=len(lines) == 1)).numbers]:
            found.append(Candidate(page, parts, _evidence(query, cost * frames.COST_UNIT, parts, database.backwards)))
    texts = Counter(one.evidence.text for one in found)
    return [replace(one, evidence=replace(one.evidence, alike=texts[one.evidence.text])) for one in found]


def _places(database: Database, query: Query, most: int | None) -> NDArray[Any]:
    limit = _MOST_COST + _MOST_COST_A_LETTER * min(len(query.spelling), _LETTERS_THAT_COUNT)
    found = [np.zeros(0, _PLACE)]
    for batch in database.frames():
        pages, corrected, entries = zip(*batch, strict=True)
        spots = frames.spot(b"".join(entries), f" {query.spelling}{' ' * (not query.is_prefix)}", limit)
        firsts = np.cumsum([0, *map(len, entries)]) // 2
        own = np.searchsorted(firsts, spots["start"], side="right") - 1
        columns = spots["cost"], ~np.array(corrected, bool)[own], np.array(pages)[own]
        places = np.empty(len(spots), _PLACE)
        places["cost"], places["is_models"], places["page"] = columns
        places["start"], places["end"] = spots["start"] - firsts[own], spots["end"] - firsts[own]
        found.append(places)
        if most and len(places) >= most:
            limit = min(limit, (np.sort(places["cost"])[most - 1] + 0.5) * frames.COST_UNIT)
    places = np.concatenate(found)
    return places[np.lexsort((places["is_models"], places["cost"]))[:most]]


def _part(line: StoredLine, start: int, end: int, is_only: bool) -> Part:
    spans = zip(line.words["first"].tolist(), line.words["last"].tolist(), strict=True)
    gaps = [max(line.first + first - end, start - line.first - last, 0) for first, last in spans]
    nearest = min(gaps, default=0) if is_only else 0
    return Part(line, [number for number, gap in enumerate(gaps) if gap == nearest])


def _evidence(query: Query, cost: float, parts: Sequence[Part], backwards: bool) -> Evidence:
    read = "".join(
        frames.spelled(" ".join(scan_order(word, backwards) for word in part.text.split())).strip()
        + ("\n" if is_hyphen(part.text[-1:]) else " ")
        for part in parts
    )
    plain = " ".join(read.replace("\n", "").split())
    origins = {part.line.origin for part in parts}
    return Evidence(
        origin="model" if "model" in origins else "aligned" if "aligned" in origins else "person",
        is_read=bool(query.pattern.search(read)),
        cost=cost,
        query=query.spelling,
        confidence=min(int(part.line.words["confidence"][part.numbers].min()) for part in parts) / 255,
        text=plain[: len(query.spelling)] if query.is_prefix else plain,
        is_split=len(parts) > 1,
        has_same_form=_has_same_form(query.exactly, " ".join(part.text for part in parts)) if query.exactly else None,
    )


def _has_same_form(typed: str, read: str) -> bool:
    """Tell whether the letters that two texts share also have the same case and accents."""
    wanted, found = ([char for char in text if frames.spelled(char) != " "] for text in (typed, read))
    blocks = Levenshtein.opcodes(list(map(fold, wanted)), list(map(fold, found)))
    shared = (block for block in blocks if block.tag == "equal")
    return all(wanted[one.src_start : one.src_end] == found[one.dest_start : one.dest_end] for one in shared)

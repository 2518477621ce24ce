"""An index of a collection's posteriors, in which words are found even where the transcription has them wrong."""

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from htr.core.console import log
from htr.core.errors import HtrError
from htr.decode.index import database, places
from htr.decode.index.finding import Candidate, Query, candidates
from htr.decode.index.hits import Hit
from htr.decode.index.records import StoredPage

if TYPE_CHECKING:
    from htr.decode.opening import LineOrPage
    from htr.decode.recognizer import Recognizer

__all__ = ["Hit", "Index"]

MIN_SCORE = 0.01
_FEWEST_WEIGHED, _WEIGHED_FOR_A_HIT = 500, 5


class Index:
    """The index file at a path. It is open only during a call. Bad input raises `HtrError`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def add(
        self,
        source: str | os.PathLike[str],
        recognizer: "Recognizer | None" = None,
        *,
        layout: "LineOrPage" = "auto",
        align: bool = False,
    ) -> list[str]:
        """Read the pages at a path into the index, which is made if need be. Return what could not be read."""
        from htr.core.datasets import read_inputs
        from htr.decode.index.adding import IndexWriter
        from htr.decode.recognizer import ReadOptions, Recognizer

        recognizer, inputs, problems = recognizer or Recognizer(), [Path(source)], []
        options = ReadOptions(layout, align=align, keep_posteriors=True)
        with IndexWriter(self.path, recognizer, inputs) as writer:
            for page in writer.adding(recognizer.read_items(read_inputs(inputs), options, group=True)):
                if page.id == str(inputs[0]):
                    page.raise_if_unread()
                for message in (*page.problems, *page.notices):
                    log.warning("%s", message)
                problems += page.problems
        return problems

    def find(
        self, query: str, *, limit: int | None = None, min_score: float = MIN_SCORE, exact: bool = False
    ) -> list[Hit]:
        """Return the hits of a word or phrase, best first. A `*` at its end stands for any ending.

        With `exact`, case and accents count.
        """
        if (limit is not None and limit < 1) or not 0 <= min_score <= 1:
            raise HtrError(f"limit is {limit} and min_score {min_score}. Give 1 or more, and a chance from 0 to 1.")
        with database.opened(self.path) as index:
            # The frames know no case, so the places with the right one may be any of the cheapest.
            most = max(_FEWEST_WEIGHED, _WEIGHED_FOR_A_HIT * limit) if limit and not exact else None
            parsed = Query.parse(query, index.backwards, exact)
            scored = [(one.evidence.chance(), one) for one in candidates(index, parsed, most)]
            kept = sorted((pair for pair in scored if pair[0] and pair[0] >= min_score), key=lambda pair: -pair[0])
            page = cache(index.page)
            return [self._hit(query, score, one, page(one.page)) for score, one in kept[:limit]]

    def _hit(self, query: str, score: float, found: Candidate, page: StoredPage) -> Hit:
        first, *later = found.parts
        return Hit(
            query=query,
            id=page.name + first.line.name,
            score=round(score, 4),
            text=first.line.text,
            box=first.box,
            page=page.name,
            read_as=" ".join(part.text for part in found.parts),
            origin=found.evidence.origin,
            continued=tuple((page.name + part.line.name, part.box) for part in later),
            image=places.path_of(page.image, self.path.parent) if page.image else None,
            frame=page.frame,
            size=(page.width, page.height),
        )

"""The record of one page, which every door gives and every format writes."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from PIL import Image

from htr.core.errors import HtrError
from htr.core.lines import Line, Pixels
from htr.core.pages import Page
from htr.core.posteriors import LinePosteriors
from htr.decode.finder import FoundPage
from htr.decode.opening import Item, item_id
from htr.decode.readings import Reading, placed_on_page


@dataclass(frozen=True, repr=False)
class PageReading:
    """What was read on a page, or on the image of a single line. It holds no pixels, and pickles."""

    item: Item
    outcomes: tuple[Reading | HtrError, ...]  # for each line, in the pixels of its own cut image
    notices: tuple[str, ...] = ()  # what is worth knowing but is no failure, such as ink left unread
    page: Page | None = None  # where the lines lie; None for a single line
    found: FoundPage | None = None  # what the finder saw; it has no regions if a file gave the lines
    origin: Literal["model", "aligned"] = "model"
    posteriors: tuple[LinePosteriors, ...] = ()  # only if asked for
    unchecked: frozenset[str] = frozenset()  # the ids of aligned lines whose text is still a model's
    pixels: Mapping[str, Pixels] = field(default_factory=dict)  # by the line's id, only if asked for

    def __repr__(self) -> str:
        return f"<PageReading {self.id!r}: {len(self.readings)} lines, {len(self.problems)} problems>"

    @property
    def id(self) -> str:
        return item_id(self.item)

    @property
    def readings(self) -> list[Reading]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Reading)]

    @cached_property
    def lines(self) -> list[Reading]:
        """The lines that were read, in reading order and in the input's pixels."""
        if self.page is None:
            return self.readings
        places = {line.id: line for line in self.page.lines}
        return [placed_on_page(line, places[line.id]) for line in self.readings]

    @property
    def problems(self) -> list[str]:
        """Why the page, or lines of it, could not be read."""
        return list(dict.fromkeys(str(outcome) for outcome in self.outcomes if isinstance(outcome, HtrError)))

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.readings)

    @property
    def language(self) -> str | None:
        """The language in which most lines were read."""
        counts = Counter(line.language for line in self.readings if line.language)
        return max(counts, key=counts.__getitem__, default=None)

    @property
    def is_unread(self) -> bool:
        return bool(self.problems) and not self.readings

    def raise_if_unread(self) -> "PageReading":
        if self.is_unread:
            raise HtrError(self.problems[0])
        return self

    def image(self) -> Image.Image:
        """Load the image that the positions refer to."""
        source = self.page or self.item
        image = source.load() if isinstance(source, Page | Line) else None
        if not isinstance(image, Image.Image):
            raise HtrError(f"{self.id}: it comes with no image file, which this format needs. Use jsonl.")
        return image

    def save(self, path: str | os.PathLike[str], format: str, *, page_version: int = 2019, force: bool = False) -> None:
        """Write the page in one of `htr-decode`'s formats. Only `force` replaces a file that may be someone's work."""
        from htr.decode.formats import output_format

        output_format(format, page_version).save(self, Path(path), force)

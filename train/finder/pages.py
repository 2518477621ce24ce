"""The pages that a finder learns from, reduced once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from htr.core.console import log
from htr.core.datasets import read_inputs
from htr.core.errors import HtrError
from htr.core.pages import Page
from htr.core.pages.outlines import with_baseline
from htr.core.polarity import dark_on_light
from htr.train.finder.marks import Array, Mark, usual_thickness
from htr.train.text.store import Bytes, PixelStore

KEPT_THICKNESS = 30  # of the usual line, in pixels


@dataclass(frozen=True)
class MarkedPage:
    id: str
    load: Callable[[], Bytes]  # grey, as (1, height, width)
    marks: list[Mark]
    thickness: float  # of its usual line
    image_path: Path | None = None

    @classmethod
    def reduced(cls, page: Page, store: PixelStore) -> "MarkedPage":
        marks = [Mark.of(with_baseline(line.outline, page.size)) for line in page.lines if line.outline]
        if not marks:
            raise HtrError(f"{page.name}: no line is marked in it. Mark its lines, or remove it.")
        image, thickness = page.load().convert("L"), usual_thickness(marks)
        if thickness > 1.1 * KEPT_THICKNESS:
            scale = KEPT_THICKNESS / thickness
            size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
            image = image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
            marks, thickness = [mark.moved(scale * np.eye(2), np.zeros(2)) for mark in marks], KEPT_THICKNESS
        grey = np.asarray(dark_on_light(image)[0])
        return cls(page.name, store.add(grey[None]), marks, thickness, page.image_path)

    @cached_property
    def middles(self) -> Array:
        return np.array([(mark.baseline.min(0) + mark.baseline.max(0)) / 2 for mark in self.marks])

    @cached_property
    def reaches(self) -> Array:
        """Half the width and height of a box around each line."""
        return np.array([np.ptp(mark.baseline, axis=0) / 2 + mark.thickness for mark in self.marks])


def read_pages(paths: Sequence[Path], store: PixelStore) -> tuple[list[MarkedPage], int]:
    """Return the pages of ALTO and PAGE files, and the number that could not be used. Those are named."""
    pages, problems, unmarked = [], [], []
    for item in read_inputs(paths):
        if isinstance(item, Page):
            try:
                pages.append(MarkedPage.reduced(item, store))
            except HtrError as error:
                problems.append(str(error))
        elif item.problem:
            problems.append(item.problem)
        else:
            unmarked.append(item.id)
    if not pages:
        named = ", ".join(map(str, paths))
        raise HtrError(problems[0] if problems else f"{named}: a finder learns from ALTO or PAGE, and none is there.")
    for problem in problems:
        log.warning("%s", problem)
    if unmarked:
        log.warning("Left out %d images that have no ALTO or PAGE, such as %s.", len(unmarked), unmarked[0])
    return pages, len(problems)

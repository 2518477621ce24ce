"""Reads a page of the folder, or lines on it. Nothing here writes."""

import math
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PIL import Image

from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.pages import Page
from htr.core.pages.cutting import Frame
from htr.core.pages.editing import WrittenLine, edited, whole_pixels, written_lines
from htr.core.pages.geometry import Outline, Point
from htr.core.pages.outlines import with_baseline
from htr.core.polarity import dark_on_light
from htr.decode.formats.layouts import as_page
from htr.decode.lm import library
from htr.decode.opening import LineGroup
from htr.decode.page_reading import PageReading
from htr.decode.recognizer import ReadOptions
from htr.serve.workbench.folder import Folder
from htr.serve.workbench.lines import NBEST, from_reading, holds
from htr.serve.workbench.scans import Scan
from htr.serve.workers import Job


def _options(job: Job) -> ReadOptions:
    can_search = library.is_available() and not job.recognizer.transcriber.options.greedy
    return ReadOptions("auto", NBEST if can_search else None, keep_posteriors=True)


@contextmanager
def pixels(job: Job, folder: Folder, scan: Scan, page: Page, *, is_page: bool) -> Iterator[Image.Image]:
    """Yield the page's image when it is this job's turn, and free it after."""
    with job.turn(math.prod(page.size), is_page=is_page):
        image = job.compute(partial(scan.load, folder, page.size, job.workers.limits.pixels))
        try:
            yield image
        finally:
            image.close()


def first_reading(job: Job, folder: Folder, scan: Scan, image: Image.Image) -> tuple[bytes, PageReading]:
    """Return the ALTO file for a bare image. A transcript beside it is a person's text, and is put on its lines."""
    item = Line(scan.name, lambda: image, may_be_page=True, file=scan.image, frame=scan.frame)
    record, notices = None, tuple[str, ...]()
    if scan.transcript:
        folder.inside(scan.transcript)
        (record,) = job.read([item], replace(_options(job), align=True))
        notices = tuple(record.problems)
    if record is None or not record.readings:
        (record,) = job.read([item], _options(job))
    page, readings = as_page(record)
    lines = [
        from_reading(line, readings[line.id], record.origin) if line.id in readings else unread
        for line, unread in zip(page.lines, written_lines(page), strict=True)
        if line.outline
    ]
    return edited(page, lines), replace(record, notices=(*notices, *record.notices, *record.problems))


def read_lines(job: Job, page: Page, image: Image.Image) -> tuple[dict[str, WrittenLine], PageReading]:
    """Read a page's lines just as they lie. Return the readings by the lines' ids in its file."""
    page = page.with_image(image)
    (record,) = job.read([LineGroup(page.name, page.lines)], _options(job))
    record = replace(record, item=page, page=page)
    placed = {reading.id: reading for reading in record.lines}
    return {line.element_id: from_reading(line, placed[line.id]) for line in page.lines if line.id in placed}, record


def read_outlines(job: Job, name: str, image: Image.Image, outlines: Sequence[Outline]) -> list[WrittenLine]:
    """Return a line with an id of its own for each outline."""
    page = Page.from_regions(name, image.size, lambda: image, [outlines])
    readings, record = read_lines(job, page, image)
    if record.problems:
        raise HtrError(record.problems[0])
    return [replace(line, id=f"line_{uuid.uuid4().hex[:10]}") for line in readings.values()]


def find_outlines(job: Job, image: Image.Image, turn: int, kept: Sequence[WrittenLine]) -> list[Outline]:
    """Find the lines that lie on none of those `kept`, with the page turned anticlockwise by `turn` degrees."""
    recognizer = job.recognizer
    found = job.compute(lambda: recognizer.finder.find(dark_on_light(image, recognizer.invert)[0], 1, turn))
    frames = [Frame.around(line.outline) for line in kept if line.outline.polygon]
    free = (outline for outline in found.lines if not any(holds(frame, _middle(outline)) for frame in frames))
    return [whole_pixels(with_baseline(outline, image.size)) for outline in free]


def _middle(outline: Outline) -> Point:
    frame = Frame.around(outline)
    return frame.to_page((frame.size[0] / 2, frame.size[1] / 2))

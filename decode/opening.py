"""From an input to the lines to read. This is where an image is taken for one line or for a page."""

import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from PIL import Image

from htr.core.datasets.image_files import find_transcript
from htr.core.lines import Line
from htr.core.pages import Page
from htr.core.polarity import dark_on_light
from htr.core.posteriors import LinePosteriors, PosteriorFile
from htr.decode.finder import FoundPage, LineFinder

if TYPE_CHECKING:
    from htr.decode.transcripts.pages import PageTranscript


@dataclass(frozen=True)
class LineGroup:
    """Lines of one page that come without it, and are searched together as they would be on it."""

    id: str
    lines: tuple[Line, ...] = ()
    posteriors: tuple[LinePosteriors, ...] = ()  # of lines that need no network


Item = Line | Page | LineGroup
LineOrPage = Literal["auto", "line", "page"]


@dataclass(frozen=True)
class Opened:
    item: Item
    lines: tuple[Line, ...]  # to read; one that is broken raises when it is loaded
    page: Page | None = None
    found: FoundPage | None = None
    notices: tuple[str, ...] = ()
    light_ink: bool | None = None  # None leaves it to each line
    _pixels: Image.Image | None = field(default=None, repr=False)  # keeps them decoded while the lines are read
    transcript: "PageTranscript | None" = None  # to share out among the lines


class _SharedImage:
    """Loads an image, unless someone still holds it. A page's record thus keeps no pixels."""

    def __init__(self, load: Callable[[], Any], image: Image.Image | None = None) -> None:
        self._load, self._held = load, image and weakref.ref(image)

    def __call__(self) -> Image.Image:
        image = (self._held and self._held()) or self._load()
        self._held = weakref.ref(image)
        return image

    def __reduce__(self) -> tuple[Any, ...]:
        return _SharedImage, (self._load,)


def item_id(item: Item) -> str:
    return item.name if isinstance(item, Page) else item.id


def item_files(item: Item) -> list[Path]:
    """Return the files that an item is read from, as far as it tells."""
    if isinstance(item, Page):
        return [Path(item.name), *filter(None, [item.image_path, transcript_file(item)])]
    return [item.file or Path(item.id), *filter(None, [transcript_file(item)])] if isinstance(item, Line) else []


def transcript_file(item: Item) -> Path | None:
    """Return the transcript beside a bare image, or beside a page whose lines have no text of a person's."""
    if isinstance(item, Page) and not any(line.text and line.origin != "model" for line in item.lines):
        return item.image_path and find_transcript(item.image_path)
    if isinstance(item, Line) and item.may_be_page and item.text is None:
        return item.file and find_transcript(item.file)
    return None


def saved_pages(file: PosteriorFile) -> Iterator[LineGroup]:
    """Yield the lines of a posterior file, with those of each page together."""
    from htr.decode.scoring.ids import page_of

    # A line that is an image of its own stays alone, though its id may be listed again.
    for _, members in groupby(file, lambda line: page if (page := page_of(line.id)) != line.id else object()):
        lines = tuple(members)
        yield LineGroup(page_of(lines[0].id), posteriors=lines)


def open_item(item: Item, layout: LineOrPage, finder: LineFinder, invert: bool, threads: int) -> Opened:
    if isinstance(item, Page) and item.format and layout != "line":
        return _open_marked(item, finder, invert, threads)
    if not isinstance(item, Line):
        return Opened(item, item.lines, item if isinstance(item, Page) else None, light_ink=invert or None)
    if layout == "line" or item.ready or (layout == "auto" and not item.may_be_page):
        return Opened(item, (item,), light_ink=invert or None)
    image = item.load()
    assert isinstance(image, Image.Image)
    load, (positive, is_light) = _SharedImage(item.load, image), dark_on_light(image, invert)
    found = (finder.find if layout == "page" else finder.find_if_page)(positive, threads)
    if found is None:
        return Opened(item, (replace(item, load=load),), None, None, (), is_light, image)
    regions = [region.lines for region in found.regions]
    page = Page.from_regions(item.id, image.size, load, regions, item.image_file, item.frame)
    return Opened(item, page.lines, page, found, _notices(item.id, found), is_light, image)


def _open_marked(item: Page, finder: LineFinder, invert: bool, threads: int) -> Opened:
    """Put the lines of an ALTO or PAGE file upright, and look for writing that it leaves out."""
    given = [line.outline for line in item.lines if line.outline]
    upright, found = finder.check(dark_on_light(item.load(), invert)[0], given, threads)
    page = item.with_outlines(dict(zip(given, upright, strict=True)))
    return Opened(item, page.lines, page, found, _notices(item.name, found) if found.unread else (), invert or None)


def _notices(name: str, found: FoundPage) -> tuple[str, ...]:
    if found.unread:
        places = ", ".join(f"({left}, {top}) to ({right}, {bottom})" for left, top, right, bottom in found.unread[:3])
        more = f" and in {len(found.unread) - 3} more places" * (len(found.unread) > 3)
        return (f"{name}: ink that looks like writing was left unread, at {places}{more}.",)
    return () if found.regions else (f"{name}: the page is blank: no lines of writing were found.",)

"""Finds the image that an ALTO or PAGE file describes, and fits the file's coordinates to it."""

import math
import os
import threading
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote
from weakref import WeakValueDictionary

from PIL import Image

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.images import ImageSource, find_image, image_resolution, image_size, load_image
from htr.core.pages.geometry import Point
from htr.core.pages.layout import Layout

_IMAGE_FOLDERS = (".", "..", "images", "../images", "../img")


@dataclass
class _Decoded:
    image: Image.Image | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


# Each thread holds on to its last page, and threads that cut lines from the same page decode it once.
_held = threading.local()
_pages: WeakValueDictionary[tuple[object, ...], _Decoded] = WeakValueDictionary()
_pages_lock = threading.Lock()


@dataclass(frozen=True)
class PageImage:
    """A file that is decoded when a line is first cut from it, or an image in memory."""

    source: Path | Image.Image
    size: tuple[int, int]
    upright: bool = True

    @classmethod
    def described_by(cls, layout: Layout, source: ImageSource) -> "PageImage":
        size, stored_size = image_size(source), image_size(source, upright=False)
        # Some tools ignore EXIF orientation. The page's shape tells whether this file's did.
        upright = layout.size is None or _distortion(layout.size, size) <= _distortion(layout.size, stored_size)
        kept = Path(source) if isinstance(source, str | os.PathLike) else load_image(source, upright=upright)
        return cls(kept, size if upright else stored_size, upright)

    def load(self) -> Image.Image:
        if isinstance(self.source, Image.Image):
            return self.source
        try:
            status = self.source.stat()
        except OSError:
            return load_image(self.source)  # which names the cause
        key = self.source, self.upright, status.st_ino, status.st_mtime_ns, status.st_size
        with _pages_lock:
            _held.page = page = _pages.setdefault(key, _Decoded())
        with page.lock:
            page.image = page.image or load_image(self.source, upright=self.upright)
            return page.image


def page_stem(xml: Path) -> str:
    return xml.stem.removesuffix(".alto").removesuffix(".page")


def locate_image(xml: Path, layout: Layout) -> Path:
    """Look for the stated name, then for the XML file's own, in the places where exports put their images."""
    stated = PureWindowsPath(layout.image_name)  # which splits at both kinds of slash
    for name in (layout.image_name, stated.name, unquote(stated.name), stated.stem, page_stem(xml)):
        for folder in _IMAGE_FOLDERS:
            if name and (found := find_image(xml.parent / folder, name)):
                return found
    wanted = stated.name or f"{page_stem(xml)}.jpg"
    raise HtrError(f"{xml}: its image is missing (tried {xml.parent / wanted}). Put it beside the file.")


def pixels_per_unit(layout: Layout, image: PageImage, source: ImageSource, name: str) -> Point:
    if layout.size:
        if _distortion(layout.size, image.size) > 0.1:
            shapes = (*layout.size, *image.size)
            log.warning("%s: its page is %g x %g but the image is %d x %d. Is it the right image?", name, *shapes)
        return image.size[0] / layout.size[0], image.size[1] / layout.size[1]
    if layout.units_per_inch is None:
        return 1.0, 1.0
    if dpi := image_resolution(source):
        return dpi[0] / layout.units_per_inch, dpi[1] / layout.units_per_inch
    raise HtrError(f"{name}: it is not in pixels, and the image states no resolution. Give <Page> a WIDTH and HEIGHT.")


def _distortion(stated: Point, actual: Point) -> float:
    return abs(math.log(stated[0] / actual[0]) - math.log(stated[1] / actual[1]))

"""The image of a page, and how an ALTO or PAGE file's coordinates fit it."""

import math
import os
import threading
from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

from PIL import Image

from htr.core.documents import load_page, page_size
from htr.core.errors import HtrError
from htr.core.images import ImageSource, image_resolution, load_image
from htr.core.pages.geometry import Point
from htr.core.pages.layout import Layout

_MAX_DISTORTION = 0.1  # the log of the ratio between two shapes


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
    frame: int | None = None

    @classmethod
    def described_by(cls, layout: Layout, source: ImageSource, frame: int | None = None) -> "PageImage":
        size, stored_size = page_size(source, frame), page_size(source, frame, upright=False)
        # Some tools ignore EXIF orientation. The page's shape tells whether this file's did.
        upright = layout.size is None or _distortion(layout.size, size) <= _distortion(layout.size, stored_size)
        kept = Path(source) if isinstance(source, str | os.PathLike) else load_image(source, upright=upright)
        return cls(kept, size if upright else stored_size, upright, frame)

    def misfit(self, layout: Layout) -> int:
        """Return 0 if the image has the stated size, 1 for a scaled copy, 2 for nearly its shape, and else 3."""
        if layout.size is None or max(abs(a - b) for a, b in zip(layout.size, self.size, strict=True)) <= 1:
            return 0
        distortion = _distortion(layout.size, self.size)
        return 1 if distortion <= 2 / min(*layout.size, *self.size) else 2 if distortion <= _MAX_DISTORTION else 3

    def load(self) -> Image.Image:
        if isinstance(self.source, Image.Image):
            return self.source
        try:
            status = self.source.stat()
        except OSError:
            return load_image(self.source)  # which names the cause
        key = self.source, self.frame, self.upright, status.st_ino, status.st_mtime_ns, status.st_size
        with _pages_lock:
            _held.page = page = _pages.setdefault(key, _Decoded())
        with page.lock:
            page.image = page.image or load_page(self.source, self.frame, upright=self.upright)
            return page.image


def pixels_per_unit(layout: Layout, image: PageImage, source: ImageSource, name: str) -> Point:
    if layout.size:
        if image.misfit(layout) == 3:
            raise HtrError(
                f"{name}: its page is {layout.size[0]:g} x {layout.size[1]:g}, but "
                f"{source if isinstance(source, Path) else 'the image'} is {image.size[0]} x {image.size[1]}. "
                "Give the image that the lines were drawn on."
            )
        return image.size[0] / layout.size[0], image.size[1] / layout.size[1]
    if layout.units_per_inch is None:
        return 1.0, 1.0
    if dpi := image_resolution(source, page=image.frame):
        return dpi[0] / layout.units_per_inch, dpi[1] / layout.units_per_inch
    raise HtrError(f"{name}: it is not in pixels, and the image states no resolution. Give <Page> a WIDTH and HEIGHT.")


def _distortion(stated: Point, actual: Point) -> float:
    return abs(math.log(stated[0] / actual[0]) - math.log(stated[1] / actual[1]))

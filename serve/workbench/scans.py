"""One page's image, and the file that holds its lines."""

import io
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PIL import Image

from htr.core.documents import load_page, page_size
from htr.core.images import ImageTooLargeError, orientation_of
from htr.core.pages import Page
from htr.decode.previews import load_again
from htr.serve.workbench.folder import Folder

_SHOWN_AS_THEY_ARE = {"JPEG": "image/jpeg", "PNG": "image/png", "WEBP": "image/webp"}


@dataclass(frozen=True)
class Scan:
    id: str
    name: str  # the way from the folder, and `#n` for a page of a PDF or TIFF
    image: Path
    frame: int | None
    xml: Path  # which need not be there yet
    problem: str | None = None  # if the listing already shows that it cannot be read
    spare: tuple[Path, ...] = ()  # other XML files of this page, which are not used
    transcript: Path | None = None

    @property
    def stems(self) -> list[str]:
        return stems_of(self.image, self.frame)

    def page(self, folder: Folder, content: bytes | None) -> Page:
        """Return the page that `content` describes, or one with no lines. No pixels are decoded."""
        image = folder.inside(self.image)
        if content is not None:
            return Page.from_xml(content, image, self.name, frame=self.frame)
        load = partial(load_page, image, self.frame)
        return Page.from_regions(self.name, page_size(image, self.frame), load, [], image, self.frame)

    def load(self, folder: Folder, size: tuple[int, int], max_pixels: int) -> Image.Image:
        """Return the image that a page of `size` lies on."""
        if size[0] * size[1] > max_pixels:
            raise ImageTooLargeError(
                f"{self.name}: it has over {max_pixels:,} pixels. Scale it down, or raise --max-megapixels."
            )
        return load_again(folder.inside(self.image), self.frame, size)

    def media_type(self, folder: Folder) -> str | None:
        """Return the file's type if a browser shows it just as we read it."""
        try:
            with Image.open(folder.inside(self.image), formats=list(_SHOWN_AS_THEY_ARE)) as image:
                is_plain = image.mode in ("L", "RGB") and "transparency" not in image.info
                is_turned = bool({"exif", "xmp"} & image.info.keys()) and orientation_of(image) != 1
                return _SHOWN_AS_THEY_ARE.get(image.format or "") if is_plain and not is_turned else None
        except (OSError, Image.DecompressionBombError):
            return None


def stems_of(image: Path, frame: int | None) -> list[str]:
    """Return the name for a page's files, and one for where `a.jpg` and `a.png` lie side by side."""
    return [stem + ("" if frame is None else f"-{frame + 1}") for stem in (image.stem, image.name)]


def as_jpeg(image: Image.Image, longest_side: int) -> bytes:
    """Shrinks `image` itself."""
    image.thumbnail((longest_side, longest_side))
    image.save(file := io.BytesIO(), "JPEG", quality=88)
    return file.getvalue()

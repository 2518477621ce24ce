"""Any image as 8-bit grey or RGB, upright, with transparency turned into white paper."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from htr.core import tiff
from htr.core.console import log, require_extra
from htr.core.errors import HtrError
from htr.core.jpeg import checked_pixels

ImageSource: TypeAlias = "str | os.PathLike[str] | bytes | Image.Image | NDArray[Any]"

_ENCODED = (bytes, bytearray, memoryview, str, os.PathLike)

MAX_IMAGE_PIXELS = 150_000_000  # an A2 sheet at 600 dpi has 139 million

_SUFFIXES_BY_FORMAT = {  # EPS is left out on purpose: Pillow would run it through Ghostscript
    "PNG": ".png",
    "JPEG": ".jpg .jpeg .jpe .jfif",
    "BMP": ".bmp",
    "GIF": ".gif",
    "PPM": ".pbm .pgm .ppm .pnm",
    "TIFF": ".tif .tiff",
    "WEBP": ".webp",
    "JPEG2000": ".jp2 .j2k .jpf .jpx .j2c .jpc",
    "HEIF": ".heic .heif .hif",
}
_UNREADABLE_SUFFIXES = ".avif .jxl"  # still images, so that a folder of them is reported, not passed over
IMAGE_SUFFIXES = tuple(" ".join([*_SUFFIXES_BY_FORMAT.values(), _UNREADABLE_SUFFIXES]).split())

_HEIF_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")
_OTHER_FORMATS = {b"%PDF": "PDF", b"ftypavi": "AVIF", b"JXL ": "JPEG XL", b"AT&TFORM": "DjVu", b"8BPS": "Photoshop"}
_QUARTER_TURNS = (5, 6, 7, 8)  # of EXIF's orientations
_INTEGER_WHITES = (2**8 - 1, 2**12 - 1, 2**16 - 1, 2**24 - 1, 2**31 - 1, 2**32 - 1)


class ImageTooLargeError(HtrError):
    """The image has more pixels than the limit."""


def is_image_name(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


def load_image(
    source: ImageSource,
    *,
    page: int | None = None,
    name: str | None = None,
    max_pixels: int = MAX_IMAGE_PIXELS,
    upright: bool = True,
) -> Image.Image:
    """Return `source` as an "L" or "RGB" image. Arrays are (height, width) or (height, width, 1 to 4 channels).

    `page` picks a page of a TIFF, from 0. `name` stands for the source in errors.
    `upright` applies the orientation that the file states.
    """
    name = name or _describe(source)
    if page is None and count_pages(source, name) > 1:
        log.warning("%s has several pages and only the first is read here. Save the others as files.", name)
    with _opened(source, name, page or 0) as image:
        if image.width * image.height > max_pixels:
            raise _too_large(name, max_pixels)
        if not image.width or not image.height:
            raise HtrError(f"{name}: the image has no pixels ({image.width} x {image.height}). Check how it was cut.")
        result = None
        if isinstance(source, _ENCODED) and image.format in ("JPEG", "MPO"):
            content = Path(source).read_bytes() if isinstance(source, str | os.PathLike) else bytes(source)
            result = checked_pixels(content, image.mode)
        if result is None:
            image.load()
            result = _to_8_bits(image)
        result.info = {}  # or a second load would turn it again
        if upright:
            result.getexif()[ExifTags.Base.Orientation] = orientation_of(image)
            ImageOps.exif_transpose(result, in_place=True)
        return result


def image_size(source: ImageSource, *, page: int | None = None, upright: bool = True) -> tuple[int, int]:
    """Return the width and height, as a rule without decoding the pixels."""
    with _opened(source, _describe(source), page or 0) as image:
        if image.format == "TIFF":  # Pillow always turns these, but counts only their own tag in the size
            may_turn = ExifTags.Base.Orientation not in getattr(image, "tag_v2", {})
        else:  # it would decode a PNG to look for late EXIF data, which cameras do not write
            may_turn = upright and ("exif" in image.info or "xmp" in image.info)
        return (image.height, image.width) if may_turn and orientation_of(image) in _QUARTER_TURNS else image.size


def image_resolution(source: ImageSource, *, page: int | None = None) -> tuple[float, float] | None:
    """Return the dots per inch that the file states, across and down the upright image."""
    with _opened(source, _describe(source), page or 0) as image:
        across, down = map(float, image.info.get("dpi", (0, 0)))
        if not min(across, down) > 1:
            return None
        return (down, across) if across != down and orientation_of(image) in _QUARTER_TURNS else (across, down)


def count_pages(source: ImageSource, name: str | None = None) -> int:
    """Return the number of pages of a TIFF, without its thumbnails; any other image has one."""
    if not isinstance(source, _ENCODED):
        return 1
    with _explained(name or _describe(source)):
        return tiff.count_pages(_file_or_bytes(source))


def _describe(source: object) -> str:
    return str(source) if isinstance(source, str | os.PathLike) else "the image"


def _too_large(name: str, limit: int) -> HtrError:
    return ImageTooLargeError(f"{name}: it has more than the limit of {limit:,} pixels. Scale it down.")


def _file_or_bytes(source: Any) -> Path | bytes:
    return Path(source) if isinstance(source, str | os.PathLike) else bytes(source)


@contextmanager
def _opened(source: ImageSource, name: str, page: int) -> Iterator[Image.Image]:
    with _explained(name):
        if isinstance(source, Image.Image):
            yield source
        elif isinstance(source, np.ndarray):
            yield _from_array(source, name)
        elif isinstance(source, _ENCODED):
            # Given a path, Pillow maps an uncompressed file into memory, and scrambles it if it has to be turned.
            with (
                tiff.open_at_page(_file_or_bytes(source), page, name) as file,
                Image.open(file, formats=_formats_to_try(file.peek(16)[:16], name)) as image,
            ):
                yield image
        else:
            raise HtrError(f"expected a path, bytes, a PIL image or a numpy array, got {type(source).__name__}")


def _formats_to_try(start: bytes, name: str) -> list[str]:
    if other := next((format for magic, format in _OTHER_FORMATS.items() if start.find(magic) in (0, 4)), None):
        raise HtrError(f"{name}: this is {other}, which is not read as an image. Save it as PNG, JPEG or TIFF.")
    if not start[4:].startswith(_HEIF_BRANDS):
        return [format for format in _SUFFIXES_BY_FORMAT if format != "HEIF"]
    try:
        require_extra("heic", "pillow_heif")
    except HtrError as error:
        raise HtrError(f"{name}: it is a HEIC image; {error}") from None
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return ["HEIF"]


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn whatever goes wrong in the block into one message."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module=r"PIL\.")
            yield
    except (HtrError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise _too_large(name, MAX_IMAGE_PIXELS) from error
    except UnidentifiedImageError as error:
        raise HtrError(
            f"{name}: this is empty, damaged or not in a known image format. Save it as PNG, JPEG or TIFF."
        ) from error
    except Exception as error:  # Pillow's decoders raise many kinds on a damaged file
        if isinstance(error, OSError) and error.filename:
            raise HtrError(f"{name}: cannot be read ({error.strerror}). Check the path.") from error
        raise HtrError(f"{name}: the image is damaged or cut short ({error}). Copy or scan it again.") from error


def orientation_of(image: Image.Image) -> int:
    """Return what the EXIF data says, or else the XMP data."""
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # damaged EXIF data does not spoil the pixels
        return 1


def _from_array(array: NDArray[Any], name: str) -> Image.Image:
    if array.ndim == 3 and array.shape[0] in (1, 3, 4) and array.shape[2] > 4:
        array = array.transpose(1, 2, 0)  # channels first, as torch has them
    if (
        array.dtype.kind not in "buif"
        or array.ndim not in (2, 3)
        or not array.size
        or np.atleast_3d(array).shape[2] > 4
    ):
        raise HtrError(
            f"{name}: expected numbers shaped (height, width) or (height, width, 1 to 4 channels), "
            f"got {array.dtype} shaped {array.shape}"
        )
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[:, :, 0]
    return Image.fromarray(np.ascontiguousarray(_scale_to_bytes(array)))


def _scale_to_bytes(values: NDArray[Any]) -> NDArray[np.uint8]:
    """Scale by the smallest usual range that holds the values: files do not say how many of their bits they use."""
    if values.dtype == np.uint8:
        return values
    levels = values.astype(np.float32)
    finite = np.isfinite(levels)
    low, high = float(levels.min(initial=0, where=finite)), float(levels.max(initial=0, where=finite))
    white = next((white for white in (1, *_INTEGER_WHITES) if high <= white * (1.5 if white == 1 else 1.001)), high)
    black = 0.0
    if low < -0.25 * white:  # signed or standardised values, not the overshoot of a filter
        black, white = low, high
    levels = np.nan_to_num((levels - black) * (255 / (white - black)), nan=255)
    return np.asarray(levels.clip(0, 255).round(), dtype=np.uint8)


def _to_8_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _from_deep_grey(image)
    grey = image.mode in ("1", "L", "LA", "La")
    if not image.has_transparency_data:
        return image.convert("L" if grey else "RGB")
    layers = image.convert("LA" if grey else "RGBA")
    alpha = layers.getchannel("A")
    paper = Image.new("L" if grey else "RGB", image.size, "white")
    paper.paste(layers.convert(paper.mode), mask=alpha)
    if np.asarray(paper).min() == 255 and 0 < np.asarray(alpha).mean() < 128:
        return ImageOps.invert(alpha)  # white strokes on nothing: the ink is in the alpha channel alone
    return paper


def _from_deep_grey(image: Image.Image) -> Image.Image:
    values, tiff_tags = np.asarray(image), getattr(image, "tag_v2", {})
    if image.mode == "I" and tiff_tags and tiff_tags.get(ExifTags.Base.SampleFormat, (1,)) == (1,):
        values = values.view(np.uint32)  # Pillow reads unsigned 32-bit samples as signed
    levels = _scale_to_bytes(values)
    if tiff_tags.get(ExifTags.Base.PhotometricInterpretation) == 0:
        levels = 255 - levels  # "white is zero", which Pillow honours only up to 8 bits
    if isinstance(transparent := image.info.get("transparency"), int):
        levels[values == transparent] = 255
    return Image.fromarray(levels)

"""Damage in the middle of a JPEG, which Pillow and pdfium decode to stripes without a word."""

import re

from PIL import Image

_LOST_DATA = re.compile(r"premature end of data|bad \w+ code|instead of RST")
# Some scanners and cameras leave a few bytes over, or pad the image with zeros.
_MUCH_LEFT_OVER = re.compile(r"\d{3,} extraneous bytes")
_PADDED_END = bytes(32) + b"\xff\xd9"


def check_jpeg(data: bytes) -> None:
    """Raise `ValueError` if the coded blocks do not add up to the image. JPEG has no checksum to tell more."""
    _decoded(data, "GRAY", min_height=1, min_width=1)  # reads all the data, but computes few pixels


def checked_pixels(data: bytes, mode: str) -> Image.Image | None:
    """Check and decode in one pass. None leaves to Pillow what is not grey or RGB, or is harmlessly irregular."""
    if mode in ("L", "RGB"):
        return _decoded(data, "GRAY" if mode == "L" else "RGB")
    check_jpeg(data)
    return None


def _decoded(data: bytes, colours: str, **least_size: int) -> Image.Image | None:
    from simplejpeg import decode_jpeg

    try:
        pixels = decode_jpeg(data, colours, strict=True, **least_size)
    except ValueError as error:
        if _LOST_DATA.search(str(error)) or (_MUCH_LEFT_OVER.search(str(error)) and _PADDED_END not in data):
            raise
        return None
    return Image.fromarray(pixels[..., 0] if colours == "GRAY" else pixels)

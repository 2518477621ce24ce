"""Damage in the middle of a JPEG, which Pillow and pdfium decode to stripes without a word."""

import re

_LOST_DATA = re.compile(r"premature end of data|bad \w+ code|instead of RST")
# Some scanners and cameras leave a few bytes over, or pad the image with zeros.
_MUCH_LEFT_OVER = re.compile(r"\d{3,} extraneous bytes")
_PADDED_END = bytes(32) + b"\xff\xd9"


def check_jpeg(data: bytes) -> None:
    """Raise `ValueError` if the coded blocks do not add up to the image. JPEG has no checksum to tell more."""
    from simplejpeg import decode_jpeg

    try:
        decode_jpeg(data, "GRAY", min_height=1, min_width=1, strict=True)  # reads all the data, but computes few pixels
    except ValueError as error:
        if _LOST_DATA.search(str(error)) or (_MUCH_LEFT_OVER.search(str(error)) and _PADDED_END not in data):
            raise

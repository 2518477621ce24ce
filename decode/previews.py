"""Images as text, for web pages to show."""

import base64
import io
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from htr.core.documents import load_page
from htr.core.errors import HtrError
from htr.core.images import load_image
from htr.core.lines import Pixels

Encoding = Literal["PNG", "JPEG", "WEBP"]

_SETTINGS = {"PNG": {"compress_level": 3}, "JPEG": {"quality": 90}, "WEBP": {"quality": 50, "method": 1}}


def data_url(image: Image.Image | Pixels, encoding: Encoding, fit: tuple[int, int] | None = None) -> str:
    """Return `image` as a data URL, shrunk to at most `fit` (width, height) if that is given."""
    shown = load_image(image.transpose(1, 2, 0)) if isinstance(image, np.ndarray) else image
    if fit:
        shown = shown.copy()
        shown.thumbnail(fit)
    file = io.BytesIO()
    shown.save(file, encoding, **_SETTINGS[encoding])
    return f"data:image/{encoding.lower()};base64,{base64.b64encode(file.getvalue()).decode()}"


def load_again(file: Path, frame: int | None, size: tuple[int, int] | None) -> Image.Image:
    """Load a page on which positions were taken when it had this `size`."""
    image = load_page(file, frame)
    if size and image.size != (size := (size[0], size[1])):
        image = load_page(file, frame, upright=False)  # its XML may have ignored a turn in EXIF
        if image.size != size:
            raise HtrError(f"{file} has changed since it was read. Read it again.")
    return image

"""Images as text, for web pages to show."""

import base64
import io
from typing import Literal

import numpy as np
from PIL import Image

from htr.core.images import load_image
from htr.core.lines import Pixels


def data_url(image: Image.Image | Pixels, encoding: Literal["PNG", "JPEG"], fit: tuple[int, int] | None = None) -> str:
    """Return `image` as a data URL, shrunk to at most `fit` (width, height) if that is given."""
    shown = load_image(image.transpose(1, 2, 0)) if isinstance(image, np.ndarray) else image
    if fit:
        shown = shown.copy()
        shown.thumbnail(fit)
    file = io.BytesIO()
    shown.save(file, encoding, quality=90, compress_level=3)
    return f"data:image/{encoding.lower()};base64,{base64.b64encode(file.getvalue()).decode()}"

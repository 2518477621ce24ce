"""Tells light writing on a dark ground, as on negatives and blackboards, from the usual kind."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

ROWS = 64  # at most, sampled evenly
MARGIN = 1.25  # dark ink is by far the commoner, so it gets the benefit of the doubt


def dark_on_light(image: Image.Image, invert: bool = False) -> tuple[Image.Image, bool]:
    """Return the image with dark ink, and whether it was inverted for that. `invert` says that the ink is light."""
    return (ImageOps.invert(image), True) if invert or is_light_on_dark(image) else (image, False)


def is_light_on_dark(image: Image.Image) -> bool:
    """Strokes are thin, so a pixel of one differs from what lies on both sides of it. Borders and shadows are not."""
    rows = image.resize((image.width, min(image.height // 2 + 1, ROWS)), Image.Resampling.NEAREST)
    grey, rise = np.asarray(rows.convert("L"), np.int16), rows.height // 5 + 1
    reach = max(2, min(image.height // 5, image.width // 40 + 8))
    padded = np.pad(grey, ((rise, rise), (reach, reach)), mode="edge")
    left, right = padded[rise:-rise, : -2 * reach], padded[rise:-rise, 2 * reach :]
    above, below = padded[: -2 * rise, reach:-reach], padded[2 * rise :, reach:-reach]
    # It differs from above or below too, unlike the paper between two bold letters.
    lighter = grey - np.maximum(np.maximum(left, right), np.minimum(above, below))
    darker = np.minimum(np.minimum(left, right), np.maximum(above, below)) - grey
    return _energy(lighter) > MARGIN * _energy(darker)


def _energy(contrast: NDArray[np.int16]) -> float:
    return float(np.square(contrast[contrast > 0], dtype=np.float32).sum())

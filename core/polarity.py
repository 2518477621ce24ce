"""Tells light writing on a dark ground, as on negatives and blackboards, from the usual kind."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

ROWS = 64  # at most, sampled evenly
MARGIN = 1.25  # dark ink is by far the commoner, so it gets the benefit of the doubt
_PAGE_SIDE, _PAGE_ROWS, _PAGE_RISE = 600, 256, 4


def dark_on_light(image: Image.Image, invert: bool = False) -> tuple[Image.Image, bool]:
    """Return a page or a line with dark ink, and whether it was inverted for that. `invert` says that it is light."""
    is_light = invert or (is_light_on_dark(image) and not _is_bright_page_of_dark_strokes(image))
    return ImageOps.invert(image) if is_light else image, is_light


def is_light_on_dark(line: Image.Image) -> bool:
    rows = min(line.height // 2 + 1, ROWS)
    lighter, darker = _strokes(line, rows, rows // 5 + 1, reach=max(2, min(line.height // 5, line.width // 40 + 8)))
    return lighter > MARGIN * darker


def _is_bright_page_of_dark_strokes(image: Image.Image) -> bool:
    """Seen as a line is, a white label or a strip of tape outweighs a page's few lines. So look for finer strokes."""
    if min(image.size) < _PAGE_SIDE:
        return False
    if np.median(np.asarray(image.resize((ROWS, ROWS), Image.Resampling.NEAREST))) < 128:
        return False
    lighter, darker = _strokes(image, _PAGE_ROWS, _PAGE_RISE, reach=image.width // 200 + 2)
    return darker > MARGIN * lighter


def _strokes(image: Image.Image, rows: int, rise: int, reach: int) -> tuple[float, float]:
    """Weigh the light strokes and the dark ones, in so many evenly sampled `rows`.

    Strokes are thin, so a pixel of one differs from what lies on both sides of it. Borders and shadows are not.
    """
    grey = np.asarray(image.resize((image.width, rows), Image.Resampling.NEAREST).convert("L"), np.int16)
    padded = np.pad(grey, ((rise, rise), (reach, reach)), mode="edge")
    # At one distance alone, the paper between a comb's teeth could pass for a stroke.
    starts = (0, reach // 3, 2 * reach - reach // 3, 2 * reach)
    beside = [padded[rise:-rise, start : start + image.width] for start in starts]
    above, below = padded[: -2 * rise, reach:-reach], padded[2 * rise :, reach:-reach]
    # It differs from above or below too, unlike the paper between two bold letters.
    lighter = grey - reduce(np.maximum, beside, np.minimum(above, below))
    darker = reduce(np.minimum, beside, np.maximum(above, below)) - grey
    return _energy(lighter), _energy(darker)


def _energy(contrast: NDArray[np.int16]) -> float:
    return float(np.square(contrast[contrast > 0], dtype=np.float32).sum())

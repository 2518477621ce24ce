"""The record that every data reader yields."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# float32 (channels, height, width), 0 black to 1 white: what a network is fed.
Pixels = NDArray[np.float32]


@dataclass(frozen=True)
class Line:
    """One line of writing. It pickles, and its image is read only when asked for.

    `load` returns an 8-bit "L" or "RGB" image that still needs the model's preparation, or `Pixels` that are ready
    for the network, as RETURNN's are. It raises `HtrError` if the image is missing or broken.
    """

    id: str
    load: Callable[[], Image.Image | Pixels]
    text: str | None = None  # NFC, in logical order; None if the line has no transcription
    source: str | None = None  # the collection or writer, where the data names one

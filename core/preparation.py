"""From a line image to a network's input, identically in training and decoding."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps

from htr.core.errors import HtrError
from htr.core.lines import Pixels

MAX_PREPARED_PIXELS = 8_000_000


@dataclass(frozen=True)
class PreparedLine:
    pixels: Pixels
    x_origin: float  # where the prepared image starts, in the input's pixels
    x_scale: float  # input pixels per prepared pixel
    input_width: int

    def input_x(self, x: float) -> int:
        """Map a column of `pixels` to a column of the input image."""
        return min(max(round(self.x_origin + x * self.x_scale), 0), self.input_width)


@dataclass(frozen=True)
class Preparation:
    """The steps before the network, in the order of the fields. A model stores its own."""

    channels: int = 1
    invert: bool = False  # for light ink on dark ground
    height: int | None = None  # scale to this many rows, keeping the aspect ratio
    margin: int = 0  # white pixels added on all four sides

    def apply(self, image: Image.Image | Pixels) -> PreparedLine:
        """Prepare an 8-bit image. `Pixels` are prepared already and pass through."""
        if isinstance(image, np.ndarray):
            if image.shape[0] != self.channels:
                raise HtrError(f"the image has {image.shape[0]} channels but the model reads {self.channels}")
            return PreparedLine(image, 0, 1, image.shape[2])
        input_width = image.width
        image = image.convert("L" if self.channels == 1 else "RGB")
        if self.invert:
            image = ImageOps.invert(image)
        height = self.height or image.height
        width = max(1, round(image.width * height / image.height))
        if width * height > MAX_PREPARED_PIXELS:
            raise HtrError("the image is too large for a line. Cut it into lines.")
        image = ImageOps.expand(image.resize((width, height), Image.Resampling.BILINEAR), self.margin, "white")
        pixels = np.atleast_3d(np.asarray(image, dtype=np.float32) / np.float32(255)).transpose(2, 0, 1)
        scale = input_width / width
        return PreparedLine(pixels, -self.margin * scale, scale, input_width)

"""From a line image to a network's input, identically in training and decoding. docs/onnx.md specifies the steps."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from htr.core.errors import HtrError
from htr.core.lines import Pixels
from htr.core.polarity import is_light_on_dark

MAX_PREPARED_PIXELS = 8_000_000
# A line is stretched by whole sixteenths, so that a runtime which rounds a shade otherwise seldom finds another width.
STRETCH_STEPS, LEAST_STRETCH, MOST_STRETCH = 16, 10, 32
FAINTEST_INK = 16  # shades below the paper
FEWEST_TEETH = 5  # of a comb. Fewer upright strokes may be those of 111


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
    invert: bool = False  # always, where otherwise only light ink on dark ground is
    crop: bool = False  # frame the writing, so that its size does not depend on how the line was cut
    height: int | None = None  # scale to this many rows, keeping the aspect ratio
    margin: int = 0  # white pixels added on all four sides
    frame_by: Literal["strokes", "ink"] = "strokes"  # what `crop` takes for writing: ink includes a form's lines
    stroke_density: float = 0  # unless 0, stretch or squeeze to about so many pen strokes in a square of the line

    def __post_init__(self) -> None:
        if self.channels not in (1, 3) or not 0 <= self.margin <= 256 or self.height not in (None, *range(1, 1025)):
            raise ValueError("channels must be 1 or 3, the margin 0 to 256 and the height 1 to 1024")
        if self.frame_by not in ("strokes", "ink"):
            raise ValueError('frame_by must be "strokes" or "ink"')
        if not (self.stroke_density == 0 or 0.5 <= self.stroke_density <= 50):
            raise ValueError("stroke_density must be 0, or 0.5 to 50")

    def apply(self, image: Image.Image | Pixels, light_ink: bool | None = None) -> PreparedLine:
        """Prepare an 8-bit image. `Pixels` are prepared already and pass through.

        `light_ink` says whether the ink is lighter than the paper, which is otherwise found out.
        """
        if isinstance(image, np.ndarray):
            if image.shape[0] != self.channels:
                raise HtrError(f"the image has {image.shape[0]} channels but the model reads {self.channels}")
            return PreparedLine(image, 0, 1, image.shape[2])
        input_width, left = image.width, 0
        image = image.convert("L" if self.channels == 1 else "RGB")
        if self.invert or (is_light_on_dark(image) if light_ink is None else light_ink):
            image = ImageOps.invert(image)
        if self.crop:
            image, left = _frame_writing(image, by_strokes=self.frame_by == "strokes")
        height = self.height or image.height
        line = _scaled(image, round(image.width * height / image.height), height)
        if self.stroke_density:
            stretch = _stretch(line.convert("L"), self.stroke_density)
            line = _scaled(image, line.width * stretch // STRETCH_STEPS, height)
        scale = image.width / line.width
        image = ImageOps.expand(line, self.margin, "white")
        pixels = np.atleast_3d(np.asarray(image, dtype=np.float32) / np.float32(255)).transpose(2, 0, 1)
        return PreparedLine(pixels, left - self.margin * scale, scale, input_width)


def _scaled(image: Image.Image, width: int, height: int) -> Image.Image:
    if width * height > MAX_PREPARED_PIXELS:
        raise HtrError(
            f"the line would be {width} x {height} pixels, above the limit of {MAX_PREPARED_PIXELS:,}. "
            "Cut it into shorter lines."
        )
    return image.resize((max(width, 1), height), Image.Resampling.BILINEAR)


def _stretch(grey: Image.Image, density: float) -> int:
    """Return the sixteenths of its width at which a line has `density`, in which hands differ twofold."""
    side, (ink_level, paper) = grey.height, _tones(grey)
    depth = max(paper - ink_level, FAINTEST_INK)
    # From a sixth to half of the way to ink, so that a hairline counts as much as a heavy stroke.
    ink = ((paper - np.asarray(grey, np.int16)) * 6 - depth).clip(0, 2 * depth)
    edges = np.zeros((side + 2, grey.width + -grey.width % side), np.int16)
    edges[1:-1, 1 : grey.width] = np.abs(ink[:, 1:] - ink[:, :-1])
    rows = edges.reshape(side + 2, -1, side).sum(axis=2, dtype=np.int32)
    # Each square of the line counts the strokes in its busiest three rows, so the writing may slope.
    strokes = (rows[:-2] + rows[1:-1] + rows[2:]).max(axis=0) / (12 * depth * density)
    # Squares weigh by their strokes, so gaps do not count. One more square of the right density steadies a short line.
    stretch = (strokes @ strokes + 1) / (strokes.sum() + 1)
    # A very short line is mostly margin, which would get its few figures squeezed. They read better stretched.
    least = max(LEAST_STRETCH, 24 - 3 * grey.width // side)
    return min(max(round(float(stretch) * STRETCH_STEPS), least), MOST_STRETCH)


def _tones(grey: Image.Image) -> tuple[int, int]:
    """Return the shades of the ink and of the paper."""
    darker = np.cumsum(grey.histogram())
    ink_level, paper = np.searchsorted(darker, [darker[-1] / 200, darker[-1] / 2]).tolist()
    return ink_level, paper


def _frame_writing(image: Image.Image, by_strokes: bool) -> tuple[Image.Image, int]:
    """Return the writing with a margin of its own paper, and the input's column at which that starts."""
    left, top, right, bottom = _without_plain_border(np.asarray(image.convert("L")))
    image = image.crop((left, top, right, bottom))
    grey = image.convert("L")
    ink_level, paper = _tones(grey)
    # Only what is a third of the way from paper to ink counts, which leaves out grain and most show-through.
    threshold = paper - (paper - ink_level) // 3
    ink = threshold - np.minimum(np.asarray(grey), threshold)
    above = np.cumsum(_strokes(ink) if by_strokes else ink.sum(axis=1, dtype=np.int64))
    first, last = np.searchsorted(above, [above[-1] / 20, above[-1] * 19 / 20]) if above[-1] else (0, image.height - 1)
    # The floor keeps a ruled line, or a row of dots, from being taken for tiny writing. Its own limit keeps a very
    # long line from being shrunk.
    height = max(int(last - first + 1) * 9 // 5, image.height * 2 // 3, min(image.width // 200, 32), 1)
    side = height // 4
    framed = Image.new(image.mode, (image.width + 2 * side, height), (paper,) * len(image.mode))
    framed.paste(image, (side, (height - int(first + last + 1)) // 2))
    return framed, left - side


def _strokes(ink: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Weigh each row by the strokes that it crosses. A level rule crosses none."""
    edges: NDArray[np.int64] = np.abs(np.subtract(ink[:, 1:], ink[:, :-1], dtype=np.int16)).sum(axis=1, dtype=np.int64)
    # What nearly every row crosses is the side of a box or a comb, unless there is little else: then it is a lone 1.
    common = np.sort(edges)[len(edges) // 8]
    rest, has_teeth = np.maximum(edges - common, 0), common > 2 * FEWEST_TEETH * int(ink.max())
    strokes = rest if rest.sum() * (16 if has_teeth else 4) > edges.sum() else edges
    # The few rows of a dotted line would outweigh the letters.
    cap = max(np.sort(strokes)[-max(len(edges) // 8, 1)], strokes.max() // 3)
    capped: NDArray[np.int64] = np.minimum(strokes, cap)
    return capped


def _without_plain_border(grey: NDArray[np.uint8]) -> tuple[int, int, int, int]:
    """Return the box inside the outer rows and columns that hold next to none of the image's contrast."""
    plain = (int(grey.max()) - int(grey.min())) // 8
    rows, columns = (np.flatnonzero(np.ptp(grey, axis=axis) > plain) for axis in (1, 0))
    if rows.size and columns.size:
        left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
        inside = grey[top:bottom, left:right]
        # A solid mark, such as an I or a dash, fills its box. Without the border it would be taken for the paper.
        if 2 * np.count_nonzero(inside <= inside.min() + np.ptp(inside) // 8) < inside.size:
            return left, top, right, bottom
    return 0, 0, grey.shape[1], grey.shape[0]

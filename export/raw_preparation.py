"""core/preparation.py and core/polarity.py as ONNX nodes, step for step. Images are float (H, W), from 0 to 255."""

from collections.abc import Sequence
from dataclasses import dataclass

from onnx import TensorProto

from htr.core import polarity
from htr.core.preparation import (
    FAINTEST_INK,
    FEWEST_TEETH,
    LEAST_STRETCH,
    MAX_PREPARED_PIXELS,
    MOST_STRETCH,
    STRETCH_STEPS,
    Preparation,
)
from htr.export.values import Value, maximum, minimum

MAX_PIXELS = 50_000_000  # of the input, and of the framed writing


@dataclass(frozen=True)
class Prepared:
    pixels: Value  # 0 black to 1 white
    x_origin: Value
    x_scale: Value


def prepare(pixels: Value, steps: Preparation) -> Prepared:
    area = pixels.size(0) * pixels.size(1)
    message = f"the image must have from 1 to {MAX_PIXELS:,} pixels"
    image = pixels[: _required((area > 0) & (area < MAX_PIXELS + 1), message, pixels.size(0))].to_float()
    image = 255 - image if steps.invert else (image - _is_light_on_dark(image).to_float() * 255).apply("Abs")
    image, left = _frame_writing(image, steps.frame_by == "strokes") if steps.crop else (image, image.joined(0))
    old_height, old_width = image.size(0), image.size(1)
    height = image.joined(steps.height or old_height)
    line = _scaled(image, _rounded_ratio(old_width * height, old_height), height)
    if steps.stroke_density:
        line = _scaled(image, line.size(1) * _stretch(line, steps.stroke_density) // STRETCH_STEPS, height)
    image = _padded(line, [steps.margin] * 4, image.nodes.constant(255, TensorProto.FLOAT))
    scale = old_width.to_float() / line.size(1).to_float()
    return Prepared(image / 255, left.to_float() - scale * steps.margin, scale)


def _required(condition: Value, message: str, value: Value) -> Value:
    """Return the number `value`, or fail. ONNX cannot raise, but a runtime names the node that fails."""
    return value.apply("Gather", 1 - condition.to_int(), name=f"{message} (node {len(value.nodes.all)})")


def _is_light_on_dark(image: Value) -> Value:
    height, width = image.size(0), image.size(1)
    rows = minimum(height // 2 + 1, polarity.ROWS)
    numbers = image.joined(0).scalar().apply("Range", rows.scalar(), image.joined(1).scalar())
    grey = image.apply("Gather", (numbers * 2 + 1) * height // (rows * 2))
    rise, reach = rows // 5 + 1, maximum(minimum(height // 5, width // 40 + 8), 2)
    wide = grey.apply("Pad", grey.joined(0, reach, 0, reach), mode="edge")
    tall = grey.apply("Pad", grey.joined(rise, 0, rise, 0), mode="edge")
    beside = [wide[:, start : width + start] for start in (0, reach // 3, reach * 2 - reach // 3, reach * 2)]
    above, below = tall[:rows], tall[rise * 2 :]
    lighter = grey - maximum(minimum(above, below), *beside)
    darker = minimum(maximum(above, below), *beside) - grey
    return _energy(lighter) > _energy(darker) * polarity.MARGIN


def _energy(contrast: Value) -> Value:
    return contrast.apply("Relu").reduce("SumSquare", 1).reduce("Sum")


def _scaled(image: Value, width: Value, height: Value) -> Value:
    message = f"the line would be above the limit of {MAX_PREPARED_PIXELS:,} pixels. Cut it into shorter lines"
    width = _required(width * height < MAX_PREPARED_PIXELS + 1, message, maximum(width, 1))
    return _resized(_resized(image, image.size(0), width), height, width)


def _stretch(line: Value, density: float) -> Value:
    side, width, (ink_level, paper) = line.size(0), line.size(1), _tones(line)
    depth = maximum(paper - ink_level, FAINTEST_INK).to_float()
    ink = minimum(((paper.to_float() - line) * 6 - depth).apply("Relu"), depth * 2)
    edges = _steps(ink).apply("Pad", line.joined(1, 0, 1, (0 - width) % side))
    rows = edges.reshape(-1, side).reduce("L1", 1).reshape(side + 2, -1)
    strokes = (rows[:-2] + rows[1:-1] + rows[2:]).reduce("Max") / (depth * (12 * density))
    stretch = (strokes.reduce("SumSquare") + 1) / (strokes.reduce("Sum") + 1)
    least = maximum(24 - width * 3 // side, LEAST_STRETCH)
    return minimum(maximum((stretch * STRETCH_STEPS).apply("Round").to_int(), least), MOST_STRETCH)


def _tones(image: Value) -> tuple[Value, Value]:
    darker, area = _histogram(image).cumsum(), image.size(0) * image.size(1)
    return (darker * 200 < area).count(), (darker * 2 < area).count()


def _steps(ink: Value) -> Value:
    """Return each pixel less its left neighbour. The first column stays, as runtimes differ on the sum of none."""
    return ink - ink.apply("Pad", ink.joined(0, 1, 0, 0), mode="edge")[:, :-1]


def _frame_writing(image: Value, by_strokes: bool) -> tuple[Value, Value]:
    image, left = _without_plain_border(image)
    old_height, width = image.size(0), image.size(1)
    ink_level, paper = _tones(image)
    threshold = (paper - (paper - ink_level) // 3).to_float()
    ink = (threshold - image).apply("Relu")
    above = (_strokes(ink) if by_strokes else ink.reduce("Sum", 1).to_int()).cumsum()
    total = above[-1:]
    first, last = (above * 20 < total).count(), (total > 0).choose((above * 20 < total * 19).count(), old_height - 1)
    height = maximum((last - first + 1) * 9 // 5, old_height * 2 // 3, minimum(width // 200, 32), 1)
    side = height // 4
    message = "the image is too tall for a line. Cut it into lines"
    height = _required((width + side * 2) * height < MAX_PIXELS + 1, message, height)
    top = (height - (first + last + 1)) // 2
    image, top = image[maximum(0 - top, 0) : height - top], maximum(top, 0)
    return _padded(image, [top, side, height - top - image.size(0), side], paper.to_float()), left - side


def _strokes(ink: Value) -> Value:
    height, edges = ink.size(0), _steps(ink).reduce("L1", 1)
    common = edges.lowest(height // 8 + 1)[-1:]
    rest, has_teeth = (edges - common).apply("Relu"), common > ink.reduce("Max").reduce("Max") * (2 * FEWEST_TEETH)
    is_enough = rest.to_int().reduce("Sum") * has_teeth.choose(ink.joined(16), 4) > edges.to_int().reduce("Sum")
    strokes = is_enough.choose(rest, edges)
    cap = maximum(strokes.lowest(height + 1 - maximum(height // 8, 1))[-1:], strokes.reduce("Max") / 3)
    return minimum(strokes, cap).to_int()


def _without_plain_border(image: Value) -> tuple[Value, Value]:
    """Return what is inside, and its first column."""
    lightest, darkest = image.reduce("Max", 1), image.reduce("Min", 1)
    plain = ((lightest.reduce("Max") - darkest.reduce("Min")) / 8).apply("Floor")
    rows, columns = lightest - darkest > plain, image.reduce("Max") - image.reduce("Min") > plain

    def span(flags: Value, crops: Value) -> slice:
        so_far = flags.to_int().cumsum()
        return slice(crops.choose((so_far < 1).count(), 0), crops.choose((so_far < so_far[-1:]).count() + 1, 2**31 - 1))

    has_box = (rows.count() > 0) & (columns.count() > 0)
    inside = image[span(rows, has_box), span(columns, has_box)].reshape(-1)
    depths = inside - inside.reduce("Min")
    crops = has_box & ((depths * 8 < depths.reduce("Max") + 1).count() * 2 < inside.size(0))
    kept = span(columns, crops)
    return image[span(rows, crops), kept], kept.start


def _histogram(image: Value) -> Value:
    shades = image.reshape(-1).to_int()
    ones = image.joined(1).apply("Expand", shades.size(0))
    return image.nodes.constant([0] * 256).apply("ScatterElements", shades, ones, reduction="add")


def _rounded_ratio(numerator: Value, denominator: Value) -> Value:
    """As Python rounds: a half goes to the even neighbour."""
    doubled = numerator * 2 + denominator
    is_odd_tie = (doubled % (denominator * 4)).apply("Equal", denominator * 2, kind=TensorProto.BOOL)
    return doubled // (denominator * 2) - is_odd_tie.to_int()


def _resized(image: Value, height: Value, width: Value) -> Value:
    """Pillow's bilinear filter, which rounds to whole shades after each axis."""
    planes = image.reshape(1, 1, image.size(0), image.size(1))
    size = image.joined(1, 1, height, width)
    resized = planes.apply("Resize", None, None, size, mode="linear", antialias=1, exclude_outside=1)
    return (resized.reshape(height, width) + 0.5).apply("Floor")


def _padded(image: Value, margins: Sequence[Value | int], shade: Value) -> Value:
    """`margins` are those at the top, left, bottom and right."""
    return image.apply("Pad", image.joined(*margins), shade.scalar())

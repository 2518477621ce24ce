"""Draws a text in a font so that no two lines look alike."""

from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from htr.core.data_tool.fonts import X_HEIGHT, Font
from htr.core.text import reorder

_CANVAS_HEIGHT = 8 * X_HEIGHT
_BASELINE = 5 * X_HEIGHT
_SIDE = 4 * X_HEIGHT  # room for flourishes and for the slant


def write_line(text: str, font: Font, height: int, rng: np.random.Generator) -> Image.Image:
    """Return a grey image `height` pixels high, dark ink on light paper."""
    ink = _vary_stroke(_bend(_set_words(text, font.face, rng), rng), rng)
    ink = ink.crop(ink.getbbox())
    spare = max(0, 2 * X_HEIGHT - ink.height) // 2  # a line of small letters does not fill its height
    left, top, right, bottom = (int(margin) for margin in rng.uniform(0.05, 0.5, 4) * X_HEIGHT)
    ink = ImageOps.expand(ink, (left, top + spare, right, bottom + spare))
    width = max(1, round(ink.width * height / ink.height * rng.uniform(0.85, 1.3)))
    return _on_paper(ink.resize((width, height), Image.Resampling.BILINEAR), rng)


def _set_words(text: str, face: ImageFont.FreeTypeFont, rng: np.random.Generator) -> Image.Image:
    """Return white words on black, with uneven gaps and heights."""
    shown = reorder(text, "ltr")
    words = text.split()
    if shown != text:  # right-to-left text is laid out whole, by Raqm if Pillow has it
        words = [text if face.layout_engine == ImageFont.Layout.RAQM else shown]
    gaps = rng.uniform(0.65, 1.4) * rng.uniform(0.7, 1.4, len(words)) * X_HEIGHT
    starts = _SIDE + np.cumsum([0, *(face.getlength(word) + gap for word, gap in zip(words, gaps, strict=True))])
    canvas = Image.new("L", (int(starts[-1]) + _SIDE, _CANVAS_HEIGHT))
    draw = ImageDraw.Draw(canvas)
    for word, x in zip(words, starts, strict=False):
        draw.text((int(x), round(_BASELINE + rng.normal(0, 0.05 * X_HEIGHT))), word, 255, face, anchor="ls")
    return canvas


def _bend(ink: Image.Image, rng: np.random.Generator) -> Image.Image:
    """Let the slant, the size, the pace and the baseline wander along the line, strip by strip."""
    edges = [*range(0, ink.width, X_HEIGHT), ink.width]

    def wander(spread: float, strips: int) -> list[float]:
        knots = np.arange(0, len(edges) + strips, strips)
        return list(np.interp(np.arange(len(edges)), knots, rng.normal(0, spread, len(knots))))

    slant = rng.uniform(-0.2, 0.5) + np.array(wander(0.06, 2))
    size = np.exp(wander(0.09, 2))
    x = np.array(edges) + wander(0.09 * X_HEIGHT, 1)
    y = _BASELINE + np.array(wander(0.13 * X_HEIGHT, 7)) + wander(0.03 * X_HEIGHT, 1)
    above, below = _BASELINE, _CANVAS_HEIGHT - _BASELINE
    tops = np.stack([x - slant * above, y - size * above], axis=1)
    bottoms = np.stack([x + slant * below, y + size * below], axis=1)
    mesh = [
        ((left, 0, right, ink.height), (*tops[strip], *bottoms[strip], *bottoms[strip + 1], *tops[strip + 1]))
        for strip, (left, right) in enumerate(pairwise(edges))
    ]
    return ink.transform(ink.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)


def _vary_stroke(ink: Image.Image, rng: np.random.Generator) -> Image.Image:
    """Thicken or thin the strokes by cutting a blurred copy at a random level."""
    blurred = ink.filter(ImageFilter.GaussianBlur(rng.uniform(0.6, 1.3)))
    counts = np.cumsum(blurred.histogram()[32:])
    core = 32 + int(np.searchsorted(counts, 0.9 * counts[-1]))  # so that hairline fonts are not thinned away
    # Any lower, and the empty canvas would count as ink.
    level = max(rng.uniform(0.2, 0.6) * (core / 255) ** 0.7, 0.2) * core
    table = np.clip((np.arange(256) - level) / (0.6 * core) + 0.33, 0, 1) * 255
    return blurred.point([int(value) for value in table])


def _on_paper(ink: Image.Image, rng: np.random.Generator) -> Image.Image:
    def blotches(size: int) -> np.ndarray:
        coarse = rng.random((ink.height // size + 2, ink.width // size + 2), dtype=np.float32)
        return np.asarray(Image.fromarray(coarse).resize(ink.size, Image.Resampling.BILINEAR))

    paper = rng.uniform(190, 255) - rng.uniform(0, 20) * blotches(48)
    pressure = rng.uniform(0.65, 1) * (1 - rng.uniform(0, 0.4) * blotches(8))
    grey = paper * (1 - pressure * np.asarray(ink) / 255) + rng.normal(0, rng.uniform(0, 4), paper.shape)
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))

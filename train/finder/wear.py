"""What paper, age and cameras do to a page. Grey levels run from 0 to 255."""

import math

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from htr.core.finder_maps import Map


def worn(grey: Map, random: Generator) -> Image.Image:
    if random.random() < 0.5:  # fainter or stronger ink
        paper = np.float32(np.percentile(grey[::4, ::4], 60))
        grey = paper + (grey - paper) * math.exp(random.uniform(-0.8, 0.7))
    for chance, light in ((0.25, _ruling), (0.15, _folds), (0.15, _shadow), (0.12, _clutter)):
        if random.random() < chance:
            grey = grey * light(grey.shape[::-1], random)
    if random.random() < 0.3:
        grey = grey + grain(grey.shape, random) * random.exponential(3)
    if random.random() < 0.02:
        grey = 255 - grey
    image = _as_image(grey)
    return image.filter(ImageFilter.BoxBlur(random.uniform(0, 0.6))) if random.random() < 0.1 else image


def shown_through(front: Map, back: Map, random: Generator) -> Map:
    blurred = np.asarray(_as_image(back[:, ::-1]).filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.6))))
    light = np.minimum(blurred / np.float32(np.percentile(blurred[::4, ::4], 60) + 1), 1)
    shown: Map = front * (1 - random.uniform(0.08, 0.45) * (1 - light))
    return shown


def grain(shape: tuple[int, ...], random: Generator) -> Map:
    """Return noise of about unit size, fine or coarse."""
    coarseness = math.exp(random.exponential(0.5))
    noise = random.standard_normal([math.ceil(side / coarseness) for side in shape], np.float32)
    return np.asarray(Image.fromarray(noise).resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def _as_image(grey: Map) -> Image.Image:
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))


def _distances(size: tuple[int, ...], angle: float) -> Map:
    """Return each pixel's distance from a line through the middle, which at `angle` 0 is level."""
    x, y = (np.arange(side, dtype=np.float32) - side / 2 for side in size)
    return y[:, None] * math.cos(angle) + x * math.sin(angle)


def _ruling(size: tuple[int, ...], random: Generator) -> Map:
    is_squared = random.random() < 0.55
    angle, width, darkness = random.normal(0, 0.015), random.uniform(0.6, 1.3), random.uniform(0.08, 0.6)
    pitch = random.uniform(7, 30) if is_squared else random.uniform(16, 50)
    light = np.ones(size[::-1], np.float32)
    for turn in range(2) if is_squared else [random.random() < 0.15]:
        phase = _distances(size, angle + turn * math.pi / 2) / pitch + random.random()
        light *= 1 - darkness * np.maximum(0, 1 - np.abs(phase - np.rint(phase)) * (pitch / width))
    return light


def _folds(size: tuple[int, ...], random: Generator) -> Map:
    angle = random.normal(0, 0.04) + (math.pi / 2 if random.random() < 0.7 else 0)
    across = (_distances(size, angle) - random.uniform(-0.4, 0.4) * min(size)) / random.uniform(0.6, 2.5)
    dark, bright = (np.maximum(0, 1 - np.abs(across - offset)) for offset in (0, random.choice([-1.5, 1.5]).item()))
    light: Map = 1 - random.uniform(0.1, 0.6) * dark + random.uniform(0, 0.3) * bright
    return light


def _shadow(size: tuple[int, ...], random: Generator) -> Map:
    across = _distances(size, random.uniform(0, 2 * math.pi)) - random.uniform(-0.4, 0.4) * min(size)
    light: Map = 1 - random.uniform(0.1, 0.38) * (1 + np.tanh(across / math.exp(random.uniform(0.5, 4))))
    return light


def _clutter(size: tuple[int, ...], random: Generator) -> Map:
    """Rings, frames, stains and strokes, as of stamps and drawings."""
    layer = Image.new("L", (size[0], size[1]), 255)
    pen = ImageDraw.Draw(layer)
    for _ in range(random.integers(1, 6)):
        corner = random.random(2) * size
        box = [*corner, *(corner + np.exp(random.uniform(1, 5) + random.normal(0, 0.3, 2)))]
        shade, width = int(random.integers(60, 220)), int(random.integers(1, 4))
        match random.integers(4):
            case 0:
                pen.ellipse(box, outline=shade, width=width)
            case 1:
                pen.rectangle(box, outline=shade, width=width)
            case 2:
                pen.ellipse(box, fill=max(shade, 150))
            case _:
                pen.line((corner + random.normal(0, 40, (4, 2)).cumsum(0)).ravel().tolist(), shade, width)
    return np.asarray(np.asarray(layer.filter(ImageFilter.BoxBlur(0.5))) / 255, np.float32)

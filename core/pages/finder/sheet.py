"""The page's ink, turned level and scaled so that its lines are `PITCH` pixels apart."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from htr.core.pages.finder.ink import (
    Mask,
    Plane,
    darkness,
    long_runs,
    paper_of,
    stroke_level,
    upright_strokes,
    without_specks_and_stamps,
)
from htr.core.pages.geometry import Points

PITCH = 40

_SURVEY_SIDE = 1200  # pixels on the longer side, while skew and pitch are measured
_MAX_SKEW = 20  # degrees
_MAX_PIXELS = 12_000_000
_STRIPS = 8


@dataclass(frozen=True)
class Sheet:
    dark: Plane  # 0 on paper, about 1 where ink begins
    ink: Mask  # without rules and page edges
    strokes: Plane  # for each pixel, the length of firm upright strokes in the half pitch around it
    folds: Mask  # long upright shadows, such as a book's gutter
    inside: Mask  # what the image covers
    to_image: NDArray[np.float64]  # the affine map to the image's pixels, 2 x 3

    @classmethod
    def of(cls, image: Image.Image) -> "Sheet | None":
        """Return None if the image shows no writing."""
        grey = image.convert("L")
        measures = _measure(grey)
        if measures is None:
            return None
        skew, pitch = measures
        canvas = math.prod(_levelling(grey.size, skew)[0])
        small = _resized(grey, min(PITCH / pitch, math.sqrt(_MAX_PIXELS / canvas)))
        pixels = np.asarray(small)
        paper = paper_of(pixels, PITCH // 4 + 1)
        dark = darkness(pixels, paper)
        size, to_small = _levelling(small.size, skew)

        def level(plane: NDArray[np.generic]) -> Plane:
            turned = Image.fromarray(plane.astype(np.float32)).transform(
                size, Image.Transform.AFFINE, to_small.ravel().tolist(), Image.Resampling.BILINEAR
            )
            return np.asarray(turned)

        dark, inside = level(dark / stroke_level(dark)), level(np.ones_like(dark)) > 0.5
        ink = without_specks_and_stamps(dark > 1, PITCH)
        ink &= ~(long_runs(ink, 3 * PITCH, axis=0) | long_runs(ink, 3 * PITCH, axis=1, slack=1))
        to_image = np.diag([grey.width / small.width, grey.height / small.height]) @ to_small
        folds = _folds(level(darkness(pixels, paper_of(pixels, PITCH))))
        return cls(dark, ink, _stroke_lengths(dark, ink), folds, inside, to_image)

    def covers(self, x: float, y: float) -> bool:
        """Tell whether a point of the sheet is in the image."""
        return 0 <= y < self.inside.shape[0] and 0 <= x < self.inside.shape[1] and bool(self.inside[int(y), int(x)])

    def points(self, xs: NDArray[np.generic], ys: NDArray[np.generic]) -> Points:
        """Map points of the sheet to the image."""
        return tuple((x, y) for x, y in (self.to_image @ np.stack([xs, ys, np.ones(len(xs))])).T.tolist())


def _stroke_lengths(dark: Plane, ink: Mask) -> Plane:
    # The grain of a stain and the writing on the back barely pass for ink, and so count for little.
    firmness = (ndimage.maximum_filter(dark, 5) - 1).clip(0, 1)
    return np.asarray(ndimage.convolve1d(upright_strokes(ink) * firmness, np.ones(PITCH // 2 + 1), axis=0))


def _folds(shade: Plane) -> Mask:
    return long_runs(shade > 0.15, 6 * PITCH, axis=0, slack=5)


def _resized(grey: Image.Image, scale: float) -> Image.Image:
    size = max(1, round(grey.width * scale)), max(1, round(grey.height * scale))
    return grey.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)


def _levelling(size: tuple[int, int], skew: float) -> tuple[tuple[int, int], NDArray[np.float64]]:
    """Return the size of a canvas that holds the turned image, and the map from that canvas back to it."""
    turn = np.array([[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]])
    width, height = np.ceil(np.abs(turn) @ size).astype(int).tolist()
    return (width, height), np.column_stack([turn, (np.array(size) - turn @ (width, height)) / 2])


def _measure(grey: Image.Image) -> tuple[float, float] | None:
    """Return the lines' slope in radians and their distance in pixels."""
    scale = min(1, _SURVEY_SIDE / max(grey.size))
    pixels = np.asarray(_resized(grey, scale))
    dark = darkness(pixels, paper_of(pixels, 15))
    ys, xs = np.nonzero(upright_strokes(dark > stroke_level(dark)))
    if len(xs) < 50:
        return None
    angles = sorted(np.radians(np.arange(-_MAX_SKEW, _MAX_SKEW + 0.1, 0.5)), key=abs)
    skew = max(angles, key=lambda angle: _sharpness(ys * math.cos(angle) - xs * math.sin(angle)))
    return skew, _pitch(xs, ys * math.cos(skew) - xs * math.sin(skew)) / scale


def _profile(levels: NDArray[np.float64], length: int = 0) -> NDArray[np.float64]:
    return np.bincount(levels.astype(int), minlength=length).astype(float)


def _sharpness(levels: NDArray[np.float64]) -> float:
    slopes = ndimage.gaussian_filter1d(_profile(levels - levels.min() + 8), 2, order=1, mode="constant")
    return float(slopes @ slopes)


def _pitch(xs: NDArray[np.intp], levels: NDArray[np.float64]) -> float:
    """Find the period of the rows of strokes, strip by strip so that curved lines do not blur it."""
    levels = levels - levels.min()
    length = int(levels.max()) + 1
    strips = (xs - xs.min()) * _STRIPS // (np.ptp(xs) + 1)
    profiles = np.stack([_profile(levels[strips == strip], length) for strip in range(_STRIPS)])
    power = (np.abs(np.fft.rfft(profiles, 4 * length)) ** 2).sum(axis=0)
    similarity = ndimage.gaussian_filter1d(np.fft.irfft(power)[: 2 * length], 1)
    rises = similarity - np.minimum.accumulate(similarity)
    peaks = np.flatnonzero((rises[1:-1] > rises[:-2]) & (rises[1:-1] >= rises[2:])) + 1
    # The similarity falls off over about the height of the small letters, which bounds a sensible pitch.
    first_dip = similarity[: peaks[0]].min() if len(peaks) else 0
    body = int(np.argmax(similarity <= (similarity[0] + first_dip) / 2))
    peaks = peaks[rises[peaks] >= max(0.5 * rises.max(), 0.02 * similarity[0])]
    return float(max(min(peaks[0], 12 * body) if len(peaks) else 7 * body, 8))

"""Separates pen strokes from paper, stains, borders and rules."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Plane = NDArray[np.float32]
Mask = NDArray[np.bool_]

_FAINTEST = 0.05  # of the paper's brightness
_NOISE_MARGIN = 4


def paper_of(grey: NDArray[np.uint8], widest_stroke: int) -> Plane:
    """Return the page without its strokes. Stains and dark borders are wider than those, so they count as paper."""
    return np.asarray(ndimage.grey_closing(grey, size=widest_stroke), dtype=np.float32)


def darkness(grey: NDArray[np.uint8], paper: Plane) -> Plane:
    """Return how much light the ink takes from its paper, from 0 to 1."""
    lit = float(np.percentile(paper[::4, ::4], 75))
    dark: Plane = (paper - grey) / np.maximum(paper, max(lit / 2, 1))
    dark[paper < 0.35 * lit] = 0  # the table or the binding
    return dark


def stroke_level(dark: Plane) -> float:
    """Return the darkness from which a pixel is ink: Otsu's threshold, unless that would only split noise."""
    counts, edges = np.histogram(dark[::2, ::2], bins=128, range=(0, 1))
    below, moment = np.cumsum(counts, dtype=float), np.cumsum(counts * edges[:-1])
    spread = (moment[-1] * below - moment * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    low, middle = np.percentile(dark[::4, ::4], [16, 50])
    return float(max(0.75 * edges[spread.argmax() + 1], middle + _NOISE_MARGIN * (middle - low), _FAINTEST))


def stroke_edges(ink: Mask) -> Mask:
    """Return the left edges of the ink. Letters are full of them; rules, underlines and blots have few."""
    edges = np.zeros_like(ink)
    edges[:, 1:] = ink[:, 1:] & ~ink[:, :-1]
    return edges


def upright_strokes(ink: Mask) -> Mask:
    """Return the stroke edges that are more than the dashes of a faint rule."""
    edges = stroke_edges(ink)
    beside = ndimage.maximum_filter1d(edges, 5, axis=1)
    edges[1:-1] &= beside[:-2] & beside[2:]  # the edge goes on above and below, at any slant of writing
    return edges


def without_specks_and_stamps(ink: Mask, pitch: int) -> Mask:
    labels, _ = ndimage.label(ink, np.ones((3, 3)))
    areas = np.bincount(labels.ravel())
    kept: Mask = ink & (areas >= (pitch / 12) ** 2)[labels]
    for number, box in enumerate(ndimage.find_objects(labels), start=1):
        height, width = labels[box].shape
        if min(height, width) > max(1.6 * pitch, 0.6 * max(height, width)):
            ys, xs = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
            if _is_ring((xs + 1j * ys)[labels[box] == number]):
                kept[box] &= np.hypot(xs, ys) > 1.1
    return kept


def _is_ring(points: NDArray[np.complex128]) -> bool:
    """Tell whether points fill the unit circle's rim nearly all the way round, and end there."""
    rim = points[np.abs(np.abs(points) - 1) < 0.1]
    sectors = np.unique((np.angle(rim) // np.radians(10)).astype(int))
    return len(sectors) >= 30 and bool(np.mean(np.abs(points) > 1.1) < 0.02)


def long_runs(mask: Mask, length: int, axis: int, slack: int = 3) -> Mask:
    """Return the parts of `mask` that run straight along `axis` for `length` pixels, give or take `slack` across."""
    wide = ndimage.maximum_filter1d(mask, slack, axis=1 - axis)
    runs = ndimage.minimum_filter1d(wide, length | 1, axis=axis, mode="constant")
    return np.asarray(ndimage.maximum_filter1d(runs, length | 1, axis=axis), dtype=bool)

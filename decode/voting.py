"""A field is read at several widths, and the readings vote. It has no context to mend what one view misreads."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from htr.core.errors import HtrError
from htr.core.lines import Pixels
from htr.decode.search import Hypothesis
from htr.decode.search.engine import LogProbs, Map

Network: TypeAlias = Callable[[Sequence[Pixels]], list[LogProbs | HtrError]]
Readings: TypeAlias = list[Hypothesis] | HtrError

CANDIDATES = 16  # the readings of each view that take part
_STRETCHES = (0.8, 1.25, 1.55)  # mostly wider, since a cramped figure gets too few frames


def with_votes(
    lines: Sequence[Readings],
    images: Sequence[Pixels],
    network: Network,
    read: Callable[[Iterable[Any]], list[Readings]],
    each: Map,
) -> list[Readings]:
    """Rank each line's readings anew. `read` searches a page's posteriors. A view that fails has no vote."""
    outputs = each(lambda pixels: network(_stretched(pixels)), images)
    views = [read(page) for page in zip(*outputs, strict=True)]
    return [
        own if isinstance(own, HtrError) else _ranked(own, [view for view in others if isinstance(view, list)])
        for own, *others in zip(lines, *views, strict=True)
    ]


def _stretched(pixels: Pixels) -> list[Pixels]:
    """Return the other views of a prepared line."""
    _, height, width = pixels.shape
    sizes = [(max(round(width * stretch), 1), height) for stretch in _STRETCHES]
    planes = list(map(Image.fromarray, pixels))
    views = ([plane.resize(size, Image.Resampling.BICUBIC) for plane in planes] for size in sizes)
    return [np.array(view, np.float32).clip(0, 1) for view in views]


def _ranked(readings: Sequence[Hypothesis], of_views: Iterable[Sequence[Hypothesis]]) -> list[Hypothesis]:
    """Rank a line's own readings by their mean share of each view's probability, whose log becomes their score."""
    views = [readings, *of_views]
    shares: dict[str, float] = defaultdict(float)
    for view in views:
        scores = np.array([reading.score for reading in view])
        own = np.exp(np.maximum(scores - np.logaddexp.reduce(scores), -700)) / len(views)
        for reading, share in zip(view, own, strict=True):
            shares[reading.text] += share
    rescored = (replace(reading, score=float(np.log(shares[reading.text]))) for reading in readings)
    return sorted(rescored, key=lambda reading: -reading.score)

"""Checks a caller's array and brings it into the one form that engines read."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from htr.core.errors import HtrError
from htr.decode.search.engine import LogProbs

MAX_FRAMES = 200_000
_FLOOR = -100.0  # stands for a probability of zero, so that scores stay finite


def as_log_probs(posteriors: ArrayLike, classes: int, blank: int) -> LogProbs:
    """Turn (frames, classes) probabilities, log probabilities or logits into log probabilities, blank last."""
    try:
        scores = np.asarray(posteriors, dtype=np.float32)
    except (TypeError, ValueError, RuntimeError) as error:
        raise HtrError(f"the posteriors are not an array of numbers in main memory ({error})") from error
    _check_shape(scores.shape, classes)
    if blank != classes - 1:
        scores = scores[:, [*range(blank), *range(blank + 1, classes), blank]]
    best = scores.max(axis=1, keepdims=True)
    if not np.isfinite(best).all():
        frame = int(np.argmin(np.isfinite(best)))
        raise HtrError(f"the posteriors hold NaN or infinity, first in frame {frame}. Check the model that made them.")
    if scores.size and scores.min() >= 0 and np.allclose(scores.sum(axis=1), 1, atol=0.02):
        with np.errstate(divide="ignore"):
            scores, best = np.log(scores), np.log(best)
    scores = np.maximum(scores - best, _FLOOR, order="C")
    # Clipped, because exponentials that come out denormal are slow.
    scores -= np.log(np.exp(np.maximum(scores, -30)).sum(axis=1, keepdims=True))
    return np.asarray(scores, dtype=np.float32)


def as_priors(priors: Sequence[float], classes: int, blank: int) -> list[float]:
    """Return the classes' shares of the training frames, blank last."""
    shares = np.asarray(priors, dtype=np.float64)
    if shares.shape != (classes,) or not np.isfinite(shares).all() or shares.min() < 0 or not shares.any():
        raise HtrError(f"the priors must be {classes} probabilities, one for each class and the blank. Give no logs.")
    return list(np.append(np.delete(shares, blank), shares[blank]).tolist())


def _check_shape(shape: tuple[int, ...], classes: int) -> None:
    if len(shape) != 2:
        raise HtrError(f"the posteriors have the shape {shape}. Give one line at a time, as (frames, {classes}).")
    if shape[1] != classes:
        hint = "Transpose them." if shape[0] == classes else "Give the model's own alphabet, without the blank."
        raise HtrError(
            f"the posteriors have {shape[1]} classes, but the alphabet has {classes - 1} labels and the blank. {hint}"
        )
    if shape[0] > MAX_FRAMES:
        raise HtrError(f"the line has {shape[0]} frames, above the limit of {MAX_FRAMES}. Cut it into pieces.")

"""The recogniser's say on what the finder is unsure of. Only the network is asked, so no search changes a page."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.decode.session import ModelSession

Judge = Callable[[Image.Image], float]  # how well a cut line with dark ink reads, from 0 to 1

_BLANK_DOUBT = 0.5  # in characters: one alone proves little


def legibility(session: ModelSession, image: Image.Image) -> float:
    """Return about the mean chance of the characters that are read."""
    (output,) = session.run_lines([Line("line", lambda: image)], False)
    if isinstance(output, HtrError):
        return 0
    log_probs = output.posteriors.log_probs
    best = log_probs.argmax(1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    chances = np.exp(np.maximum.reduceat(log_probs.max(1), starts))[best[starts] != log_probs.shape[1] - 1]
    return float(chances.sum() / (len(chances) + _BLANK_DOUBT))

"""Finds the size and the turn at which the network sees a page best."""

import math
from collections.abc import Callable
from functools import partial

from PIL import Image

from htr.core.finder_maps import THICKNESS
from htr.decode.finder.views import Network, View, largest_scale

_FIRST_PIXELS = 300_000  # of the first look, which suits a letter of 25 lines
_LOOK_FACTOR = 3  # the network still knows writing of 0.4 to 3 times its best size
_NEAR_ENOUGH = 1.25  # times that size
_MAX_ENLARGEMENT = 3
_LOWEST_LINE = 8  # pixels
_LEAST_POINTS = 12  # of clear writing: a letter or two
_OVERSHOOT = 1.3  # the network's guesses of size stay too near the usual
_SURELY_UPRIGHT = 2.0  # log odds, above which the page is not also tried upside down
_UPRIGHT_BONUS = 0.5  # log odds: most writing is the right way up


def best_view(network: Network, page: Image.Image, known_turns: int | None = None) -> View | None:
    """Return the whole page upright and at the network's scale, or None if it shows no writing."""
    if min(page.size) < _LOWEST_LINE:
        return None
    look = partial(View.of, network, page, (0, 0, *page.size))
    view = _first_view(partial(look, known_turns or 0), min(1, math.sqrt(_FIRST_PIXELS / (page.width * page.height))))
    for _ in range(2):
        if not _shows_writing(view):
            return None
        chances = view.turn_chances(view.sure_writing)
        turns = 0 if known_turns is not None or chances[0] + chances[2] > 0.5 else 1 if chances[1] > chances[3] else 3
        scale = min(scale_for(view, view.thickness(view.sure_writing)), largest_scale(view.box))
        if not turns and abs(math.log(scale / view.scale)) < math.log(_NEAR_ENOUGH):
            break
        view = look((view.turns + turns) % 4, scale)
    if not _shows_writing(view):
        return None
    if known_turns is not None or view.uprightness(view.sure_writing) > _SURELY_UPRIGHT:
        return view
    views = view, look((view.turns + 2) % 4, view.scale)
    return max(views, key=lambda view: view.uprightness(view.sure_writing) + _UPRIGHT_BONUS * (view.turns == 0))


def scale_for(view: View, thickness: float) -> float:
    """Return the scale that suits writing of this `thickness` in the view."""
    return min(view.scale * math.pow(THICKNESS / thickness, _OVERSHOOT), _MAX_ENLARGEMENT)


def _first_view(look: Callable[[float], View], scale: float) -> View:
    near, far = look(scale), look(scale / _LOOK_FACTOR)
    # From afar any writing covers more of the page, so that view is taken only if it shows much more.
    if _shows_writing(far) and far.sure_writing.sum() * _LOOK_FACTOR**2 > 3 * near.sure_writing.sum():
        return far
    return near if _shows_writing(near) or scale == 1 else look(min(1, scale * _LOOK_FACTOR))


def _shows_writing(view: View) -> bool:
    return bool((view.writing > 0.8).sum() >= _LEAST_POINTS)

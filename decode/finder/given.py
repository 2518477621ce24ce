"""Lines that a file gives may be marked without their direction, or on a page that lies upside down."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from htr.core import finder_maps as maps
from htr.core.pages.cutting import Frame, cut_line
from htr.core.pages.geometry import Outline
from htr.core.pages.outlines import turned_baseline
from htr.decode.finder.judging import Judge
from htr.decode.finder.views import View

_PAGE_BONUS = 3.0  # log odds that a line lies as its page does
_ASKEW = 60  # degrees
_LEAST_GAIN = 0.1  # in legibility


def put_upright(lines: Sequence[Outline], view: View, page: Image.Image, judge: Judge | None) -> list[Outline]:
    """Give another baseline to each line that runs against its writing, if it then reads better."""
    turned = {line: other for line in lines if (other := _turned(line, view))}
    if judge and turned:
        gains = np.array([judge(cut_line(page, new)) - judge(cut_line(page, old)) for old, new in turned.items()])
        # A short line tells little, so it leans on the others.
        turned = {
            old: turned[old] for old, gain in zip(turned, gains, strict=True) if gain + gains.mean() > _LEAST_GAIN
        }
    return [turned.get(line, line) for line in lines]


def _turned(line: Outline, view: View) -> Outline | None:
    cos, sin = Frame.around(line).along
    angle, logits = (
        math.degrees(math.atan2(sin, cos)),
        view.answers[maps.TURNS][:, view.sure_writing & view.covered_by([line])],
    )
    if not logits.size and (line.baseline or not view.turns):
        return None
    turns = view.turns + int(np.argmax(logits.sum(1) / (logits.shape[1] + 1) + np.array([_PAGE_BONUS, 0, 0, 0])))
    off = (90 * turns - angle + 180) % 360 - 180
    if abs(off) < _ASKEW:
        return None
    return Outline(line.polygon, turned_baseline(line.polygon, -angle - 90 * round(off / 90)))

"""From the network's maps to the lines of a whole page."""

import math

import numpy as np
from PIL import Image

from htr.core.finder_maps import STEP
from htr.core.pages.cutting import cut_line
from htr.core.pages.geometry import Box, Outline
from htr.decode.finder.baselines import Baseline, trace_baselines
from htr.decode.finder.found import FoundPage
from htr.decode.finder.given import put_upright
from htr.decode.finder.judging import Judge
from htr.decode.finder.leftovers import Patch, leftovers
from htr.decode.finder.order import SizedLine, count_rows, reading_order
from htr.decode.finder.seams import outline_lines
from htr.decode.finder.survey import best_view, scale_for
from htr.decode.finder.views import Mask, Network, View

_UPSIDE_DOWN = -1.0  # log odds, below which a line of a few words is looked at again, both ways up
_ONE_WORD, _FEW_WORDS = 1.5, 3  # thicknesses
_LIKELY, _CLEAR = 0.48, 0.66  # strengths of a ridge, which is seldom over 0.8
_STRENGTH_WEIGHT = 0.7  # beside a line's legibility
_WRITTEN = 0.75  # the least of both together
_BEYOND_DOUBT = 7.0  # log odds of being upright; print that is upside down reaches 6
_SAMPLE_LINES = 2
_READS_WELL, _READS_BETTER = 0.9, 0.08  # legibility, and a gain in it
_COLUMN = 4  # short lines above one another
# Areas of leftover writing, in squares of its own thickness. The body of a word of five letters covers about one.
_WORTH_A_LOOK = 0.6
_WORTH_A_NOTICE = 1.2
_MORE_THAN_A_STAMP = 4.0  # whoever marks a page leaves out its stamps and numbers on purpose
_CLEAR_PATCH = 0.82  # the mean chance of writing, which show-through seldom reaches
_AT_EDGE = 1.5  # columns of the maps
_SURE_OF_TURN = 4.0  # log odds
_FAINT = 1.1  # in the network's input, where pale pencil reaches 1.7
_MAX_LOOKS = 12
_LOOK_MARGIN = 1.5  # thicknesses
_SAME_TURN_BONUS = 3.0  # log odds: few lines are upside down among upright ones


class SurveyedPage:
    def __init__(self, network: Network, image: Image.Image, judge: Judge | None, turn: int | None) -> None:
        self._network, self._grey, self._judge = network, image.convert("L"), judge
        self._is_turn_known = turn is not None
        self._view = best_view(network, self._grey, None if turn is None else turn // 90 % 4)

    def found(self) -> FoundPage:
        """Return the lines of the best view, and those that lie another way or have another size."""
        if (view := self._view) is None:
            return FoundPage()
        if not self._is_turn_known and _is_show_through(view):
            return FoundPage(unread=_clear_boxes(leftovers(view, [], _WORTH_A_NOTICE)))
        view = self._righted(view)
        by_turns = {view.turns: self._written(view, _upright_lines(view))}

        def outlines() -> list[Outline]:
            return [line.outline for lines in by_turns.values() for line in lines]

        for patch in leftovers(view, outlines(), _WORTH_A_LOOK)[:_MAX_LOOKS]:
            if view.covered_by(outlines())[patch.points].mean() < 0.5:  # an earlier look may have found it
                look = self._second_look(view, patch, outlines())
                by_turns.setdefault(look.turns, []).extend(self._written(look, _new_lines(look, outlines())))
        turned = [line.outline for turns, lines in by_turns.items() if turns != view.turns for line in lines]
        by_turns[view.turns] = _without_crumbs(by_turns[view.turns], view, turned)
        by_turns[view.turns] = _without_cut_off(by_turns[view.turns], view)
        regions = tuple(region for turns, lines in by_turns.items() for region in reading_order(lines, turns))
        unread = _clear_boxes(leftovers(view, outlines(), _WORTH_A_NOTICE))
        return FoundPage(regions, 90 * view.turns if regions else 0, unread)

    def checked(self, given: list[Outline]) -> tuple[list[Outline], FoundPage]:
        if (view := self._view) is None:
            return given, FoundPage()
        view = self._righted(view)
        missed = [patch for patch in leftovers(view, given, _MORE_THAN_A_STAMP) if not patch.is_stub]
        upright = put_upright(given, view, self._grey, self._judge)
        return upright, FoundPage(turn=90 * view.turns, unread=_clear_boxes(missed))

    def count_rows(self) -> int:
        """Count the lines that stand above one another, but not those at the edge: they may be a neighbour's pieces."""
        if (view := self._view) is None:
            return 0
        lines = [line for line in _upright_lines(view) if line.strength >= _LIKELY]
        longest = max((line.length for line in lines), default=0)
        whole = [line for line in lines if line.length >= max(longest / 4, line.thickness) and _is_whole(view, line)]
        rows = count_rows(_sized(view, whole), view.turns)
        is_one_word = rows == 2 and all(line.length < _FEW_WORDS * line.thickness for line in whole)  # cut loosely
        return 1 if is_one_word else rows

    def lies_turned(self) -> bool:
        """Tell whether the network sees the writing turned, and the whole image reads better once that is undone."""
        if self._view is None or not self._view.turns or self._judge is None:
            return False
        upright = self._grey.rotate(90 * self._view.turns, expand=True)
        return self._judge(upright) >= self._judge(self._grey) + _READS_BETTER

    def _righted(self, view: View) -> View:
        """Turn the view round if the network is unsure which way is up, and the longest lines read better so."""
        if self._judge is None or self._is_turn_known or view.uprightness(view.sure_writing) > _BEYOND_DOUBT:
            return view
        longest = sorted(trace_baselines(view), key=lambda line: line.length * line.strength)[-_SAMPLE_LINES:]
        cuts = [cut_line(self._grey, outline) for outline in outline_lines(view, longest)]
        if not cuts or (as_it_is := np.mean([self._judge(cut) for cut in cuts])) > _READS_WELL:
            return view
        if np.mean([self._judge(cut.rotate(180)) for cut in cuts]) < as_it_is + _READS_BETTER:
            return view
        return View.of(self._network, self._grey, view.box, (view.turns + 2) % 4, view.scale)

    def _written(self, view: View, lines: list[Baseline]) -> list[SizedLine]:
        """Leave out what is neither a clear line nor legible, such as show-through, drawings and the sheet's edge."""
        marks = np.array([line.xs.mean() for line in lines if _is_short(line) and line.strength >= _LIKELY])

        def is_writing(line: Baseline, outline: Outline) -> bool:
            if line.strength >= _CLEAR and not _is_short(line):
                return True
            if _is_short(line) and (abs(marks - line.xs.mean()) < line.thickness / 2).sum() >= _COLUMN:
                return True  # ditto marks and single figures hardly read, but stand in columns
            if self._judge is None:
                return line.strength >= _LIKELY
            return self._judge(cut_line(self._grey, outline)) + _STRENGTH_WEIGHT * line.strength >= _WRITTEN

        return [
            sized for line, sized in zip(lines, _sized(view, lines), strict=True) if is_writing(line, sized.outline)
        ]

    def _second_look(self, view: View, patch: Patch, found: list[Outline]) -> View:
        """Return a view of a patch at its own turn and size."""

        def look_at(box: Box, turns: int) -> View:
            return View.of(self._network, self._grey, box, (view.turns + turns) % 4, scale_for(view, patch.thickness))

        def new_writing(look: View) -> Mask:
            return look.sure_writing & ~look.covered_by(found)

        def uprightness(look: View) -> float:
            return look.uprightness(new_writing(look) & look.is_level) + _SAME_TURN_BONUS * (look.turns == view.turns)

        if patch.is_level:
            look = look_at(patch.box(_LOOK_MARGIN), 0)
            # Beside upright text, the network takes a sideways line for level more often than when it sees it alone.
            new = new_writing(look)
            if 2 * (new & look.is_level).sum() >= new.sum():
                is_sure = uprightness(look) > _SAME_TURN_BONUS
                return look if is_sure else max(look, look_at(look.box, 2), key=uprightness)
        strip = patch.strip(_LOOK_MARGIN)
        return max(look_at(strip, 1), look_at(strip, 3), key=uprightness)


def _clear_boxes(patches: list[Patch]) -> tuple[Box, ...]:
    return tuple(patch.box(margin=0.3) for patch in patches if patch.clarity >= _CLEAR_PATCH)


def _is_short(line: Baseline) -> bool:
    return line.length < _ONE_WORD * line.thickness


def _is_show_through(view: View) -> bool:
    """Mirrored writing that the network does not dismiss looks upside down to it, but not surely so, and is faint."""
    if view.turns != 2 or view.uprightness(view.sure_writing) > _SURE_OF_TURN:
        return False
    ink = view.contrast[view.sure_writing.repeat(STEP[0], axis=0).repeat(STEP[1], axis=1)]
    return bool(np.percentile(ink, 95) < _FAINT)


def _upright_lines(view: View) -> list[Baseline]:
    return [
        line
        for line in trace_baselines(view)
        if line.uprightness > _UPSIDE_DOWN or line.length < _FEW_WORDS * line.thickness
    ]


def _sized(view: View, lines: list[Baseline]) -> list[SizedLine]:
    outlines = outline_lines(view, lines)
    return [SizedLine(outline, line.thickness / view.scale) for outline, line in zip(outlines, lines, strict=True)]


def _without_crumbs(lines: list[SizedLine], view: View, turned: list[Outline]) -> list[SizedLine]:
    """Leave out the letters of `turned` lines that were taken for upright lines of their own."""
    covered = view.covered_by(turned)

    def is_crumb(line: SizedLine) -> bool:
        start, *_, end = line.outline.baseline
        column, row = view.to_points((start, end)).mean(0).round().astype(int)
        return math.dist(start, end) < 1.5 * line.thickness and bool(covered[row, column])

    return [line for line in lines if not is_crumb(line)]


def _without_cut_off(lines: list[SizedLine], view: View) -> list[SizedLine]:
    """Leave out the stubs of a facing page: short lines beside the text that run off the image."""
    spans = [view.to_points(line.outline.baseline)[[0, -1], 0] for line in lines]
    longest = max((right - left for left, right in spans), default=0)
    text = [x for left, right in spans if right - left >= longest / 2 for x in (left, right)]
    first, last = np.sort(view.to_points((view.box[:2], view.box[2:]))[:, 0])

    def is_stub(left: float, right: float) -> bool:
        is_off = (left < first + _AT_EDGE and right < min(text)) or (right > last - _AT_EDGE and left > max(text))
        return is_off and right - left < longest / 4

    return [line for line, span in zip(lines, spans, strict=True) if not is_stub(*span)]


def _is_whole(view: View, line: Baseline) -> bool:
    x, y = line.xs.mean(), line.ys.mean()
    left, top, right, bottom = view.box
    edges = view.to_page(np.array([(x, y - 0.7 * line.above), (x, y + 0.3 * line.below)]))
    return all(left < x < right and top < y < bottom for x, y in edges)


def _new_lines(view: View, found: list[Outline]) -> list[Baseline]:
    covered = view.covered_by(found)

    def is_new(line: Baseline) -> bool:
        rows = ((line.ys - 0.3 * line.above) // STEP[0]).astype(int).clip(0)
        return bool(covered[rows, (line.xs // STEP[1]).astype(int)].mean() < 0.4)

    return [line for line in trace_baselines(view) if is_new(line)]

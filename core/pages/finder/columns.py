"""Chooses the runs of writing that form columns of text, and puts them in reading order."""

import numpy as np

from htr.core.pages.finder.ridges import Ridge, extended, link
from htr.core.pages.finder.sheet import PITCH, Sheet

_SPARSEST = 0.3  # of the strokes per column of the page's usual line
_LIGHTEST_RUN = 0.5  # in pitches of the usual line: a short word
_LIGHTEST_LINE = 1.0
_COLUMN_EDGE = 0.2  # a column ends where fewer than this share of its lines reach
_NARROWEST_COLUMN = 5 * PITCH
_LIGHTEST_COLUMN = 0.3  # of the main one; anything less is a margin


def select_lines(sheet: Sheet, ridges: list[Ridge]) -> list[Ridge]:
    """Return the lines of the main column and of others nearly as full, left to right and top to bottom."""
    if not ridges:
        return []
    usual = float(np.average([ridge.density for ridge in ridges], weights=[ridge.weight**2 for ridge in ridges]))
    runs = [r for r in ridges if r.density >= _SPARSEST * usual and r.weight >= _LIGHTEST_RUN * PITCH * usual]
    lines = []
    for column in _columns(sheet, runs):
        heavy = [line for line in link(column, sheet) if line.weight >= _LIGHTEST_LINE * PITCH * usual]
        lines += _top_down([extended(line, sheet) for line in heavy if not _is_flourish(line, heavy)])
    return lines


def _is_flourish(line: Ridge, lines: list[Ridge]) -> bool:
    """Tell the loops of capitals and descenders, which lie nearer to a far heavier line than its neighbours do."""
    return any(
        other.weight > 5 * line.weight
        and other.left - PITCH < line.middle < other.right + PITCH
        and abs(np.interp(line.middle, other.xs, other.ys) - line.level) < 0.85 * PITCH
        for other in lines
    )


def _columns(sheet: Sheet, runs: list[Ridge]) -> list[list[Ridge]]:
    cores: list[list[Ridge]] = []
    rest = runs
    while rest:
        core = _fullest_column(sheet, rest)
        if cores and _weight(core) < _LIGHTEST_COLUMN * _weight(cores[0]):
            break
        rest = [run for run in rest if run not in core]
        is_narrow = max(len(run.ys) for run in core) < _NARROWEST_COLUMN
        if not (cores and (is_narrow or _runs_off_the_image(sheet, core))):
            cores.append(core)
    for core in cores:  # a date, or the end of a long line, may lie where few other lines reach
        lines = link(core, sheet)
        left, right = int(np.percentile([line.left for line in lines], 15)), max(line.right for line in lines)
        near = [run for run in rest if run.right > left + PITCH and run.left < right + PITCH]
        core += [run for run in near if not _crosses_fold(sheet, run, (left + right) // 2)]
        rest = [run for run in rest if run not in core]
    return sorted(cores, key=lambda core: np.median([run.middle for run in core]))


def _fullest_column(sheet: Sheet, runs: list[Ridge]) -> list[Ridge]:
    cover = np.zeros(sheet.ink.shape[1])
    for run in runs:
        cover[run.left : run.right] += min(len(run.ys), _NARROWEST_COLUMN)
    peak = int(cover.argmax())
    thin = np.flatnonzero(cover < _COLUMN_EDGE * cover[peak])
    left, right = thin[thin < peak].max(initial=0), thin[thin > peak].min(initial=len(cover))
    return [
        run
        for run in runs
        if run.left <= peak < run.right or (left <= run.middle <= right and not _crosses_fold(sheet, run, peak))
    ]


def _weight(runs: list[Ridge]) -> float:
    return sum(run.weight for run in runs)


def _crosses_fold(sheet: Sheet, run: Ridge, x: int) -> bool:
    return bool(sheet.folds[int(run.level), min(run.middle, x) : max(run.middle, x)].any())


def _runs_off_the_image(sheet: Sheet, runs: list[Ridge]) -> bool:
    """Tell the sliver of a facing page, whose lines are cut by the image's edge."""
    cut = [
        run
        for run in runs
        if not (sheet.covers(run.left - PITCH // 2, run.ys[0]) and sheet.covers(run.right + PITCH // 2, run.ys[-1]))
    ]
    return _weight(cut) > 0.5 * _weight(runs)


def _top_down(lines: list[Ridge]) -> list[Ridge]:
    """Sort by height, but left to right where lines stand side by side."""
    ordered = sorted(lines, key=lambda line: line.level)
    for index in range(1, len(ordered)):
        first, second = ordered[index - 1], ordered[index]
        if second.level - first.level < 0.5 * PITCH and second.right <= first.middle:
            ordered[index - 1 : index + 1] = second, first
    return ordered

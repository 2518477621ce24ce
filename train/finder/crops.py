"""Random views of marked pages: scaled, turned, thinned out and put side by side."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from htr.core.finder_maps import STEP, THICKNESS, Map, contrast
from htr.train.finder import wear
from htr.train.finder.marks import Array, Mark
from htr.train.finder.pages import MarkedPage
from htr.train.finder.targets import Targets

SHAPE = (224, 352)  # of a crop, in pixels


def random_crop(page: MarkedPage, others: Sequence[MarkedPage], random: Generator) -> tuple[Map, Map]:
    """Return the network's input and its stacked targets. `others` lend notes and show-through."""

    def other_view() -> tuple[Map, list[Mark]]:
        return _random_view(others[int(random.integers(len(others)))], random)

    kind = random.random()
    if kind < 0.1:
        grey, targets = _facing_pages(page, random)
    else:
        grey, marks = _random_view(page, random)
        if kind < 0.13:  # the back of a sheet, or rough paper
            grey, marks = _paper(grey) + wear.grain(SHAPE, random) * random.uniform(0, 20) * (kind < 0.11), []
        elif kind < 0.2:  # a short note, or one cut line
            marks = _neighbours(marks, random)
            grey = _blend(_paper(grey), grey, _covered(marks))
        elif kind < 0.28:  # a pale ink among a dark one
            grey = _blend(grey, _paper(grey), _covered(_neighbours(marks, random)) * random.uniform(0.4, 0.75))
        targets = Targets.draw(marks, SHAPE).stacked()
        if kind > 0.92:
            _put_beside(grey, targets, *other_view(), random)
    if random.random() < (0.6 if 0.1 < kind < 0.2 else 0.15):
        grey = wear.shown_through(grey, other_view()[0], random)
    return contrast(wear.worn(grey, random)), targets


def _random_view(page: MarkedPage, random: Generator) -> tuple[Map, list[Mark]]:
    angle = random.normal(0, 0.025) if random.random() < 0.88 else random.uniform(-0.6, 0.6)
    matrix = _pose(page, angle + random.choice(4, p=[0.8, 0.05, 0.1, 0.05]) * math.pi / 2, random)
    size, place = np.array(page.load().shape[:0:-1]), random.random()
    line = page.marks[random.integers(len(page.marks))].baseline
    centre = line[0] + random.random() * (line[-1] - line[0]) + random.normal(0, 2 * page.thickness, 2)
    if place < 0.3:  # also where nothing is written: drawings, show-through and the edges of the sheet
        centre = random.uniform(-0.1, 1.1, 2) * size
    inset = np.minimum(0.8 * _reach(matrix), size / 2)
    return _view(page, matrix, np.clip(centre, inset, size - inset), random)


def _facing_pages(page: MarkedPage, random: Generator) -> tuple[Map, Map]:
    """Put the starts of some of the page's lines right behind the ends of others."""
    matrix, seam = _pose(page, random.normal(0, 0.015), random), int(random.uniform(0.3, 0.7) * SHAPE[1]) // STEP[1]
    ends = np.array([mark.baseline[[0, -1]] for mark in page.marks]) @ matrix.T
    halves = []
    for side, part in ((1, np.s_[:seam]), (-1, np.s_[seam:])):
        x, y = ends[random.integers(len(ends))].mean(0)
        xs, ys = ends.T
        is_near = (abs(ys.mean(0) - y) < SHAPE[0] / 2) & (xs.min(0) - 1 <= x) & (x <= xs.max(0) + 1)
        edge = side * ((side * xs[:, is_near]).max() + random.uniform(1, 14))
        centre = np.linalg.solve(matrix, (edge + SHAPE[1] / 2 - seam * STEP[1], y + random.uniform(-15, 15)))
        grey, marks = _view(page, matrix, centre.clip(0, page.load().shape[:0:-1]), random)
        pixels = grey.reshape(SHAPE[0], -1, STEP[1])[:, part].reshape(SHAPE[0], -1)
        halves.append((pixels / (_paper(grey)[0, 0] + 1), Targets.draw(marks, SHAPE).stacked()[..., part]))
    light, targets = (np.concatenate(parts, axis=-1) for parts in zip(*halves, strict=True))
    return light * _paper(grey), targets


def _pose(page: MarkedPage, angle: float, random: Generator) -> Array:
    """Return a matrix that turns the page, scales it and slants it."""
    is_usual = random.random() < 0.8
    thickness = THICKNESS * math.exp(random.normal(0, 0.2) if is_usual else random.uniform(-1, 1.2))
    cos, sin = math.cos(angle), math.sin(angle)
    shape = np.array([[math.exp(random.normal(0, 0.13)), random.normal(0, 0.08)], [0, 1]])
    return np.asarray(thickness / page.thickness * np.array([[cos, -sin], [sin, cos]]) @ shape)


def _reach(matrix: Array) -> Array:
    """Return half the width and height of the part of a page that a crop can show."""
    return np.asarray(np.abs(np.linalg.inv(matrix)) @ SHAPE[::-1] / 2 + 2)


def _view(page: MarkedPage, matrix: Array, centre: Array, random: Generator) -> tuple[Map, list[Mark]]:
    """Return grey levels from 0 to 255 around `centre`, and the lines that reach into them."""
    grey, inverse, reach = page.load()[0], np.linalg.inv(matrix), _reach(matrix)
    scale, shift = math.sqrt(abs(np.linalg.det(matrix))), np.array(SHAPE[::-1]) / 2 - matrix @ centre

    # The part in view is resized first, because Pillow's affine transform does not average what it shrinks.
    low = np.maximum(centre - reach, 0).astype(int)
    part = Image.fromarray(grey[low[1] : int(centre[1] + reach[1]), low[0] : int(centre[0] + reach[0])])
    resized = part.resize([max(1, round(side * scale)) for side in part.size], Image.Resampling.BICUBIC)
    to_part = np.c_[inverse, -inverse @ shift - low] * (np.array(resized.size) / part.size)[:, None]
    around = int(np.median(np.asarray(resized)[::8, ::8]) if random.random() < 0.6 else random.integers(256))
    view = resized.transform(
        SHAPE[::-1], Image.Transform.AFFINE, to_part.ravel().tolist(), Image.Resampling.BILINEAR, fillcolor=around
    )
    near = np.all(np.abs(page.middles - centre) < reach + page.reaches, axis=1)
    return np.array(view, np.float32), [page.marks[number].moved(matrix, shift) for number in np.flatnonzero(near)]


def _neighbours(marks: list[Mark], random: Generator) -> list[Mark]:
    first = random.integers(max(1, len(marks)))
    return marks[first : first + random.choice([1, 1, 2, 3])]


def _covered(marks: list[Mark]) -> Map:
    mask = Image.new("L", SHAPE[::-1])
    for mark in marks:
        down = mark.direction[::-1] * (-1, 1)
        edges = np.r_[mark.baseline - mark.above * down, mark.baseline[::-1] + mark.below * down]
        ImageDraw.Draw(mask).polygon(edges.ravel().tolist(), fill=1)
    return np.asarray(mask, np.float32)


def _paper(grey: Map) -> Map:
    return np.full_like(grey, np.percentile(grey[::4, ::4], 60))


def _blend(first: Map, second: Map, share: Map) -> Map:
    return first + share * (second - first)


def _put_beside(grey: Map, targets: Map, other: Map, marks: list[Mark], random: Generator) -> None:
    """Give one side of the crop to another view, beyond a strip of paper."""
    axis = int(random.random() < 0.7)
    start = int(random.uniform(0.25, 0.65) * SHAPE[axis]) // STEP[axis]
    end = start + int(random.uniform(12, 48)) // STEP[axis]
    paper = _paper(grey)
    other = other * (paper[0, 0] + 1) / (_paper(other)[0, 0] + 1) * random.uniform(0.9, 1.05)
    for first, pixels, drawn in ((start, paper, Targets.draw([], SHAPE)), (end, other, Targets.draw(marks, SHAPE))):
        grey.swapaxes(0, axis)[first * STEP[axis] :] = pixels.swapaxes(0, axis)[first * STEP[axis] :]
        targets.swapaxes(0, axis + 1)[first:] = drawn.stacked().swapaxes(0, axis + 1)[first:]

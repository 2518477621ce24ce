"""Draws what the network should answer for a crop, and scores what it does answer."""

import math
from dataclasses import dataclass, fields

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from htr.core import finder_maps as maps
from htr.core.finder_maps import STEP, THICKNESS, Map
from htr.train.finder.marks import Mark

# The chance that writing far from every marked line would have been marked. Editors skip notes and facing pages,
# and at 1 the network would learn to skip them too. At 0.75 it takes show-through and the sheet's edges for lines.
MARKED_ELSEWHERE = 0.95
_MAX_SLOPE = math.radians(50)  # of a line that counts as upright


@dataclass
class Targets:
    baseline: Map
    end: Map
    writing: Map
    above: Map  # these three hold only where there is writing
    below: Map
    turn: Map
    marked: Map  # the chance that writing here would have been marked
    stress: Map  # more on short lines, which have few points but count as much as any

    @classmethod
    def draw(cls, marks: list[Mark], shape: tuple[int, int]) -> "Targets":
        """`shape` is the crop's, in pixels."""
        targets = cls(*np.zeros((len(fields(cls)), shape[0] // STEP[0], shape[1] // STEP[1]), np.float32))
        targets.marked[:], targets.stress[:] = MARKED_ELSEWHERE, 1
        for mark in marks:
            targets._add(mark)
        return targets

    def stacked(self) -> Map:
        return np.stack([getattr(self, field.name) for field in fields(self)])

    def _add(self, mark: Mark) -> None:
        thickness = max(mark.thickness, 10)
        (left, top), (right, bottom) = mark.baseline.min(0) - 1.2 * thickness, mark.baseline.max(0) + 1.2 * thickness
        rows = np.arange(max(0, int(top / STEP[0])), min(len(self.end), int(bottom / STEP[0]) + 1))
        columns = np.arange(max(0, int(left / STEP[1])), min(self.end.shape[1], int(right / STEP[1]) + 1))
        if not rows.size or not columns.size:
            return
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        along, depth = mark.place((columns + 0.5) * STEP[1], (rows[:, None] + 0.5) * STEP[0])
        inside = np.minimum(along, mark.length - along)  # how far from the nearer end

        body = (inside > -2) & (depth > -0.65 * mark.above) & (depth < 0.12 * thickness + 1)
        angle = math.atan2(mark.direction[1], mark.direction[0])
        self.writing[window][body] = 1
        self.above[window][body] = math.log(max(mark.above, 0.3 * thickness) / THICKNESS)
        self.below[window][body] = math.log(max(mark.below, 0.1 * thickness) / THICKNESS)
        self.turn[window][body] = round(angle / (math.pi / 2)) % 4
        self.marked[window][(inside > -thickness) & (depth > -mark.above) & (depth < mark.below + 2)] = 1
        self.stress[window][(inside > -2) & (abs(depth) < 0.25 * thickness)] = 1 + thickness / max(
            mark.length, thickness
        )
        if abs(angle) < _MAX_SLOPE:
            band = np.clip(1.5 - np.abs(depth) / (0.14 * min(thickness, 2 * THICKNESS)), 0, 1)
            self.baseline[window] = np.maximum(self.baseline[window], band * np.clip(inside / 4 + 0.5, 0, 1))
            tip = np.clip(1.5 - np.abs(inside) / max(4, 0.2 * thickness), 0, 1)
            self.end[window] = np.maximum(self.end[window], band * tip)


def loss(answers: Tensor, targets: Tensor) -> Tensor:
    """Return the sum over the crops of `answers`, (N, MAPS, H, W), given their stacked `targets`."""
    baseline, end, writing, above, below, turn, marked, stress = targets.unbind(1)
    judged = _judged(turn)
    reaches = torch.stack([above, below], 1)
    extents = functional.smooth_l1_loss(answers[:, maps.EXTENTS], reaches, reduction="none", beta=0.1)
    turns = functional.cross_entropy(answers[:, maps.TURNS], turn.long(), reduction="none")
    total = (
        4 * judged * _marking_loss(answers[:, maps.BASELINE], baseline, marked, stress)
        + 4 * judged * _marking_loss(answers[:, maps.END], end, marked, stress=2)
        + _marking_loss(answers[:, maps.WRITING], writing, marked)
        + writing * (extents[:, 0] + 0.5 * extents[:, 1] + turns)
    )
    return total.mean((1, 2)).sum()


def overlap(answers: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """Count the points of baselines that answers and targets share, and those of both together."""
    baseline, *_, turn, _, _ = targets.unbind(1)
    ours, true = (answers[:, maps.BASELINE] > 0) * _judged(turn), baseline > 0.5
    return (ours * true).sum(), (ours + true).sum()


def _judged(turn: Tensor) -> Tensor:
    """Leave out upside-down lines: a few letters may not tell them from the lines that are to be marked."""
    return 1 - functional.max_pool2d((turn == 2).float(), (7, 3), 1, (3, 1))


def _marking_loss(logits: Tensor, target: Tensor, marked: Tensor, stress: Tensor | float = 1) -> Tensor:
    """Cross-entropy, where what is there is marked only with the chance `marked`."""
    unmarked = torch.log(1 - marked * logits.sigmoid() + 1e-6)
    return -stress * target * functional.logsigmoid(logits) - (1 - target) * unmarked

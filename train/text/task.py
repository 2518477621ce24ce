"""Teaches a network to write the text of line images."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import torch

from htr.core.alphabet import min_frames
from htr.train.augment import add_blots, augment
from htr.train.network import TextNetwork
from htr.train.progress import Progress, Record
from htr.train.recipe import Recipe, Training
from htr.train.task import Fingerprint, Loss, Start, Task, Validation
from htr.train.team import Team
from htr.train.text import data
from htr.train.text.batch import Batch
from htr.train.text.ctc import ctc_losses, limited, occupancy
from htr.train.text.samples import Sample
from htr.train.text.start import starting_network
from htr.train.text.validation import validate


class TextTask(Task[Sample, Batch]):
    """Its unit is the label, and its tally each class's frames."""

    network: TextNetwork

    def __init__(self, network: TextNetwork, settings: Training, lines: data.Data) -> None:
        self.network, self.settings, self._data = network, settings, lines
        self.train, self.val, self.held_out = lines.train, lines.val, lines.held_out
        self.unreadable, self.files = lines.unreadable, lines.files
        self.tally_size = network.info.alphabet.classes

    @classmethod
    def set_up(cls, recipe: Recipe, start: Start) -> Self:
        train, val = data.read(recipe, start)
        network = start.network or starting_network(recipe, train, start)
        assert isinstance(network, TextNetwork)
        return cls(network, recipe.training, data.load(train, val, network, recipe, start))

    def fingerprint(self) -> Fingerprint:
        return self._data.fingerprint

    def units(self, samples: Sequence[Sample]) -> int:
        return sum(len(sample.labels or ()) for sample in samples)

    def load(self, samples: Sequence[Sample]) -> Batch:
        return Batch.of(samples)

    def augment(self, batch: Batch, device: torch.device) -> Batch:
        info, batch = self.network.info, batch.as_floats(device)
        images, sizes = batch.images, batch.sizes
        if self.settings.augment:
            frames = torch.tensor([min_frames(sample.labels or ()) for sample in batch.samples])
            least_widths = (frames + 1) * info.frame_stride + math.ceil(2 * info.frame_offset)
            images, sizes = augment(images, sizes, batch.paper, least_widths, self.settings.augment)
        if self.settings.blots:
            images = add_blots(images, batch.paper, self.settings.blots)
        return replace(batch, images=images, sizes=sizes)

    def loss(self, batch: Batch) -> Loss:
        log_probs, lengths = self.network(batch.images, batch.sizes)
        targets = [sample.labels or () for sample in batch.samples]
        losses = limited(ctc_losses(log_probs, lengths, targets), targets, self.settings.loss_limit)
        return Loss(losses.sum(), occupancy(log_probs, lengths))

    def validate(self, team: Team) -> Validation:
        return validate(self.network, self.val, self.settings, team)

    def end_epoch(self, progress: Progress) -> None:
        self.network.info = replace(self.network.info, priors=progress.priors() or self.network.info.priors)

    def describe(self) -> str:
        return f"{super().describe()}, {self.network.info.alphabet.blank} characters"

    def describe_score(self, before: Record | None, after: Record) -> str:
        score = super().describe_score(before, after).replace("Error", "Greedy CER", 1)
        return f"{score} {self._data.caveat}".strip()

"""Teaches a network to mark the lines of pages."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from htr.core.bundled import resolve
from htr.core.errors import HtrError
from htr.core.finder_info import FinderInfo
from htr.train.finder import targets
from htr.train.finder.crops import SHAPE, random_crop
from htr.train.finder.network import FinderNetwork
from htr.train.finder.pages import MarkedPage, read_pages
from htr.train.models import load_model
from htr.train.recipe import Recipe
from htr.train.specs import LAYERS
from htr.train.task import Fingerprint, Loss, Start, Task, Validation
from htr.train.team import Team
from htr.train.text.store import PixelStore

EPOCH_CROPS = 800  # at least, so that few pages are not validated after every few steps
VALIDATION_CROPS = 96
_LINES_A_CROP = 70  # a fuller page gives more crops, up to four
_HELD_OUT_SHARE = 0.1
_FEWEST_TO_HOLD_OUT = 5


@dataclass(frozen=True)
class Draw:
    """A page to take one crop from."""

    page: MarkedPage
    height: int = SHAPE[0]
    width: int = SHAPE[1]

    @property
    def id(self) -> str:
        return self.page.id


@dataclass(frozen=True)
class Batch:
    pages: Sequence[MarkedPage]
    # Once the crops are drawn:
    images: Tensor = field(default_factory=Tensor)
    targets: Tensor = field(default_factory=Tensor)


class FinderTask(Task[Draw, Batch]):
    """Its unit is the crop."""

    SAMPLES = "pages"
    FLAG = "finder"

    network: FinderNetwork

    def __init__(self, network: FinderNetwork, recipe: Recipe, start: Start) -> None:
        self.network, self.settings = network, recipe.training
        store = PixelStore(start.folder)
        pages, self.unreadable = read_pages(recipe.train, store)
        if recipe.val:
            val, unreadable = read_pages(recipe.val, store)
            self.unreadable += unreadable
        else:
            self.held_out = self._hold_out(len(pages)) if start.held_out is None else start.held_out
            val = [page for number, page in enumerate(pages) if number in self.held_out]
        self._pages = [page for number, page in enumerate(pages) if number not in self.held_out]
        draws = [Draw(page) for page in self._pages for _ in range(min(4, math.ceil(len(page.marks) / _LINES_A_CROP)))]
        self.train = draws * math.ceil(EPOCH_CROPS / max(1, len(draws)))
        self.val = [Draw(page) for page in val]
        self.files = [page.image_path for page in (*pages, *val) if page.image_path]

    @classmethod
    def set_up(cls, recipe: Recipe, start: Start) -> Self:
        if start.train or start.module or start.alphabet:
            raise HtrError("a finder learns from ALTO or PAGE files. It takes no lines, module or alphabet.")
        network = start.network or _starting_network(recipe, start)
        assert isinstance(network, FinderNetwork)
        return cls(network, recipe, start)

    def fingerprint(self) -> Fingerprint:
        truth, pixels = hashlib.sha256(), hashlib.sha256()
        for page in (*self._pages, *(draw.page for draw in self.val)):
            truth.update(np.concatenate([mark.baseline for mark in page.marks]).astype(np.float32).tobytes())
            pixels.update(page.load().tobytes())
        return Fingerprint(truth.hexdigest(), pixels.hexdigest())

    def units(self, samples: Sequence[Draw]) -> int:
        return len(samples)

    def load(self, samples: Sequence[Draw]) -> Batch:
        return Batch([draw.page for draw in samples])

    def augment(self, batch: Batch, device: torch.device) -> Batch:
        random = np.random.default_rng(int(torch.randint(2**62, ())))
        return _cropped(batch.pages, self._pages, random, device)

    def loss(self, batch: Batch) -> Loss:
        return Loss(targets.loss(self._answers(batch), batch.targets))

    @torch.no_grad()
    def validate(self, team: Team) -> Validation:
        """The error is 1 - F1 of the baseline map's points, on crops that are the same each time."""
        self.network.eval()
        pages, sums = [draw.page for draw in self.val], torch.zeros(3, dtype=torch.float64)
        for number in range(team.rank, VALIDATION_CROPS, team.size):
            batch = _cropped([pages[number % len(pages)]], pages, np.random.default_rng(number), team.device)
            answers = self._answers(batch)
            sums += torch.stack([targets.loss(answers, batch.targets), *targets.overlap(answers, batch.targets)]).cpu()
        loss, shared, both = team.total(sums).tolist()
        return Validation({"val_loss": loss / VALIDATION_CROPS, "val_error": 1 - 2 * shared / max(both, 1)})

    def describe(self) -> str:
        return f"{len(self._pages)} pages, {len(self.val)} to validate on"

    def _answers(self, batch: Batch) -> Tensor:
        answers: Tensor = self.network(batch.images, torch.tensor([SHAPE] * len(batch.images)))
        return answers

    def _hold_out(self, pages: int) -> list[int]:
        if not self.settings.hold_out or pages < _FEWEST_TO_HOLD_OUT:
            return []
        shuffled = np.random.default_rng(self.settings.seed).permutation(pages)
        return sorted(shuffled[: math.ceil(_HELD_OUT_SHARE * pages)].tolist())


def _cropped(
    pages: Sequence[MarkedPage], others: Sequence[MarkedPage], random: Generator, device: torch.device
) -> Batch:
    crops = [random_crop(page, others, random) for page in pages]
    images, drawn = (torch.from_numpy(np.stack(part)).to(device) for part in zip(*crops, strict=True))
    return Batch(pages, images[:, None], drawn)


def _starting_network(recipe: Recipe, start: Start) -> FinderNetwork:
    """Make the recipe's network, or go on from `start.init`, which brings its own layers."""
    if start.init is None:
        torch.manual_seed(recipe.training.seed)
        return FinderNetwork(FinderInfo(tuple(LAYERS.dump_python(recipe.layers, mode="json")), recipe.license))
    network = load_model(resolve(start.init, "finder"))
    if not isinstance(network, FinderNetwork):
        raise HtrError(f"{start.init}: this model reads text, and finds no lines. Give a finder, or 'default'.")
    network.info = replace(network.info, license=recipe.license or network.info.license)
    return network

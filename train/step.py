"""One step of training: the CTC gradient of a batch, and the update."""

import math
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.parallel import DistributedDataParallel

from htr.core.alphabet import min_frames
from htr.core.console import log
from htr.core.errors import HtrError
from htr.train.augment import add_blots, augment
from htr.train.batching import Batch
from htr.train.corpus import Sample
from htr.train.network import Network
from htr.train.optimizers import make_optimizers
from htr.train.recipe import Training
from htr.train.team import Team

# What a plain RuntimeError says instead: on the CPU, there under Windows, and from CUDA, cuBLAS and cuDNN themselves.
_NO_MEMORY = ("can't allocate memory", "not enough memory", "out of memory", "ALLOC_FAILED", "ALLOCATION_FAILED")


@dataclass(frozen=True)
class StepResult:
    applied: bool  # False if the loss or the gradient was not finite
    loss: float  # in nats, summed over the lines of all processes
    occupancy: Tensor  # the frames that CTC aligned to each class
    augment_seconds: float


def ctc_losses(log_probs: Tensor, lengths: Tensor, targets: Sequence[Sequence[int]]) -> Tensor:
    """Return each line's loss in nats; infinite if it has too few frames."""
    labels = torch.tensor(list(chain.from_iterable(targets)), dtype=torch.int64, device=log_probs.device)
    counts = torch.tensor([len(target) for target in targets])
    blank = log_probs.shape[2] - 1
    return functional.ctc_loss(log_probs.transpose(0, 1), labels, lengths, counts, blank, reduction="none")


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or any(text in str(error) for text in _NO_MEMORY)


def too_large_for_memory(line: Sample) -> HtrError:
    return HtrError(
        f"{line.id}: this line of {line.width} x {line.height} pixels does not fit in memory even alone. "
        "Free some memory and add --resume, or remove the line."
    )


class Stepper:
    def __init__(self, network: Network, settings: Training, team: Team) -> None:
        self.network, self._settings, self._team = network.to(team.device), settings, team
        self.bfloat16 = settings.bfloat16 and team.has_bfloat16
        self.optimizers = make_optimizers(network, settings)
        self._parallel = DistributedDataParallel(network) if team.size > 1 else None
        self._pixel_limit = math.inf  # the smallest padded batch that did not fit in memory
        self._augment_seconds = 0.0

    def step(self, batch: Batch | None, labels: int, rate: float) -> StepResult:
        """Train on this process's share of a batch that has `labels` labels in all."""
        self.network.train()
        self._augment_seconds = 0.0
        with self._parallel.no_sync() if self._parallel else nullcontext():
            sums = self._accumulate(batch)
        if self._parallel:
            self._share_gradients(self._parallel)
        sums = self._team.total(sums)
        limit = self._settings.clip * max(labels, 1) if self._settings.clip else math.inf
        norm = torch.nn.utils.clip_grad_norm_(self.network.parameters(), limit, foreach=True)
        applied = bool(sums.isfinite().all()) and bool(norm.isfinite())
        if applied:
            for optimizer in self.optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = rate
                optimizer.step()
        return StepResult(applied, float(sums[0]), sums[1:], self._augment_seconds)

    def _accumulate(self, batch: Batch | None) -> Tensor:
        """Set the gradients, in as many parts as memory demands. Returns the loss, then the occupancies."""
        while True:
            self.network.zero_grad()
            sums = torch.zeros(1 + self.network.info.alphabet.classes, dtype=torch.float64)
            for part in self._parts(batch) if batch else []:
                try:
                    sums += self._backward(part)
                except (MemoryError, RuntimeError) as error:
                    if not is_out_of_memory(error):
                        raise
                    self._lower_limit(part)
                    break  # the gradients may hold half of that part, so start again
            else:
                return sums

    def _parts(self, batch: Batch) -> list[Batch]:
        if len(batch.samples) == 1 or batch.images.numel() < self._pixel_limit:
            return [batch]
        half = len(batch.samples) // 2
        return self._parts(Batch.of(batch.samples[:half])) + self._parts(Batch.of(batch.samples[half:]))

    def _lower_limit(self, failed: Batch) -> None:
        if len(failed.samples) == 1:
            raise too_large_for_memory(failed.samples[0])
        if self._pixel_limit == math.inf:
            log.warning("Out of memory: large batches are split from now on. The gradients stay the same.")
        self._pixel_limit = failed.images.numel()

    def _backward(self, batch: Batch) -> Tensor:
        targets = [sample.labels or () for sample in batch.samples]
        images, sizes = self._inputs(batch, targets)
        with torch.autocast(self._team.device.type, torch.bfloat16, enabled=self.bfloat16):
            log_probs, lengths = self.network(images, sizes)
        log_probs.retain_grad()
        loss = ctc_losses(log_probs, lengths, targets).sum()
        loss.backward()
        # torch's CTC gradient is the posterior minus the occupancy, and zero beyond a line's end.
        in_line = (torch.arange(log_probs.shape[1]) < lengths[:, None]).to(log_probs.device)
        occupancy = (log_probs.detach().exp() * in_line[..., None] - log_probs.grad).sum((0, 1))
        return torch.cat([loss.detach().view(1), occupancy]).cpu()

    def _inputs(self, batch: Batch, targets: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        start, info = time.perf_counter(), self.network.info
        (images, paper), sizes = batch.floats(self._team.device), batch.sizes
        if self._settings.augment:
            frames = torch.tensor([min_frames(target) for target in targets])
            least_widths = (frames + 1) * info.frame_stride + math.ceil(2 * info.frame_offset)
            images, sizes = augment(images, sizes, paper, least_widths, self._settings.augment)
        if self._settings.blots:
            images = add_blots(images, paper, self._settings.blots)
        self._augment_seconds += time.perf_counter() - start
        return images, sizes

    def _share_gradients(self, parallel: DistributedDataParallel) -> None:
        """Sum the gradients over all processes.

        A pass over one pixel sets off the exchange, so that it happens exactly once in each process, whether its share
        was empty, whole or split.
        """
        pixel = torch.ones(1, self.network.info.preparation.channels, 1, 1, device=self._team.device)
        (parallel(pixel, torch.ones(1, 2, dtype=torch.int64))[0].sum() * 0).backward()
        for parameter in self.network.parameters():
            if parameter.grad is not None:
                parameter.grad *= self._team.size  # DistributedDataParallel averages

"""One step of training: the gradient of a batch, and the update."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

import torch
from torch import Tensor

from htr.core.console import log
from htr.core.errors import HtrError
from htr.train.optimizers import make_optimizers
from htr.train.own_network import OwnNetwork
from htr.train.task import B, Example, S, Task
from htr.train.team import Team

# What a plain RuntimeError says instead: on the CPU, there under Windows, and from CUDA, cuBLAS and cuDNN themselves.
_NO_MEMORY = ("can't allocate memory", "not enough memory", "out of memory", "ALLOC_FAILED", "ALLOCATION_FAILED")


@dataclass(frozen=True)
class StepResult:
    applied: bool  # False if the loss or the gradient was not finite
    loss: float  # summed over the samples of all processes
    tally: Tensor
    augment_seconds: float


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError | torch.OutOfMemoryError) or any(text in str(error) for text in _NO_MEMORY)


def too_large_for_memory(sample: Example) -> HtrError:
    return HtrError(
        f"{sample.id}: its {sample.width} x {sample.height} pixels do not fit in memory even alone. "
        "Free some memory and add --resume, or remove it."
    )


class Stepper(Generic[S, B]):
    def __init__(self, task: Task[S, B], team: Team) -> None:
        self._task, self._team = task, team
        self._network = task.network.to(team.device)
        team.copy_from_leader(self._network)
        self.short_type = team.short_type if task.settings.bfloat16 else None
        if self.short_type == "int16" and isinstance(task.network, OwnNetwork):
            self.short_type = None  # autocast would make torch's own layers emulate bfloat16
        self.optimizers = make_optimizers(self._network, task.settings)
        self._pixel_limit = math.inf  # the smallest padded batch that did not fit in memory
        self._augment_seconds = 0.0

    def step(self, samples: Sequence[S], batch: B | None, units: int, rate: float) -> StepResult:
        """Train on this process's share of a batch that has `units` in all. `batch` is that share, if loaded."""
        self._network.train()
        self._augment_seconds = 0.0
        sums = self._team.total(self._accumulate(samples, batch))
        self._team.sum_gradients(self._network)
        clip = self._task.settings.clip
        limit = clip * max(units, 1) if clip else math.inf
        norm = torch.nn.utils.clip_grad_norm_(self._network.parameters(), limit, foreach=True)
        applied = bool(sums.isfinite().all()) and bool(norm.isfinite())
        if applied:
            for optimizer in self.optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = rate
                optimizer.step()
        return StepResult(applied, float(sums[0]), sums[1:], self._augment_seconds)

    def _accumulate(self, samples: Sequence[S], batch: B | None) -> Tensor:
        """Set the gradients, in as many parts as memory demands. Returns the loss, then the tally."""
        while True:
            self._network.zero_grad()
            sums = torch.zeros(1 + self._task.tally_size, dtype=torch.float64)
            for part in self._parts(samples) if samples else []:
                try:
                    sums += self._backward(batch if part is samples and batch is not None else self._task.load(part))
                except (MemoryError, RuntimeError) as error:
                    if not is_out_of_memory(error):
                        raise
                    self._lower_limit(part)
                    break  # the gradients may hold half of that part, so start again
            else:
                return sums

    def _parts(self, samples: Sequence[S]) -> list[Sequence[S]]:
        if len(samples) == 1 or _padded_pixels(samples) < self._pixel_limit:
            return [samples]
        half = len(samples) // 2
        return self._parts(samples[:half]) + self._parts(samples[half:])

    def _lower_limit(self, failed: Sequence[S]) -> None:
        if len(failed) == 1:
            raise too_large_for_memory(failed[0])
        if self._pixel_limit == math.inf:
            log.warning("Out of memory: large batches are split from now on. The gradients stay the same.")
        self._pixel_limit = _padded_pixels(failed)

    def _backward(self, batch: B) -> Tensor:
        start = time.perf_counter()
        batch = self._task.augment(batch, self._team.device)
        self._augment_seconds += time.perf_counter() - start
        with torch.autocast(self._team.device.type, torch.bfloat16, enabled=bool(self.short_type)):
            loss = self._task.loss(batch)
        loss.total.backward()
        return torch.cat([loss.total.detach().view(1).cpu(), loss.tally.cpu()])


def _padded_pixels(samples: Sequence[Example]) -> int:
    return len(samples) * max(sample.height for sample in samples) * max(sample.width for sample in samples)

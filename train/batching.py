"""Which lines go together, and in what order. Both follow from the seed and the epoch alone, so a run can resume."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from htr.core.lines import Pixels
from htr.train.corpus import Bytes, Sample, as_floats
from htr.train.recipe import Training

# Widths are blurred by this much before sorting, so that a line meets other lines in each epoch.
WIDTH_JITTER = 0.08


def plan_epoch(samples: Sequence[Sample], settings: Training, epoch: int) -> list[list[Sample]]:
    """Return the batches of an epoch, which counts from 1. The orders other than "buckets" are RETURNN's."""
    random = np.random.default_rng([settings.seed, epoch])
    match settings.batching:
        case "buckets":
            widths = np.array([sample.width for sample in samples])
            order = np.argsort(widths * random.uniform(1, 1 + WIDTH_JITTER, len(widths)), kind="stable")
        case "sorted":
            order = np.argsort([sample.pixels for sample in samples], kind="stable")
        case "random":
            order = random.permutation(len(samples))
        case "default":
            order = np.arange(len(samples))
    batches = fill_batches((samples[number] for number in order), settings)
    if settings.batching == "buckets" or epoch > 1:
        batches = [batches[number] for number in random.permutation(len(batches))]
    return batches


def fill_batches(samples: Iterable[Sample], settings: Training) -> list[list[Sample]]:
    """Cut lines, in their order, into batches within both limits. A line too large for any is a batch alone."""
    batches: list[list[Sample]] = []
    largest = 0
    for sample in samples:
        lines, largest = len(batches[-1]) + 1 if batches else 1, max(largest, sample.pixels)
        if 1 < lines <= settings.batch_lines and lines * largest <= settings.batch_pixels:
            batches[-1].append(sample)
        else:
            batches.append([sample])
            largest = sample.pixels
    return batches


def share_of(batch: Sequence[Sample], rank: int, processes: int) -> list[Sample]:
    """Return one process's lines of a batch. The shares have about equally many pixels; some may be empty."""
    if processes == 1:
        return list(batch)
    shares: list[list[Sample]] = [[] for _ in range(processes)]
    for sample in sorted(batch, key=lambda sample: -sample.pixels):
        min(shares, key=lambda share: sum(member.pixels for member in share)).append(sample)
    return shares[rank]


@dataclass(frozen=True)
class Batch:
    samples: Sequence[Sample]
    images: Tensor  # (N, C, H, W), bytes or floats, each padded with its own paper tone
    sizes: Tensor
    paper: Tensor  # (N, C, 1, 1)

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Batch":
        loaded = [sample.load() for sample in samples]
        if len({pixels.dtype for pixels in loaded}) > 1:
            loaded = [as_floats(pixels) for pixels in loaded]
        sizes = np.array([pixels.shape[1:] for pixels in loaded], np.int64)
        paper = np.stack([_paper(pixels) for pixels in loaded])[..., None, None]
        images = np.empty((len(loaded), len(loaded[0]), *sizes.max(0)), paper.dtype)
        images[:] = paper
        for image, pixels in zip(images, loaded, strict=True):
            image[:, : pixels.shape[1], : pixels.shape[2]] = pixels
        return cls(samples, torch.from_numpy(images), torch.from_numpy(sizes), torch.from_numpy(paper))

    def floats(self, device: torch.device) -> tuple[Tensor, Tensor]:
        """Return the images and their paper tones on `device`, from 0 to 1."""
        images, paper = self.images.to(device), self.paper.to(device)
        return (images / 255, paper / 255) if images.dtype == torch.uint8 else (images, paper)


def _paper(pixels: Bytes | Pixels) -> NDArray[np.generic]:
    """Return each channel's median, from a few of its pixels. numpy's own takes longer than all else in a batch."""
    tones = np.sort(pixels[:, ::5, ::13].reshape(len(pixels), -1))
    return tones[:, tones.shape[1] // 2]


def load_batches(plan: Iterable[Sequence[Sample]], ahead: bool) -> Iterator[Batch | None]:
    """Yield the plan's batches, None for an empty one. With `ahead`, a thread reads the next while this one is used."""

    def load(samples: Sequence[Sample]) -> Batch | None:
        return Batch.of(samples) if samples else None

    if not ahead:
        yield from map(load, plan)
        return
    with ThreadPoolExecutor(1) as reader:
        pending = None
        for samples in plan:
            ready, pending = pending, reader.submit(load, samples)
            if ready:
                yield ready.result()
        if pending:
            yield pending.result()

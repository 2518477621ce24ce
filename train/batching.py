"""Which lines go together, and in what order. Both follow from the seed and the epoch alone, so a run can resume."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from htr.train.corpus import Sample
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
    for sample in samples:
        grown = [*batches[-1], sample] if batches else []
        if 0 < len(grown) <= settings.batch_lines and (
            len(grown) * max(member.pixels for member in grown) <= settings.batch_pixels
        ):
            batches[-1] = grown
        else:
            batches.append([sample])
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
    images: Tensor  # (N, C, H, W), each padded with its own paper tone
    sizes: Tensor
    paper: Tensor  # (N, C, 1, 1)

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Batch":
        loaded = [sample.load() for sample in samples]
        sizes = torch.tensor([pixels.shape[1:] for pixels in loaded])
        paper = np.stack([np.median(pixels[:, ::5, ::13], axis=(1, 2), keepdims=True) for pixels in loaded])
        images = np.empty((len(loaded), len(loaded[0]), *sizes.amax(0).tolist()), np.float32)
        images[:] = paper
        for image, pixels in zip(images, loaded, strict=True):
            image[:, : pixels.shape[1], : pixels.shape[2]] = pixels
        return cls(samples, torch.from_numpy(images), sizes, torch.from_numpy(paper))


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

"""Scores a network on lines that it does not train on, by its best path."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from rapidfuzz.distance import Levenshtein
from torch import Tensor

from htr.core.metrics import count_errors
from htr.train.batching import Batch, fill_batches
from htr.train.corpus import Sample
from htr.train.network import Network
from htr.train.recipe import Training
from htr.train.step import ctc_losses, is_out_of_memory, too_large_for_memory
from htr.train.team import Team


@dataclass(frozen=True)
class Validation:
    cer: float
    wer: float
    loss: float | None  # nats per label, over the lines that the model could write, if there are any
    label_error: float  # RETURNN's "error": like CER, but IAM's framing separators count
    readings: Sequence[str]  # in the order of the samples


@torch.no_grad()
def posteriors(
    network: Network, samples: Sequence[Sample], settings: Training, device: torch.device
) -> Iterator[tuple[Sample, Tensor]]:
    """Yield each line with its log-probabilities, (frames, classes), from the smallest image to the largest."""
    network.eval()
    pending = fill_batches(sorted(samples, key=lambda sample: sample.pixels), settings)[::-1]
    while pending:
        members = pending.pop()
        try:
            batch = Batch.of(members)
            log_probs, lengths = network(batch.floats(device)[0], batch.sizes)
        except (MemoryError, RuntimeError) as error:
            if not is_out_of_memory(error):
                raise
            if len(members) == 1:
                raise too_large_for_memory(members[0]) from error
            pending += [members[len(members) // 2 :], members[: len(members) // 2]]
        else:
            for sample, line, length in zip(members, log_probs.cpu(), lengths, strict=True):
                yield sample, line[:length]


def validate(network: Network, samples: Sequence[Sample], settings: Training, team: Team) -> Validation:
    alphabet = network.info.alphabet
    own = samples[team.rank :: team.size]
    read: dict[int, str] = {}
    sums = torch.zeros(4, dtype=torch.float64)
    for sample, log_probs in posteriors(network, own, settings, team.device):
        best = alphabet.collapse(log_probs.argmax(1).tolist())
        read[id(sample)] = network.info.to_logical(alphabet.decode(best))
        if sample.labels is not None:
            loss = float(ctc_losses(log_probs[None], torch.tensor([len(log_probs)]), [sample.labels]))
            scored = (loss, len(sample.labels)) if math.isfinite(loss) else (0, 0)
            sums += torch.tensor([*scored, Levenshtein.distance(best, sample.labels), len(sample.labels)])
    shares = team.gather([read[id(sample)] for sample in own])
    readings = [shares[number % team.size][number // team.size] for number in range(len(samples))]
    errors = count_errors(zip((sample.text for sample in samples), readings, strict=True))
    loss, scored_labels, label_errors, labels = team.total(sums).tolist()
    mean_loss = loss / scored_labels if scored_labels else None
    return Validation(errors.cer, errors.wer, mean_loss, label_errors / max(labels, 1), readings)

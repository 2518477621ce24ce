"""The CTC loss."""

from collections.abc import Sequence
from itertools import chain

import torch
from torch import Tensor
from torch.nn import functional

SPARE_LABELS = 5  # so that one hard letter in a short line is not taken for a wrong text


def ctc_losses(log_probs: Tensor, lengths: Tensor, targets: Sequence[Sequence[int]]) -> Tensor:
    """Return each line's loss in nats; infinite if it has too few frames."""
    labels = torch.tensor(list(chain.from_iterable(targets)), dtype=torch.int64, device=log_probs.device)
    counts = torch.tensor([len(target) for target in targets])
    blank = log_probs.shape[2] - 1
    return functional.ctc_loss(log_probs.transpose(0, 1), labels, lengths, counts, blank, reduction="none")


def limited(losses: Tensor, targets: Sequence[Sequence[int]], limit: float | None) -> Tensor:
    """Scale down the losses that are above `limit` per label, and their gradients with them."""
    if limit is None:
        return losses
    limits = losses.new_tensor([len(target) + SPARE_LABELS for target in targets]) * limit
    return losses * (limits / losses.detach().maximum(limits))


def occupancy(log_probs: Tensor, lengths: Tensor) -> Tensor:
    """Return a tensor that the backward pass fills with the number of frames that CTC aligned to each class."""
    frames, values = log_probs.new_zeros(log_probs.shape[2]), log_probs.detach()
    in_line = torch.arange(values.shape[1], device=values.device) < lengths.to(values.device)[:, None]

    def count(gradient: Tensor) -> None:
        # torch's CTC gradient is the posterior minus the occupancy, and zero beyond a line's end.
        frames.copy_((values.exp() * in_line[..., None] - gradient).sum((0, 1)))

    log_probs.register_hook(count)
    return frames

"""The CTC loss."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable
from torch.nn import functional

from htr.train.ops import library

SPARE_LABELS = 5  # so that one hard letter in a short line is not taken for a wrong text


def ctc_losses(log_probs: Tensor, lengths: Tensor, targets: Sequence[Sequence[int]]) -> Tensor:
    """Return each line's loss in nats; infinite if it has too few frames."""
    labels = torch.tensor(list(chain.from_iterable(targets)), dtype=torch.int64, device=log_probs.device)
    counts = torch.tensor([len(target) for target in targets])
    if log_probs.device.type == "cpu" and log_probs.dtype == torch.float32 and library.is_built():
        losses: Tensor = _NativeCtc.apply(log_probs.contiguous(), lengths, labels, counts)  # type: ignore[no-untyped-call]
        return losses
    blank = log_probs.shape[2] - 1
    return functional.ctc_loss(log_probs.transpose(0, 1), labels, lengths, counts, blank, reduction="none")


def limited(losses: Tensor, targets: Sequence[Sequence[int]], limit: float | None) -> Tensor:
    """Scale down the losses that are above `limit` per label, and their gradients with them."""
    if limit is None:
        return losses
    limits = losses.new_tensor([len(target) + SPARE_LABELS for target in targets]) * limit
    return losses * (limits / losses.detach().maximum(limits))


class _NativeCtc(torch.autograd.Function):
    """Has torch's values and torch's gradient, which holds only behind a log-softmax."""

    @staticmethod
    def forward(ctx: Any, log_probs: Tensor, lengths: Tensor, labels: Tensor, counts: Tensor) -> Tensor:
        if not lengths.shape == counts.shape == log_probs.shape[:1] or log_probs.dim() != 3:
            raise ValueError(f"each line of {tuple(log_probs.shape)} needs one length and one text")
        arrays = log_probs, lengths.to("cpu", torch.int64).contiguous(), labels, counts.cumsum(0)
        losses = log_probs.new_empty(len(log_probs))
        gradient = log_probs.new_empty(log_probs.shape if ctx.needs_input_grad[0] else 0)
        library.call(
            "htr_ctc", library.CtcBatch(*map(library.address, arrays), tuple(log_probs.shape)), losses, gradient
        )
        ctx.save_for_backward(gradient)
        return losses

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, grad_losses: Tensor) -> tuple[Tensor | None, ...]:
        return ctx.saved_tensors[0] * grad_losses.view(-1, 1, 1), None, None, None


def occupancy(log_probs: Tensor, lengths: Tensor) -> Tensor:
    """Return a tensor that the backward pass fills with the number of frames that CTC aligned to each class."""
    frames, values = log_probs.new_zeros(log_probs.shape[2]), log_probs.detach()
    in_line = torch.arange(values.shape[1], device=values.device) < lengths.to(values.device)[:, None]

    def count(gradient: Tensor) -> None:
        # The CTC gradient is the posterior minus the occupancy, and zero beyond a line's end.
        frames.copy_((values.exp() * in_line[..., None] - gradient).sum((0, 1)))

    log_probs.register_hook(count)
    return frames

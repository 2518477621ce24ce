"""The MDLSTM in plain PyTorch, a diagonal at a time: the fallback for any device and type, and the benchmarks' peer."""

import torch
from torch import Tensor
from torch.nn import functional

from htr.train.ops.padding import check_sizes, inside
from htr.train.ops.reference import FLIPS, cell, merge_directions


def mdlstm_wavefront(x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, concat: bool = False) -> Tensor:
    """Take the arguments of `htr.train.ops.mdlstm.mdlstm`."""
    check_sizes(x, sizes)
    batch, height, width, channels = x.shape
    hidden = bias.shape[1] // 5
    mask = inside(x, sizes)
    # Flipping whole frames puts padding first in some scans; the mask keeps the state zero until the image starts.
    masks = _skew(_flipped([mask.to(x.dtype)] * 4))
    inputs = _skew(_flipped([torch.where(mask, x, 0)] * 4))
    sums = torch.baddbmm(bias[:, None], inputs.flatten(1, 3), weight[:, :channels]).unflatten(1, (-1, batch * height))
    recurrent = weight[:, channels:]
    h = c = x.new_zeros(4, batch, height, hidden)
    diagonals = []
    for from_input, active in zip(sums.unbind(1), masks.unbind(1), strict=True):
        previous = torch.cat([h, _from_above(h)], dim=-1).flatten(1, 2)
        total = torch.baddbmm(from_input, previous, recurrent).unflatten(1, (batch, height))
        h, c = cell(total.to(x.dtype), c, _from_above(c))
        h, c = h * active, c * active
        diagonals.append(h)
    y = _unskew(torch.stack(diagonals, dim=3), width)
    return merge_directions(_flipped(list(y)), concat)


def _flipped(batches: list[Tensor]) -> Tensor:
    return torch.stack([batch.flip([axis + 1 for axis in flips]) for batch, flips in zip(batches, FLIPS, strict=True)])


def _from_above(state: Tensor) -> Tensor:
    return functional.pad(state[:, :, :-1], (0, 0, 1, 0))


def _skew(images: Tensor) -> Tensor:
    """From (4, N, H, W, C) to (4, diagonal, N, H, C): row r moves r places to the right."""
    height, width = images.shape[2:4]
    diagonals = height + width - 1
    flat = functional.pad(images, (0, 0, 0, height)).flatten(2, 3)
    return torch.unflatten(flat[:, :, : height * diagonals], 2, (height, diagonals)).permute(0, 3, 1, 2, 4)


def _unskew(skewed: Tensor, width: int) -> Tensor:
    """From (4, N, H, diagonal, C) to (4, N, H, W, C)."""
    height = skewed.shape[2]
    flat = functional.pad(skewed.flatten(2, 3), (0, 0, 0, height))
    return torch.unflatten(flat, 2, (height, width + height))[:, :, :, :width]

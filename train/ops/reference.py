"""The definition of the MDLSTM, one pixel at a time. Too slow for anything but checking the fast versions."""

import torch
from torch import Tensor

# The axes, of rows and columns, along which each direction runs backwards.
FLIPS: tuple[tuple[int, ...], ...] = ((), (0,), (1,), (0, 1))


def cell(sums: Tensor, c_side: Tensor, c_vert: Tensor) -> tuple[Tensor, Tensor]:
    """Return h and c from the five gates' sums, which lie side by side on the last axis."""
    hidden = c_side.shape[-1]
    gates, candidate = sums.split([4 * hidden, hidden], dim=-1)
    input_gate, forget, mix, output_gate = gates.sigmoid().chunk(4, dim=-1)
    c = input_gate * candidate.tanh() + forget * torch.lerp(c_side, c_vert, mix)
    return output_gate * c.tanh(), c


def merge_directions(directions: Tensor, concat: bool) -> Tensor:
    """From (4, ..., hidden) to their mean, or to channel `4 * cell + direction`."""
    return directions.movedim(0, -1).flatten(-2) if concat else directions.mean(0)


def mdlstm_reference(x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, concat: bool = False) -> Tensor:
    """Take the arguments of `htr.train.ops.mdlstm.mdlstm`."""
    y = x.new_zeros(4, *x.shape[:3], bias.shape[1] // 5)
    for number, (height, width) in enumerate(sizes.tolist()):
        for direction, flips in enumerate(FLIPS):
            image = x[number, :height, :width].flip(flips)
            y[direction, number, :height, :width] = _scan(image, weight[direction], bias[direction]).flip(flips)
    return merge_directions(y, concat)


def _scan(image: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    zero = image.new_zeros(len(bias) // 5)
    above = [(zero, zero)] * image.shape[1]
    rows = []
    for pixels in image:
        h, c = zero, zero
        for column, pixel in enumerate(pixels):
            h_vert, c_vert = above[column]
            h, c = above[column] = cell(torch.cat([pixel, h, h_vert]) @ weight + bias, c, c_vert)
        rows.append(torch.stack([h for h, _ in above]))
    return torch.stack(rows)

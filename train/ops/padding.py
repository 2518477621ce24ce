"""Batches of images that each have their own size, at the top left of a common frame."""

import torch
from torch import Tensor


def inside(x: Tensor, sizes: Tensor) -> Tensor:
    """Return a boolean (N, H, W, 1) mask of the pixels of `x`, (N, H, W, C), that belong to an image."""
    sizes = sizes.to(x.device, non_blocking=True)
    rows = torch.arange(x.shape[1], device=x.device) < sizes[:, :1]
    columns = torch.arange(x.shape[2], device=x.device) < sizes[:, 1:]
    return (rows[:, :, None].expand(-1, -1, x.shape[2]).contiguous() & columns[:, None])[..., None]


def zero_padding(x: Tensor, sizes: Tensor) -> Tensor:
    return torch.where(inside(x, sizes), x, 0)


def check_images(x: Tensor, sizes: Tensor) -> None:
    """Check shapes and types. The values of `sizes` are checked where they are read."""
    if x.dim() != 4 or x.numel() == 0:
        raise ValueError(f"expected a non-empty batch of images with 4 dimensions, got {tuple(x.shape)}")
    if sizes.shape != (x.shape[0], 2) or sizes.dtype != torch.int64 or sizes.device.type != "cpu":
        raise ValueError(f"sizes must be int64 ({x.shape[0]}, 2) on the CPU, got {sizes.dtype} {tuple(sizes.shape)}")


def check_sizes(x: Tensor, sizes: Tensor) -> None:
    if bool((sizes < 1).any() | (sizes > sizes.new_tensor(x.shape[1:3])).any()):
        raise ValueError("sizes must hold each image's (height, width), from 1 up to the batch's height and width")


def check_float32(x: Tensor, *others: Tensor) -> None:
    for tensor in (x, *others):
        if tensor.dtype != torch.float32 or tensor.device != x.device:
            raise TypeError(f"expected float32 on {x.device}, got {tensor.dtype} on {tensor.device}")

"""Random changes that make a line look like another writer's, pen's or scanner's. Batched, on any device."""

import torch
from torch import Tensor
from torch.nn import functional

# The largest changes at strength 1. Lengths are in line heights.
STRETCH = 0.2  # log of the horizontal scale
ZOOM = 0.15  # log of the vertical scale
SHIFT = 0.07
SLANT = 0.55
SLOPE = 0.08  # rise from the middle of the line to its end
WARP = (0.07, 0.05)  # elastic displacement across and down
WARP_SPACING = 0.4
FADE = 0.4  # local change of the ink's strength
STAIN = 0.25  # local change of the paper, and the next two likewise, in deviations of the image
GRAIN = 0.3
NEIGHBOUR = 0.25  # chance of another line's strokes at the top, and at the bottom
RULE = 0.18  # chance of a ruled or dotted line under the writing
COMB = 0.3  # the share of those with upright lines too
BLOT_SPACING = 0.2


def augment(
    images: Tensor, sizes: Tensor, paper: Tensor, least_widths: Tensor, strength: float
) -> tuple[Tensor, Tensor]:
    """Return changed images and their new sizes. A line is not squeezed below its `least_widths`.

    `images`, (N, C, H, W), must be padded with their `paper` tone, (N, C, 1, 1).
    """
    widths = (sizes[:, 1] * torch.exp(_spread(STRETCH * strength, len(sizes)))).round().long()
    new_sizes = torch.stack([sizes[:, 0], widths.maximum(least_widths.minimum(sizes[:, 1])).clamp(min=1)], dim=1)
    ink = paper - images
    deviation = ink.square().mean((1, 2, 3), keepdim=True).sqrt()
    coarse = torch.cat([_coarse_grid(sizes, new_sizes, strength), _coarse_shading(new_sizes, strength)], dim=1)
    field = _enlarged(coarse.to(ink.device), *new_sizes.amax(0).tolist())
    ink = functional.grid_sample(_change_pen(ink, strength), field[:, :2].permute(0, 2, 3, 1), align_corners=False)
    _add_neighbours(ink, strength)
    _add_rules(ink, strength)
    grain = torch.randn(ink.shape[2:], device=ink.device) * (_per_line(ink).square() * GRAIN * strength)
    marks = ink.mul_(field[:, 2:3]).addcmul_(field[:, 3:], deviation).addcmul_(grain, deviation)
    return paper - marks, new_sizes


def _enlarged(knots: Tensor, height: int, width: int) -> Tensor:
    """Interpolate bilinearly. Down the rows a matrix product does it several times as fast as `interpolate`."""
    rows = knots.shape[2]
    blend = functional.interpolate(
        torch.eye(rows, device=knots.device)[None], height, mode="linear", align_corners=True
    )
    wide = functional.interpolate(knots, (rows, width), mode="bilinear", align_corners=True)
    return blend.mT.contiguous() @ wide


def _spread(limit: float, *shape: int) -> Tensor:
    """Random values within +-limit, more often small than large."""
    return (torch.rand(shape) - torch.rand(shape)) * limit


def _per_line(images: Tensor) -> Tensor:
    return torch.rand(len(images), 1, 1, 1, device=images.device)


def _knots(sizes: Tensor) -> tuple[int, int]:
    height, width = sizes.amax(0).tolist()
    return round(1 / WARP_SPACING) + 2, round(width / (height * WARP_SPACING)) + 2


def _coarse_grid(sizes: Tensor, new_sizes: Tensor, strength: float) -> Tensor:
    """Return where a few evenly spread output pixels come from, in grid_sample's units: (N, 2, rows, columns)."""
    lines, (rows, columns) = len(sizes), _knots(new_sizes)
    height, width, new_width = (values.view(-1, 1, 1) for values in (*sizes.unbind(1), new_sizes[:, 1]))
    frame_height, frame_width = sizes.amax(0).tolist()
    down = torch.linspace(0.5, frame_height - 0.5, rows).view(1, -1, 1) - height / 2
    along = torch.linspace(0.5, int(new_width.max()) - 0.5, columns) / new_width

    def each(limit: float) -> Tensor:
        return _spread(limit * strength, lines, 1, 1)

    def warp(limit: float) -> Tensor:
        return _spread(limit * strength, lines, rows, columns) * height

    x = along * width + down * each(SLANT) + warp(WARP[0])
    y = down * each(ZOOM).exp() + height * (0.5 + each(SHIFT) + each(SLOPE) * (2 * along - 1)) + warp(WARP[1])
    return torch.stack([x / frame_width, y / frame_height], dim=1) * 2 - 1


def _coarse_shading(sizes: Tensor, strength: float) -> Tensor:
    """Return a factor for the ink and an offset for the paper: (N, 2, rows, columns)."""
    amounts = torch.rand(len(sizes), 2, 1, 1) * torch.tensor([FADE, STAIN]).view(2, 1, 1)
    return _spread(strength, len(sizes), 2, *_knots(sizes)) * amounts + torch.tensor([1, 0]).view(2, 1, 1)


def _change_pen(ink: Tensor, strength: float) -> Tensor:
    """Blend each line towards a thicker or a thinner stroke."""
    amount = _spread(strength, len(ink), 1, 1, 1).clamp(-0.6, 1).to(ink.device)
    sign = amount.sign()
    spread = ink * sign
    for axis in (2, 3):
        spread = torch.maximum(spread, spread.roll(1, axis))
    return torch.lerp(ink, spread.mul_(sign), amount.abs())


def _add_neighbours(ink: Tensor, strength: float) -> None:
    """Let the descenders and ascenders of other lines of the batch reach in, as they do in a loose cut."""
    height = ink.shape[2]
    depth, inset = height // 5, height // 8
    if depth:
        low, high = (
            ink[:, :, height - inset - depth : height - inset].roll(1, 0),
            ink[:, :, inset : inset + depth].roll(-1, 0),
        )
        ink[:, :, :depth] += low.flip(3) * (_per_line(ink) < NEIGHBOUR * strength)
        ink[:, :, -depth:] += high.flip(3) * (_per_line(ink) < NEIGHBOUR * strength)


def _add_rules(ink: Tensor, strength: float) -> None:
    """Put some lines on ruled or squared paper, or on a form's dots, dashes or comb."""
    ruled = (torch.rand(len(ink)) < RULE * strength).nonzero()[:, 0].to(ink.device)
    lines, (height, width) = ink[ruled], ink.shape[2:]
    down, along = torch.arange(height, device=ink.device)[:, None], torch.arange(width, device=ink.device)
    level, slope, weight, spacing, filled, tone = (_per_line(lines) for _ in range(6))
    middle = height * (0.58 + 0.38 * level + (slope - 0.5) * 0.1 * along / width)
    across = (0.8 + weight * height / 40 - (down - middle).abs()).clamp(0, 1)
    phase = (along / (height * (0.09 + 0.2 * spacing))).frac()
    dashes = (((0.15 + 0.9 * filled) - (phase - 0.5).abs()) * 5 + 0.5).clamp(0, 1)  # solid about half the time
    pitch, start, top, combed = (_per_line(lines) for _ in range(4))
    pitch = height * (0.35 + 0.8 * pitch)
    teeth = (0.8 + weight * height / 80 - ((along / pitch + start).frac() - 0.5).abs() * pitch).clamp(0, 1)
    teeth = teeth * ((combed < COMB) & (down > height * (2 * top - 1.3)) & (down < middle))
    ink[ruled] = lines.maximum(
        teeth.maximum(across * dashes) * lines.amax((1, 2, 3), keepdim=True) * (0.25 + 0.75 * tone)
    )


def add_blots(images: Tensor, paper: Tensor, share: float) -> Tensor:
    """Smudge about `share` of the lines' length, a letter at a time, so that letters are also read from context."""
    lines, _, height, width = images.shape
    columns = round(width / (height * BLOT_SPACING)) + 2
    chosen = torch.rand(lines, 1, 1, columns, device=images.device) < share
    blots = chosen * (2 * torch.rand(lines, 1, 3, columns, device=images.device) + 0.5)
    blots = functional.pad(blots, (0, 0, 1, 1))
    cover = functional.interpolate(blots, (height, width), mode="bilinear", align_corners=True).clamp(max=1)
    darkest = images.amin((2, 3), keepdim=True)
    return torch.lerp(images, torch.lerp(paper, darkest, 0.3 + 0.6 * _per_line(images)), cover)

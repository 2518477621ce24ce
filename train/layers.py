"""The modules behind the layer list.

Each maps (x, sizes) to (x, sizes), with x as (N, H, W, channels). None lets the padding of x affect an image.
"""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from htr.core.errors import HtrError
from htr.train import specs
from htr.train.mdlstm import MDLSTM
from htr.train.ops.conv import ConvShape, conv
from htr.train.ops.mdlstm import mdlstm
from htr.train.ops.padding import zero_padding

Sized = tuple[Tensor, Tensor]


class Invert(nn.Module):
    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        return 1 - x, sizes


class Standardize(nn.Module):
    """Gives each image mean 0 and deviation about 1, with ink high, whatever its paper and contrast."""

    VARIANCE_FLOOR = 1e-4  # keeps the grain of blank paper from being blown up into ink

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        count = (sizes.prod(1) * x.shape[3]).to(x).view(-1, 1, 1, 1)
        ink = zero_padding(zero_padding(x, sizes).sum((1, 2, 3), keepdim=True) / count - x, sizes)
        variance = ink.square().sum((1, 2, 3), keepdim=True) / count
        return ink * (variance + self.VARIANCE_FLOOR).rsqrt(), sizes


class Norm(nn.Module):
    """Normalises each pixel's channels, so that a line's result cannot depend on its batch."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(channels))
        self.bias = nn.Parameter(torch.zeros(channels))

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        return functional.layer_norm(x, self.weight.shape, self.weight, self.bias), sizes


class Dropout(nn.Module):
    """Drops whole channels, with one draw per batch, line or column."""

    WINDOWS = 1 << 15

    def __init__(self, spec: specs.DropoutSpec) -> None:
        super().__init__()
        self.spec = spec

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        if not self.training:
            return x, sizes
        lines, columns = {"batch": (1, 1), "line": (len(x), 1), "column": (len(x), x.shape[2])}[self.spec.per]
        # Each mask is a window on one random row, since a draw for every value takes longer than a convolution.
        row = (torch.rand(self.WINDOWS + x.shape[3], device=x.device) >= self.spec.rate) / (1 - self.spec.rate)
        starts = torch.randint(self.WINDOWS, (lines * columns,), device=x.device)
        masks = row.to(x.dtype).unfold(0, x.shape[3], 1).index_select(0, starts)
        return x * masks.view(lines, 1, columns, -1), sizes


class Conv(nn.Module):
    def __init__(self, channels: int, spec: specs.ConvSpec) -> None:
        super().__init__()
        self.shape, self.activation = ConvShape(spec.filter, spec.pad, spec.pool), spec.activation
        gain = 2 if spec.activation == "relu" and spec.pool == (1, 1) else 1
        deviation = (gain / (spec.filter[0] * spec.filter[1] * channels)) ** 0.5
        self.weight = nn.Parameter(torch.randn(*spec.filter, channels, spec.features) * deviation)
        self.bias = nn.Parameter(torch.zeros(spec.features))

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        return conv(x, sizes, self.weight, self.bias, self.shape, self.activation), self.shape.output_sizes(sizes)


class Scan(MDLSTM):
    def __init__(self, channels: int, spec: specs.MdlstmSpec) -> None:
        super().__init__(channels, spec.hidden, concat=spec.concat)
        # Memory that comes from above is lost at the image's edge, so on few rows an even mix forgets very fast.
        with torch.no_grad():
            self.bias[:, 2 * spec.hidden : 3 * spec.hidden] = math.log(spec.vertical_share / (1 - spec.vertical_share))

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:  # type: ignore[override]
        return mdlstm(x, sizes, self.weight, self.bias, self.concat), sizes


class Stack(nn.ModuleList):
    """Layers in a row."""

    def __init__(self, channels: int, layers: Sequence[specs.LayerSpec]) -> None:
        super().__init__()
        for spec in layers:
            module, channels = _build(channels, spec)
            self.append(module)
        self.channels = channels

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        for layer in self:
            x, sizes = layer(x, sizes)
        return x, sizes

    def conv_shapes(self) -> list[ConvShape]:
        return [layer.shape for layer in self.modules() if isinstance(layer, Conv)]


class Residual(Stack):
    """Adds its layers' output to their input."""

    def __init__(self, channels: int, layers: Sequence[specs.LayerSpec]) -> None:
        super().__init__(channels, layers)
        if self.channels != channels:
            raise HtrError(
                f"a residual layer gets {channels} channels but its layers give {self.channels}. Match them."
            )
        if not all(shape.keeps_size for shape in self.conv_shapes()):
            raise HtrError("a convolution in a residual layer must keep the size: no pool, and filter = 2 * pad + 1.")

    def forward(self, x: Tensor, sizes: Tensor) -> Sized:
        return x + super().forward(x, sizes)[0], sizes


def _build(channels: int, spec: specs.LayerSpec) -> tuple[nn.Module, int]:
    """Return the module and its output channels."""
    match spec:
        case specs.InvertSpec():
            return Invert(), channels
        case specs.StandardizeSpec():
            return Standardize(), channels
        case specs.NormSpec():
            return Norm(channels), channels
        case specs.DropoutSpec():
            return Dropout(spec), channels
        case specs.ConvSpec():
            return Conv(channels, spec), spec.features
        case specs.MdlstmSpec():
            return Scan(channels, spec), spec.hidden * (4 if spec.concat else 1)
        case specs.ResidualSpec():
            return Residual(channels, spec.layers), channels

"""A recogniser: a list of layers, then a sum over the rows and a linear map to the classes of each column."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from htr.core.alphabet import Alphabet
from htr.core.model_info import ModelInfo
from htr.core.preparation import Preparation
from htr.train.layers import Conv, Stack
from htr.train.ops.padding import zero_padding
from htr.train.specs import LAYERS, ConvSpec, LayerSpec
from htr.train.task import Model


class TextNetwork(Model):
    """Has the inputs and outputs of a recogniser's ONNX file."""

    info: ModelInfo

    def frames(self, sizes: Tensor) -> Tensor:
        """Return the lengths that `forward` would."""
        raise NotImplementedError


class Network(TextNetwork):
    def __init__(self, info: ModelInfo) -> None:
        super().__init__()
        self.info = info
        self.layers = Stack(info.preparation.channels, LAYERS.validate_python(info.layers))
        self.output = Conv(self.layers.channels, ConvSpec(features=info.alphabet.classes, filter=(1, 1)))
        with torch.no_grad():
            self.output.weight.mul_(0.1)  # nearly even posteriors to start from

    @classmethod
    def create(cls, layers: Sequence[LayerSpec], alphabet: Alphabet, preparation: Preparation) -> "Network":
        return cls.with_layers(ModelInfo(alphabet, preparation, (), 1), layers)

    @classmethod
    def with_layers(cls, info: ModelInfo, layers: Sequence[LayerSpec]) -> "Network":
        stride, offset = 1, 0.0
        for spec in layers:
            if isinstance(spec, ConvSpec):
                offset += stride * ((spec.filter[1] - 1) / 2 - spec.pad[1])
                stride *= spec.pool[1]
        tables = tuple(LAYERS.dump_python(tuple(layers), mode="json"))
        return cls(replace(info, layers=tables, frame_stride=stride, frame_offset=offset))

    def forward(self, image: Tensor, sizes: Tensor) -> tuple[Tensor, Tensor]:
        """Map images (N, C, H, W) and their sizes (N, 2) to log-probabilities (N, T, classes) and lengths (N)."""
        x, sizes = self.layers(image.permute(0, 2, 3, 1), sizes)
        columns = zero_padding(x, sizes).sum(1, keepdim=True) if x.shape[1] > 1 else x
        logits, _ = self.output(columns, torch.stack([torch.ones_like(sizes[:, 0]), sizes[:, 1]], dim=1))
        return logits[:, 0].float().log_softmax(-1), sizes[:, 1]

    def frames(self, sizes: Tensor) -> Tensor:
        for shape in self.layers.conv_shapes():
            sizes = shape.output_sizes(sizes)
        return sizes[:, 1]

    def extend_alphabet(self, alphabet: Alphabet) -> None:
        """Switch to an alphabet that starts with the present one. What was learnt stays; new classes start unlikely."""
        known, added = self.info.alphabet.blank, alphabet.classes - self.info.alphabet.classes

        def grown(values: Tensor, new: Tensor) -> nn.Parameter:
            columns = [values[..., :known], new.expand(*values.shape[:-1], added), values[..., known:]]
            return nn.Parameter(torch.cat(columns, dim=-1).detach())

        weight, bias = self.output.weight, self.output.bias
        self.output.weight = grown(weight, weight[..., :known].mean(-1, keepdim=True))
        self.output.bias = grown(bias, bias[:known].min())
        priors = self.info.priors
        if priors:
            priors = (*priors[:known], *[min(priors)] * added, priors[known])
        self.info = replace(self.info, alphabet=alphabet, priors=priors)

"""From RETURNN's `network` object to our layer list, and its way of drawing initial weights."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch
from pydantic import ValidationError

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.preparation import Preparation
from htr.train import layers
from htr.train.network import Network
from htr.train.recipe import first_problem
from htr.train.specs import ConvSpec, DropoutSpec, InvertSpec, LayerSpec, MdlstmSpec

MARGIN = 15

_KEYS = {
    "conv2": {"n_features", "filter", "pool_size", "activation", "padding"},
    "mdlstm": {"n_out", "projection", "directions"},
    "softmax": {"loss", "n_out", "target"},
}
_CHOICES: dict[str, list[object]] = {
    "directions": [4],
    "projection": ["average", "concat"],
    "loss": ["ctc"],
    "target": ["classes"],
}
_COMMON_KEYS = {"class", "from", "dropout"}
_HARMLESS_IF_OFF = {"batch_norm", "base", "collapse_output", "L1", "L2"}


@dataclass(frozen=True)
class ReturnnNetwork:
    source: Mapping[str, Any]  # the object as RETURNN has it
    names: tuple[str, ...]  # the layers with weights, from the input to "output"
    layers: tuple[LayerSpec, ...]

    @classmethod
    def parse(cls, source: Any) -> "ReturnnNetwork":
        names = _chain(source)
        specs: list[LayerSpec] = [InvertSpec()]  # our images are 1 for white; RETURNN's were 1 for ink
        for name in names:
            try:
                specs += _translate(source[name])
            except ValidationError as error:
                raise HtrError(f"layer {name}: {first_problem(error)}. Correct it.") from error
            except HtrError as error:
                raise HtrError(f"layer {name}: {error} is not supported. Remove it.") from error
        return cls(source, names, tuple(specs))

    def create(self, alphabet: Alphabet, channels: int) -> Network:
        return Network.create(self.layers, alphabet, Preparation(channels=channels, margin=MARGIN))


def _chain(source: Any) -> tuple[str, ...]:
    """Follow `from` back from the output to the layer that folds the pixels into an image."""
    names: list[str] = []
    name = "output"
    while True:
        layer = source.get(name) if isinstance(source, dict) else None
        if not isinstance(layer, dict) or name in names:
            raise HtrError(f"the network has no path from a 1Dto2D layer to the output: it breaks at {name!r}.")
        kind = layer.get("class")
        if kind == "1Dto2D" and names:
            return tuple(reversed(names))
        if kind not in list(_KEYS) or (kind == "softmax") != (name == "output"):
            raise HtrError(f"layer {name}: class {kind!r} is not supported here. Use conv2, mdlstm and a last softmax.")
        inputs = layer.get("from")
        if not isinstance(inputs, list) or len(inputs) != 1:
            raise HtrError(f"layer {name}: `from` must name one layer; several inputs are not supported.")
        names.append(name)
        name = str(inputs[0])


def _translate(layer: Mapping[str, Any]) -> list[LayerSpec]:
    kind = layer["class"]
    for key in layer.keys() - _KEYS[kind] - _COMMON_KEYS:
        if layer[key] or key not in _HARMLESS_IF_OFF:
            raise HtrError(f"the key {key}")
    if kind == "conv2":  # its dropout never had an effect
        return [
            ConvSpec.model_validate(
                {
                    "features": layer.get("n_features"),
                    "filter": layer.get("filter"),
                    "pool": layer.get("pool_size", (1, 1)),
                    "activation": layer.get("activation", "tanh"),
                }
            )
        ]
    for key, values in _CHOICES.items():
        if layer.get(key, values[0]) not in values:
            raise HtrError(f"{key} {layer[key]!r}")
    specs: list[LayerSpec] = [DropoutSpec(rate=layer["dropout"], per="batch")] if layer.get("dropout") else []
    if kind == "mdlstm":
        specs.append(MdlstmSpec(hidden=layer.get("n_out", 0), concat=layer.get("projection") == "concat"))
    return specs


@torch.no_grad()
def initialize_like_returnn(network: Network) -> None:
    def uniform(values: torch.Tensor, first: int, rest: int) -> None:
        bound = math.sqrt(6 / (first + 4 * rest))
        values.uniform_(-bound, bound)

    for layer in network.layers.modules():
        if isinstance(layer, layers.Conv):
            uniform(layer.weight, len(layer.bias), layer.weight.numel() // len(layer.bias))
        elif isinstance(layer, layers.Scan):
            uniform(layer.weight[:, : layer.in_channels], layer.in_channels, 5 * layer.hidden)
            uniform(layer.weight[:, layer.in_channels :], layer.hidden, 5 * layer.hidden)
    inputs, outputs = network.output.weight.shape[2:]
    network.output.weight.normal_(0, math.sqrt(12 / (inputs + outputs)))
    network.output.bias.fill_(-math.log(outputs))

"""What export needs to know about one kind of network."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import onnx
from torch import Tensor

# True stores the weights in 8 bits. With "products" they stay float32, and our ops round them as the file is loaded.
Int8 = bool | Literal["products"]


@dataclass(frozen=True)
class Form:
    build: Callable[[Any, Int8], onnx.ModelProto]  # from the network and whether to use int8; without metadata
    probes: Callable[[Any], Iterable[tuple[Tensor, Tensor]]]  # the images and sizes on which the file is checked
    # Between the file's outputs and PyTorch's, in probability: the largest, or with True (int8) the mean.
    difference: Callable[[Sequence[Tensor], Sequence[Tensor], bool], float]

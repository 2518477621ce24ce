"""The ONNX form of a recogniser that is a list of our layers."""

import math
from collections.abc import Iterator, Sequence

import onnx
import torch
from onnx import TensorProto, helper
from torch import Tensor

from htr.export.form import Form, Int8
from htr.export.graph import Graph
from htr.train.network import Network, TextNetwork


def build_model(network: Network, int8: Int8 = False) -> onnx.ModelProto:
    graph, output = Graph(network, network.info.preparation.channels, int8), network.output
    x, sizes = graph.layer(network.layers, graph.node("Transpose", "image", perm=[0, 2, 3, 1]), "sizes")
    weight = graph.node("Squeeze", graph.parameter(output.weight), graph.constant([0, 1]))

    def sum_rows(values: str) -> str:
        return graph.node("ReduceSum", graph.zero_padding(values, sizes), graph.constant([1]), keepdims=0)

    channels, classes = output.weight.shape[2:]
    # onnxruntime sums rows slowly, so that is done on the narrower side of the product.
    if classes < channels:
        scores = sum_rows(graph.node("MatMul", x, weight))
    else:
        scores = graph.node("MatMul", sum_rows(x), weight)
    graph.node("LogSoftmax", graph.node("Add", scores, graph.parameter(output.bias)), output="log_probs", axis=-1)
    graph.node("Gather", sizes, graph.constant(1), output="lengths", axis=1)
    return graph.model(
        helper.make_tensor_value_info("log_probs", TensorProto.FLOAT, ["N", "T", classes]),
        helper.make_tensor_value_info("lengths", TensorProto.INT64, ["N"]),
    )


def scribbles(network: TextNetwork) -> Tensor:
    """Return three images of the height that the network is fed, and four times as wide."""
    preparation, generator = network.info.preparation, torch.Generator().manual_seed(0)
    height = (preparation.height or 64) + 2 * preparation.margin
    coarse = torch.rand(3, preparation.channels, height // 5 + 1, height, generator=generator)
    strokes: Tensor = torch.nn.functional.interpolate(coarse, (height, 4 * height), mode="bicubic")
    return (strokes * 4 - 0.5).clamp(0, 1)


def _probes(network: Network) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield a batch of mixed sizes, and the smallest image."""
    images = scribbles(network)
    _, channels, height, width = images.shape
    yield images, torch.tensor([[height, width], [height // 2 + 1, 3 * height], [1, 2]])
    yield torch.zeros(1, channels, 1, 1), torch.ones(1, 2, dtype=torch.int64)


def difference(got: Sequence[Tensor], want: Sequence[Tensor], mean: bool) -> float:
    """With `mean`, that of the frames' total variations."""
    if not torch.equal(got[1], want[1]):
        return math.inf
    differences = (got[0].exp() - want[0].exp()).abs()[torch.arange(want[0].shape[1]) < want[1][:, None]]
    return float(differences.sum(1).mean() / 2 if mean else differences.max())


FORM = Form(build_model, _probes, difference)

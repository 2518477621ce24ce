"""The ONNX form of a line finder. docs/finder.md specifies the result."""

from collections.abc import Iterator, Sequence

import onnx
import torch
from onnx import TensorProto, helper
from torch import Tensor

from htr.core.finder_maps import CELL, MAPS
from htr.export.form import Form, Int8
from htr.export.graph import Graph
from htr.train.finder.network import POINTS_PER_SIDE, FinderNetwork


def build_model(network: FinderNetwork, int8: Int8 = False) -> onnx.ModelProto:
    graph = Graph(network, 1, int8)
    x, sizes = graph.layer(network.layers, graph.node("Transpose", "image", perm=[0, 2, 3, 1]), "sizes")
    cells = graph.node("Transpose", graph.zero_padding(*graph.layer(network.output, x, sizes)), perm=[0, 3, 1, 2])
    graph.node("DepthToSpace", cells, output="maps", blocksize=POINTS_PER_SIDE, mode="CRD")
    return graph.model(helper.make_tensor_value_info("maps", TensorProto.FLOAT, ["N", MAPS, "rows", "columns"]))


def _probes(network: FinderNetwork) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield a batch of mixed sizes, and the smallest image."""
    yield torch.randn(2, 1, 64, 96, generator=torch.Generator().manual_seed(0)), torch.tensor([[64, 96], [40, 56]])
    yield torch.zeros(1, 1, *CELL), torch.tensor([CELL])


def _difference(got: Sequence[Tensor], want: Sequence[Tensor], mean: bool) -> float:
    differences = (got[0].sigmoid() - want[0].sigmoid()).abs()
    return float(differences.mean() if mean else differences.max())


FORM = Form(build_model, _probes, _difference)

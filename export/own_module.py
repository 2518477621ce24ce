"""The ONNX form of a user's own module, by way of PyTorch's exporter."""

from collections.abc import Iterator

import onnx
import torch
from torch import Tensor

from htr.core.console import log, require_extra
from htr.core.errors import HtrError
from htr.export.form import Form, Int8
from htr.export.graph import IR_VERSION
from htr.export.recognizer import difference, scribbles
from htr.train.ops.onnx_functions import OPSET
from htr.train.own_network import OwnNetwork


def _build(network: OwnNetwork, int8: Int8) -> onnx.ModelProto:
    require_extra("train", "onnxscript")
    if int8:
        raise HtrError("only a network of our own layers can be exported in int8.")
    image, sizes = next(_probes(network))
    _warn_if_padding_matters(network, image, sizes)
    free = torch.export.Dim.DYNAMIC
    image_axes = {0: free, 3: free} | ({} if network.info.preparation.height else {2: free})
    program = torch.onnx.export(
        network,
        (image, sizes),
        input_names=["image", "sizes"],
        output_names=["log_probs", "lengths"],
        dynamic_shapes=(image_axes, {0: free}),
        opset_version=OPSET,
        dynamo=True,
        verbose=False,
    )
    assert program
    model: onnx.ModelProto = program.model_proto
    _drop_notes(model.graph)
    model.ir_version = IR_VERSION
    return model


def _drop_notes(graph: onnx.GraphProto) -> None:
    """The exporter notes where each node came from, with the paths of the source files."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
        part.ClearField("doc_string")
    for attribute in (attribute for node in graph.node for attribute in node.attribute):
        if attribute.HasField("g"):
            _drop_notes(attribute.g)


def _probes(network: OwnNetwork) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield a batch of mixed widths, and one line of another width."""
    images = scribbles(network)
    height, width = images.shape[2:]
    yield images, torch.tensor([[height, width], [height, 3 * height + 1], [height, 2 * height]])
    yield torch.cat(list(images), -1)[None, ..., :-5], torch.tensor([[height, 3 * width - 5]])


@torch.no_grad()
def _warn_if_padding_matters(network: OwnNetwork, image: Tensor, sizes: Tensor) -> None:
    log_probs, lengths = network(image[-1:, ..., : sizes[-1, 1]], sizes[-1:])
    padded, padded_lengths = network(image[-1:], sizes[-1:])
    if difference((padded[:, : log_probs.shape[1]], padded_lengths), (log_probs, lengths), False) > 0.01:
        log.warning("The module lets a line's padding reach its result, so its text may depend on the batch.")


FORM = Form(_build, _probes, difference)

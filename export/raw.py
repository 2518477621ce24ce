"""Puts a model's preparation into its graph, so that it takes a line's pixels as they are. See docs/onnx.md."""

import json
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from PIL import Image, ImageDraw

from htr.core.errors import HtrError
from htr.core.labels import describe_labels, describe_writing
from htr.core.model_info import METADATA_KEY, ModelInfo
from htr.export.raw_preparation import prepare
from htr.export.values import Nodes, Value
from htr.export.verify import open_session

RAW_KEY = "htr_raw"
FORMAT_VERSION = 1


def raw_model(ordinary: onnx.ModelProto) -> onnx.ModelProto:
    """Return the raw form of an exported recogniser, after checking its preparation against the reader's."""
    [description] = (entry.value for entry in ordinary.metadata_props if entry.key == METADATA_KEY)
    info = ModelInfo.from_json(description, Path("the model"))
    preparation = preparation_model(info, ordinary)
    _verify(preparation, info)
    model = onnx.ModelProto()
    model.CopyFrom(ordinary)
    graph = model.graph
    for node in graph.node:
        for names in (node.input, node.output):
            names[:] = ["batch_log_probs" if name == "log_probs" else name for name in names]
    after = Nodes("raw.after")
    frames = Value(after, "lengths", TensorProto.INT64)
    batch = Value(after, "batch_log_probs", TensorProto.FLOAT)
    batch[:, :frames].reshape(-1, info.alphabet.classes).name_as("log_probs")
    nodes = [*preparation.graph.node, *graph.node, *after.all]
    log_probs = helper.make_tensor_value_info("log_probs", TensorProto.FLOAT, ["T", info.alphabet.classes])
    graph.CopyFrom(helper.make_graph(nodes, graph.name, preparation.graph.input, [log_probs], graph.initializer))
    facts = {"format_version": FORMAT_VERSION, "fingerprint": info.fingerprint}
    facts |= {"labels": describe_labels(info.alphabet), **describe_writing(info.alphabet)}
    model.metadata_props.add(key=RAW_KEY, value=json.dumps(facts, ensure_ascii=False))
    onnx.checker.check_model(model)
    return model


def preparation_model(info: ModelInfo, like: onnx.ModelProto) -> onnx.ModelProto:
    """Return a model from `pixels` to the network's inputs, and to `frame_columns`, the frames' start and step."""
    nodes = Nodes("raw")
    prepared = prepare(Value(nodes, "pixels", TensorProto.UINT8), info.preparation)
    pixels, scale = prepared.pixels, prepared.x_scale
    height, width = pixels.size(0), pixels.size(1)
    pixels.apply("Expand", pixels.joined(1, info.preparation.channels, height, width)).name_as("image")
    pixels.joined(height, width).reshape(1, 2).name_as("sizes")
    origin = prepared.x_origin + scale * info.frame_offset
    origin.apply("Concat", scale * info.frame_stride, axis=0).name_as("frame_columns")
    inputs = [helper.make_tensor_value_info("pixels", TensorProto.UINT8, ["pixel_rows", "pixel_columns"])]
    outputs = [onnx.ValueInfoProto(name=name) for name in ("image", "frame_columns")]
    graph = helper.make_graph(nodes.all, "preparation", inputs, outputs)
    return helper.make_model(graph, ir_version=like.ir_version, opset_imports=like.opset_import)


def _verify(preparation: onnx.ModelProto, info: ModelInfo) -> None:
    session = open_session(preparation.SerializeToString(), None)
    for size, paper, ink in [(18, 220, 30), (150, 20, 200)]:
        line = Image.new("L", (9 * size, 2 * size), paper)
        ImageDraw.Draw(line).text((size, size // 3), "Lightly, the fog", fill=ink, font_size=size)
        [[got]], want = session.run(["image"], {"pixels": np.asarray(line)}), info.preparation.apply(line).pixels
        if got.shape != want.shape or np.abs(got - want).max() > 2.5 / 255:
            raise HtrError("on this onnxruntime the raw file prepares lines wrongly. Try another onnxruntime release.")

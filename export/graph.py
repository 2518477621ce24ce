"""Builds the ONNX graph from a network's layers, node by node. docs/onnx.md specifies the result."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from htr.export.form import Int8
from htr.train import layers
from htr.train.onnx_weights import quantized
from htr.train.ops.onnx_functions import DOMAIN, OPSET, function_bodies

IR_VERSION = 8  # onnx's default is its newest, which older runtimes refuse
# A product this shallow gains nothing from int8, and the pixels that the first layer reads would lose their shades.
MIN_INT8_DEPTH = 64

Sized = tuple[str, str]  # the names of x, (N, H, W, C), and of its sizes


class Graph:
    """Its inputs are `image`, (N, `channels`, H, W), and `sizes`. Methods take and return the names of values."""

    def __init__(self, network: nn.Module, channels: int, int8: Int8) -> None:
        self._channels, self._int8 = channels, int8
        self._names = {parameter: name for name, parameter in network.named_parameters()}
        self._nodes: list[onnx.NodeProto] = []
        self._initializers: list[onnx.TensorProto] = []

    def model(self, *outputs: onnx.ValueInfoProto) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info("image", TensorProto.FLOAT, ["N", self._channels, "H", "W"]),
            helper.make_tensor_value_info("sizes", TensorProto.INT64, ["N", 2]),
        ]
        return helper.make_model(
            helper.make_graph(self._nodes, "htr", inputs, outputs, self._initializers),
            ir_version=IR_VERSION,
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(DOMAIN, 1)],
            functions=function_bodies(),
        )

    def layer(self, layer: nn.Module, x: str, sizes: str) -> Sized:
        match layer:
            case layers.Stack():
                y = x
                for part in layer:
                    y, sizes = self.layer(part, y, sizes)
                return self.node("Add", x, y) if isinstance(layer, layers.Residual) else y, sizes
            case layers.Conv():
                return self._conv(layer, x, sizes)
            case layers.Scan():
                weights, int8 = self._weights(layer.weight, layer.bias, summed_axes=(1,))
                return self.node("MDLSTM", x, sizes, *weights, domain=DOMAIN, concat=layer.concat, int8=int8), sizes
            case layers.Norm():
                scale, shift = self.parameter(layer.weight), self.parameter(layer.bias)
                return self.node("LayerNormalization", x, scale, shift), sizes
            case layers.Standardize():
                return self._standardize(x, sizes), sizes
            case layers.Invert():
                return self.node("Sub", self.constant(np.float32(1)), x), sizes
            case layers.Dropout():
                return x, sizes
        raise TypeError(f"no ONNX form for {type(layer).__name__}")

    def _conv(self, layer: layers.Conv, x: str, sizes: str) -> Sized:
        weights, int8 = self._weights(layer.weight, layer.bias, summed_axes=(0, 1, 2))
        shape = layer.shape
        y = self.node("ConvPool", x, sizes, *weights, domain=DOMAIN, pad=shape.pad, pool=shape.pool, int8=int8)
        self._nodes[-1].output.append(f"{y}.sizes")
        return y if layer.activation == "identity" else self.node(layer.activation.capitalize(), y), f"{y}.sizes"

    def _standardize(self, x: str, sizes: str) -> str:
        pixels = self.node("Cast", self.node("ReduceProd", sizes, self.constant([1])), to=TensorProto.FLOAT)
        channels = self.constant(np.float32(self._channels))
        count = self.node("Unsqueeze", self.node("Mul", pixels, channels), self.constant([2, 3]))

        def mean(operator: str, values: str) -> str:
            return self.node("Div", self.node(operator, values, self.constant([1, 2, 3])), count)

        ink = self.zero_padding(self.node("Sub", mean("ReduceSum", self.zero_padding(x, sizes)), x), sizes)
        floor = self.constant(np.float32(layers.Standardize.VARIANCE_FLOOR))
        return self.node("Div", ink, self.node("Sqrt", self.node("Add", mean("ReduceSumSquare", ink), floor)))

    def zero_padding(self, x: str, sizes: str) -> str:
        return self.node("ZeroPadding", x, sizes, domain=DOMAIN)

    def _weights(self, weight: nn.Parameter, bias: nn.Parameter, summed_axes: tuple[int, ...]) -> tuple[Sized, bool]:
        """Return the names of a product's weight and bias, and whether it is to run in int8."""
        if not self._int8 or np.prod([weight.shape[axis] for axis in summed_axes]) < MIN_INT8_DEPTH:
            return (self.parameter(weight), self.parameter(bias)), False
        if self._int8 == "products":
            return (self.parameter(weight), self.parameter(bias)), True
        stored = quantized(self._names[weight], weight.detach().numpy(), summed_axes)
        levels, steps = (self.constant(values, name) for name, values in stored.items())
        # Unlike DequantizeLinear, these two are folded into a constant when the model loads.
        return (self.node("Mul", self.node("Cast", levels, to=TensorProto.FLOAT), steps), self.parameter(bias)), True

    def parameter(self, parameter: nn.Parameter) -> str:
        return self.constant(parameter.detach().numpy(), self._names[parameter])

    def constant(self, values: Any, name: str | None = None) -> str:
        name = name or f"constant{len(self._initializers)}"
        array = np.asarray(values, np.int64 if isinstance(values, int | list) else None)
        self._initializers.append(numpy_helper.from_array(array, name))
        return name

    def node(self, operator: str, *inputs: str, output: str | None = None, **attributes: Any) -> str:
        # onnxruntime calls inlined nodes Cast2 and so on, and its CUDA provider fails where two nodes share a name.
        name = f"htr.{operator}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output or name], name, **attributes))
        return output or name

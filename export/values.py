"""Writes a piece of an ONNX graph as arithmetic: each operation on a `Value` appends its node."""

from typing import Any, TypeAlias

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

Operand: TypeAlias = "Value | float"


class Nodes:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.all: list[onnx.NodeProto] = []
        self._constants: dict[tuple[int, bytes], str] = {}

    def add(self, operator: str, *inputs: str, name: str | None = None, **attributes: Any) -> str:
        output = f"{self.prefix}.{operator}.{len(self.all)}"
        self.all.append(helper.make_node(operator, inputs, [output], name or output, **attributes))
        return output

    def constant(self, values: Any, kind: int = TensorProto.INT64) -> "Value":
        array = np.array(values, helper.tensor_dtype_to_np_dtype(kind), ndmin=1)
        if (key := (kind, array.tobytes())) not in self._constants:
            self._constants[key] = self.add("Constant", value=numpy_helper.from_array(array))
        return Value(self, self._constants[key], kind)


class Value:
    """A tensor. A single number has the shape (1), so that numbers join into shapes and bounds."""

    def __init__(self, nodes: Nodes, name: str, kind: int) -> None:
        self.nodes, self.name, self.kind = nodes, name, kind

    def apply(self, operator: str, *others: "Operand | None", kind: int | None = None, **attributes: Any) -> "Value":
        """Plain numbers among `others` take this value's type. None leaves an input out."""
        inputs = ("" if other is None else self._like(other).name for other in others)
        return Value(self.nodes, self.nodes.add(operator, self.name, *inputs, **attributes), kind or self.kind)

    def _like(self, other: Operand) -> "Value":
        return other if isinstance(other, Value) else self.nodes.constant(other, self.kind)

    def __add__(self, other: Operand) -> "Value":
        return self.apply("Add", other)

    def __sub__(self, other: Operand) -> "Value":
        return self.apply("Sub", other)

    def __rsub__(self, other: float) -> "Value":
        return self._like(other) - self

    def __mul__(self, other: Operand) -> "Value":
        return self.apply("Mul", other)

    def __truediv__(self, other: Operand) -> "Value":
        return self.apply("Div", other)

    def __mod__(self, other: Operand) -> "Value":
        return self.apply("Mod", other)

    def __floordiv__(self, other: Operand) -> "Value":
        return (self - self % other) / other  # Div alone rounds towards zero

    def __lt__(self, other: Operand) -> "Value":
        return self.apply("Less", other, kind=TensorProto.BOOL)

    def __gt__(self, other: Operand) -> "Value":
        return self.apply("Greater", other, kind=TensorProto.BOOL)

    def __and__(self, other: "Value") -> "Value":
        return self.apply("And", other)

    def __getitem__(self, parts: slice | tuple[slice, ...]) -> "Value":
        parts = parts if isinstance(parts, tuple) else (parts,)
        starts = self.joined(*(0 if part.start is None else part.start for part in parts))
        stops = self.joined(*(2**31 - 1 if part.stop is None else part.stop for part in parts))
        return self.apply("Slice", starts, stops)

    def joined(self, *numbers: "Value | int") -> "Value":
        """Return the int64 vector of `numbers`."""
        if not any(isinstance(number, Value) for number in numbers):
            return self.nodes.constant(numbers)
        first, *rest = (number if isinstance(number, Value) else self.nodes.constant(number) for number in numbers)
        return first.apply("Concat", *rest, axis=0) if rest else first

    def size(self, axis: int) -> "Value":
        return self.apply("Shape", kind=TensorProto.INT64, start=axis, end=axis + 1)

    def reshape(self, *shape: "Value | int") -> "Value":
        return self.apply("Reshape", self.joined(*shape))

    def scalar(self) -> "Value":
        return self.apply("Squeeze")

    def to_float(self) -> "Value":
        return self.apply("Cast", to=TensorProto.FLOAT, kind=TensorProto.FLOAT)

    def to_int(self) -> "Value":
        return self.apply("Cast", to=TensorProto.INT64, kind=TensorProto.INT64)

    def reduce(self, how: str, axis: int = 0) -> "Value":
        """Apply the operator Reduce`how` along an axis, and return a vector."""
        return self.apply(f"Reduce{how}", self.joined(axis)).reshape(-1)

    def lowest(self, count: "Value") -> "Value":
        """Return so many of a vector's lowest elements, in rising order."""
        values = self.apply("TopK", count, largest=0)
        self.nodes.all[-1].output.append(f"{values.name}.places")
        return values

    def cumsum(self) -> "Value":
        return self.apply("CumSum", self.joined(0).scalar())

    def count(self) -> "Value":
        """Return how many of a vector's elements are true."""
        return self.to_int().reduce("Sum")

    def choose(self, if_true: "Value", if_false: Operand) -> "Value":
        return self.apply("Where", if_true, if_true._like(if_false), kind=if_true.kind)

    def name_as(self, name: str) -> None:
        self.nodes.all.append(helper.make_node("Identity", [self.name], [name], f"{self.nodes.prefix}.{name}"))


def maximum(first: Value, *others: Operand) -> Value:
    return first.apply("Max", *others)


def minimum(first: Value, *others: Operand) -> Value:
    return first.apply("Min", *others)

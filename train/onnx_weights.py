"""How weights are stored in an exported file, and the way back from that file to a network."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from google.protobuf.message import DecodeError
from numpy.typing import NDArray

from htr.core.checksum import check_onnx
from htr.core.errors import HtrError
from htr.core.model_info import METADATA_KEY
from htr.train.checkpoint import rebuild
from htr.train.task import Model

# The int8 kernels use the same range, so they seldom round these weights again.
WEIGHT_LEVELS = 63
STEP_SUFFIX = ".step"
PRODUCER = "mdlstm-htr"


def quantized(name: str, weight: NDArray[np.float32], summed_axes: tuple[int, ...]) -> dict[str, NDArray[Any]]:
    """Return the two initializers of an int8 weight: its levels, and the value of one level for each output."""
    step = np.maximum(np.abs(weight).max(summed_axes, keepdims=True), np.float32(1e-20)) / np.float32(WEIGHT_LEVELS)
    return {name: np.rint(weight / step).astype(np.int8), name + STEP_SUFFIX: step}


def is_exported(path: Path) -> bool:
    """Whether a file is a model from htr-export, of any release."""
    try:
        return onnx.load_model_from_string(path.read_bytes()).producer_name == PRODUCER
    except DecodeError:
        return False


def load_onnx(path: Path) -> Model:
    data = path.read_bytes()
    check_onnx(data, path)
    try:
        model = onnx.load_model_from_string(data)
        [description] = (entry.value for entry in model.metadata_props if entry.key == METADATA_KEY)
        inline = (tensor for tensor in model.graph.initializer if not tensor.external_data)
        stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in inline}
    except (DecodeError, ValueError) as error:
        raise HtrError(
            f"{path}: this is not a whole model. Give a model.pt from htr-train or an ONNX file from htr-export."
        ) from error
    weights = {name: torch.tensor(values * stored.get(name + STEP_SUFFIX, 1)) for name, values in stored.items()}
    return rebuild(description, weights, path)

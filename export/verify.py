"""Checks an exported model against PyTorch, both on stock onnxruntime and with our ops."""

import ctypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
import torch
from torch import Tensor

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.native import library_path
from htr.export.form import Form
from htr.train.task import Model

# The largest difference allowed between two probabilities. int8 rounds the activations too, so there it is the
# difference between two frames' distributions (their total variation) on average.
TOLERANCE = 1e-3
INT8_TOLERANCE = 0.1


def open_session(model: bytes, library: Path | None) -> Any:
    """Open a model on our ops from `library`, or on stock onnxruntime."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    if library:
        options.register_custom_ops_library(str(library))
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run_onnx(path: Path, image: Tensor, sizes: Tensor, library: Path | None) -> list[Tensor]:
    session = open_session(path.read_bytes(), library)
    return list(map(torch.from_numpy, session.run(None, {"image": image.numpy(), "sizes": sizes.numpy()})))


def native_mdlstm_calls(library: Path) -> int:
    count = ctypes.CDLL(str(library)).htr_mdlstm_calls
    count.restype = ctypes.c_int64
    return int(count())


@torch.no_grad()
def verify(path: Path, network: Model, form: Form, int8: bool) -> None:
    """Raise unless the file at `path` computes what `network` does."""
    library = library_path("htr_ops")
    if library is None:
        log.warning("The fast ops are not built here, so the file is checked on stock onnxruntime only.")
    scans = sum(node.op_type == "MDLSTM" for node in onnx.load_model_from_string(path.read_bytes()).graph.node)
    for image, sizes in form.probes(network):
        outputs = network.eval()(image, sizes)
        want = [outputs] if isinstance(outputs, Tensor) else outputs
        _compare("stock onnxruntime", form, run_onnx(path, image, sizes, None), want, rounded=False)
        if library:
            calls = native_mdlstm_calls(library)
            _compare("our ops", form, run_onnx(path, image, sizes, library), want, rounded=int8)
            if native_mdlstm_calls(library) < calls + scans:
                raise HtrError("onnxruntime did not run our MDLSTM op. Install onnxruntime 1.17 or newer.")


def _compare(runtime: str, form: Form, got: Sequence[Tensor], want: Sequence[Tensor], rounded: bool) -> None:
    if [output.shape for output in got] != [output.shape for output in want]:
        raise HtrError(f"on {runtime} the model gives other shapes than in PyTorch. Try another onnxruntime release.")
    difference = form.difference(got, want, rounded)
    if not difference <= (INT8_TOLERANCE if rounded else TOLERANCE):
        remedy = "Export it without --int8" if rounded else "Try another onnxruntime release"
        raise HtrError(f"on {runtime} the model's probabilities differ from PyTorch's by {difference:.2g}. {remedy}.")

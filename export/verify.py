"""Checks an exported model against PyTorch, both on stock onnxruntime and with our ops."""

import ctypes
from collections.abc import Iterator
from pathlib import Path

import onnxruntime
import torch
from torch import Tensor

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.native import library_path
from htr.train.layers import Scan
from htr.train.network import Network

# The largest difference allowed between two probabilities. int8 rounds the activations too, so there it is the
# difference between two frames' distributions (their total variation) on average.
TOLERANCE = 1e-3
INT8_TOLERANCE = 0.1


def run_onnx(path: Path, image: Tensor, sizes: Tensor, library: Path | None) -> tuple[Tensor, Tensor]:
    """Run a file on our ops from `library`, or on stock onnxruntime."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    if library:
        options.register_custom_ops_library(str(library))
    session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    log_probs, lengths = session.run(None, {"image": image.numpy(), "sizes": sizes.numpy()})
    return torch.from_numpy(log_probs), torch.from_numpy(lengths)


def native_mdlstm_calls(library: Path) -> int:
    count = ctypes.CDLL(str(library)).htr_mdlstm_calls
    count.restype = ctypes.c_int64
    return int(count())


@torch.no_grad()
def verify(path: Path, network: Network, int8: bool) -> None:
    """Raise unless the file at `path` computes what `network` does."""
    library = library_path("htr_ops")
    if library is None:
        log.warning("The fast ops are not built here, so the file is checked on stock onnxruntime only.")
    scans = sum(isinstance(layer, Scan) for layer in network.modules())
    for image, sizes in _probes(network):
        want = network.eval()(image, sizes)
        _compare("stock onnxruntime", run_onnx(path, image, sizes, None), want, rounded=False)
        if library:
            calls = native_mdlstm_calls(library)
            _compare("our ops", run_onnx(path, image, sizes, library), want, rounded=int8)
            if native_mdlstm_calls(library) != calls + scans:
                raise HtrError("onnxruntime did not run our MDLSTM op. Install onnxruntime 1.17 or newer.")


def _probes(network: Network) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield a batch of scribbles of mixed sizes, and the smallest image."""
    preparation, generator = network.info.preparation, torch.Generator().manual_seed(0)
    height = (preparation.height or 64) + 2 * preparation.margin
    coarse = torch.rand(3, preparation.channels, height // 5 + 1, height, generator=generator)
    strokes = torch.nn.functional.interpolate(coarse, (height, 4 * height), mode="bicubic")
    yield (strokes * 4 - 0.5).clamp(0, 1), torch.tensor([[height, 4 * height], [height // 2 + 1, 3 * height], [1, 2]])
    yield torch.zeros(1, preparation.channels, 1, 1), torch.ones(1, 2, dtype=torch.int64)


def _compare(runtime: str, got: tuple[Tensor, Tensor], want: tuple[Tensor, Tensor], rounded: bool) -> None:
    if got[0].shape != want[0].shape or not torch.equal(got[1], want[1]):
        raise HtrError(f"on {runtime} the model gives other frames than in PyTorch. Try another onnxruntime release.")
    differences = (got[0].exp() - want[0].exp()).abs()[torch.arange(want[0].shape[1]) < want[1][:, None]]
    difference = float(differences.sum(1).mean() / 2 if rounded else differences.max())
    if not difference <= (INT8_TOLERANCE if rounded else TOLERANCE):
        remedy = "Export it without --int8" if rounded else "Try another onnxruntime release"
        raise HtrError(f"on {runtime} the model's probabilities differ from PyTorch's by {difference:.2g}. {remedy}.")

"""Opening a model on the GPU, in the fastest way that gives the CPU's answers there."""

import ctypes
import io
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import cache
from typing import Any

import numpy as np
import onnxruntime

from htr.core.console import log
from htr.core.model_info import ModelInfo
from htr.core.native import CUDA_NOT_BUILT, library_path
from htr.decode.devices import CPU_PROVIDER, CUDA_PROVIDER

OpenSession = Callable[[Sequence[Any], str | None], Any]  # from providers and an op library

# By default every convolution would be benchmarked again for each new width, and rounded to TF32.
_PROVIDERS = ((CUDA_PROVIDER, {"cudnn_conv_algo_search": "HEURISTIC", "use_tf32": "0"}), CPU_PROVIDER)
_PROBE_SIZES = ((64, 96), (45, 120), (7, 30))
_TOLERANCE = 5e-3  # in log-probabilities, after a whole network


class GpuError(Exception):
    """Why a session is of no use on the GPU."""


class OldExportError(GpuError):
    """Release 1 gave nodes names that clash with onnxruntime's own, which only its CUDA provider minds."""


def open_gpu_session(open_session: OpenSession, info: ModelInfo) -> Any:
    """Return a session that runs the MDLSTM on our CUDA op or, failing that, on the model's own ONNX function."""
    _check_driver()
    _preload_cuda()
    plain = _open_on_gpu(open_session, None)
    probe = _Probe(open_session([CPU_PROVIDER], None), info)
    probe.check(plain)
    if info.layers and not _has_mdlstm(info.layers):  # a user's own module lists none
        return plain
    try:
        return _open_with_op(open_session, probe)
    except (GpuError, OSError) as error:
        _warn_once(str(error))
        return plain


class _Probe:
    """A small batch, and what standard operators make of it on the CPU."""

    def __init__(self, reference: Any, info: ModelInfo) -> None:
        sizes, preparation = np.array(_PROBE_SIZES, np.int64), info.preparation
        if preparation.height and not info.layers:  # a user's own module may take no other
            sizes[:, 0] = preparation.height + 2 * preparation.margin
        image = np.random.default_rng(0).random((len(sizes), preparation.channels, *sizes.max(0)), np.float32)
        self._feed = {"image": image, "sizes": sizes}
        self._want = self._frames(reference)

    def check(self, session: Any) -> None:
        got = self._frames(session)
        if got.shape != self._want.shape or not np.allclose(got, self._want, rtol=_TOLERANCE, atol=_TOLERANCE):
            raise GpuError("its self-check gave other results than the CPU. Please report this.")

    def _frames(self, session: Any) -> Any:
        try:
            log_probs, lengths = session.run(["log_probs", "lengths"], self._feed)
        except Exception as error:  # onnxruntime's errors share no base class
            raise GpuError(f"its self-check failed ({error}).") from error
        return np.concatenate([rows[:length] for rows, length in zip(log_probs, lengths, strict=True)])


def _open_on_gpu(open_session: OpenSession, library: str | None) -> Any:
    try:
        session = open_session(_PROVIDERS, library)
    except Exception as error:
        if "node_stream_map_" in str(error):
            raise OldExportError from error
        raise GpuError(f"its session did not open ({error}).") from error
    if CUDA_PROVIDER not in session.get_providers():
        raise GpuError("its CUDA provider did not start.")
    return session


def _open_with_op(open_session: OpenSession, probe: _Probe) -> Any:
    path = library_path("htr_cuda")
    if path is None:
        raise GpuError(CUDA_NOT_BUILT)
    count_calls = ctypes.CDLL(str(path)).htr_cuda_mdlstm_calls
    session, calls = _open_on_gpu(open_session, str(path)), count_calls()
    probe.check(session)
    if count_calls() == calls:
        raise GpuError("this onnxruntime did not use it.")
    return session


def _has_mdlstm(layers: Iterable[Mapping[str, Any]]) -> bool:
    return any(layer.get("type") == "mdlstm" or _has_mdlstm(layer.get("layers", ())) for layer in layers)


def _check_driver() -> None:
    """onnxruntime would find the same, but slowly, and blame its CUDA libraries."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError as error:
        raise GpuError("there is no NVIDIA driver.") from error
    if code := driver.cuInit(0):
        raise GpuError(f"the NVIDIA driver offers none (CUDA error {code}).")


@cache
def _preload_cuda() -> None:
    """Let onnxruntime find the CUDA and cuDNN that pip installed, with it or with torch."""
    if hasattr(onnxruntime, "preload_dlls"):
        with redirect_stdout(io.StringIO()):  # it prints its misses, which opening a session reports again
            onnxruntime.preload_dlls()


@cache
def _warn_once(reason: str) -> None:
    log.warning("Decoding on the GPU without the CUDA op, which is much slower: %s", reason)

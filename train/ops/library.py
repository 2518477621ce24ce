"""The CPU kernels, through ctypes. The structures mirror native/ops/htr_ops.h."""

import ctypes
from ctypes import POINTER, Structure, c_char_p, c_int64, c_void_p
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.native import library_path

FLOAT32, BFLOAT16 = 0, 1
MDLSTM_STATE = 28


class Threads(Structure):
    _fields_ = (("count", c_int64), ("run", c_void_p), ("pool", c_void_p))


class Images(Structure):
    _fields_ = (("values", c_void_p), ("sizes", c_void_p), ("shape", c_int64 * 4))

    @classmethod
    def of(cls, x: Tensor, sizes: Tensor) -> "Images":
        return cls(x.data_ptr(), sizes.data_ptr(), tuple(x.shape))


class Gradients(Structure):
    _fields_ = (("x", c_void_p), ("weight", c_void_p), ("bias", c_void_p))


class Mdlstm(Structure):
    _fields_ = (
        ("weight", c_void_p),
        ("bias", c_void_p),
        ("hidden", c_int64),
        ("concat", c_int64),
        ("precision", c_int64),
        ("cache", c_void_p),
    )


class Conv(Structure):
    _fields_ = (
        ("weight", c_void_p),
        ("bias", c_void_p),
        ("features", c_int64),
        ("rows", c_int64 * 3),
        ("columns", c_int64 * 3),
        ("activation", c_int64),
        ("precision", c_int64),
        ("cache", c_void_p),
    )


class CtcBatch(Structure):
    _fields_ = (
        ("log_probs", c_void_p),
        ("lengths", c_void_p),
        ("labels", c_void_p),
        ("label_ends", c_void_p),
        ("shape", c_int64 * 3),
    )


_ARGUMENTS = {
    "htr_mdlstm_forward": (POINTER(Mdlstm), POINTER(Images), c_void_p, c_void_p),
    "htr_mdlstm_backward": (POINTER(Mdlstm), POINTER(Images), c_void_p, c_void_p, POINTER(Gradients)),
    "htr_conv_forward": (POINTER(Conv), POINTER(Images), c_void_p, c_void_p),
    "htr_conv_backward": (POINTER(Conv), POINTER(Images), c_void_p, c_void_p, c_void_p, POINTER(Gradients)),
    "htr_ctc": (POINTER(CtcBatch), c_void_p, c_void_p),
}


@cache
def _load() -> ctypes.CDLL | None:
    path = library_path("htr_ops")
    if path is None:
        log.warning("The fast CPU kernels are not built, so plain PyTorch runs. Install a C++ compiler and reinstall.")
        return None
    library = ctypes.CDLL(str(path))
    for name, arguments in _ARGUMENTS.items():
        function = getattr(library, name)
        function.argtypes, function.restype = (*arguments, POINTER(Threads)), c_char_p
    library.htr_kernel_name.argtypes, library.htr_kernel_name.restype = (c_int64,), c_char_p
    return library


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def is_built() -> bool:
    return _load() is not None


def kernel_name(precision: int) -> str | None:
    """Return the kernel that serves `precision` on this CPU, such as "avx2/float32"; None without the library."""
    if (library := _load()) is None:
        return None
    if (name := library.htr_kernel_name(precision)) is None:
        raise HtrError("HTR_ISA names an instruction set that this CPU lacks. Unset it, or set it to baseline.")
    return str(name.decode())


def autocast_precision() -> int:
    """Under bfloat16 autocast the kernels multiply in bfloat16. Their inputs and results stay float32."""
    return (
        BFLOAT16 if torch.is_autocast_enabled("cpu") and torch.get_autocast_dtype("cpu") == torch.bfloat16 else FLOAT32
    )


@cache
def _openmp_pool() -> tuple[int | None, int | None]:
    """Return `run` and `pool` for sharing torch's own threads, which a second pool would fight for the cores."""
    try:
        parallel = ctypes.CDLL(str(Path(torch.__file__).parent / "lib" / "libtorch_cpu.so")).GOMP_parallel
    except (OSError, AttributeError):
        return None, None
    return ctypes.cast(_function("htr_run_on_openmp"), c_void_p).value, ctypes.cast(parallel, c_void_p).value


def _function(name: str) -> "ctypes._NamedFuncPointer":
    if (library := _load()) is None:
        raise RuntimeError("the native library htr_ops is not built")
    function: ctypes._NamedFuncPointer = getattr(library, name)
    return function


def call(name: str, *arguments: Structure | Tensor) -> None:
    """Call an entry point on torch's threads. Tensors must be contiguous; an empty one is passed as NULL."""
    values = [address(value) if isinstance(value, Tensor) else value for value in arguments]
    if error := _function(name)(*values, Threads(torch.get_num_threads(), *_openmp_pool())):
        raise (MemoryError if error == b"out of memory" else ValueError)(error.decode())


def address(tensor: Tensor) -> int | None:
    return tensor.data_ptr() if tensor.numel() else None

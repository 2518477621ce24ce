"""The CUDA kernels, through ctypes. They run on torch's current stream, in memory from torch's allocator."""

import ctypes
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from ctypes import POINTER, Structure, c_char_p, c_int64, c_size_t, c_void_p
from functools import cache

import torch
from torch import Tensor

from htr.core.console import log
from htr.core.native import CUDA_NOT_BUILT, library_path
from htr.train.ops.library import Gradients, Images, Mdlstm, address
from htr.train.ops.padding import check_sizes
from htr.train.ops.reference import mdlstm_reference

Op = Callable[[Tensor, Tensor, Tensor, Tensor, bool], Tensor]

DEVICE_TYPE = "cuda"
_INFERENCE, _FORWARD, _BACKWARD = range(3)
_TOLERANCE = 1e-4


class KernelError(RuntimeError):
    """CUDA or the library refused a call."""


class _Queue(Structure):
    _fields_ = (("stream", c_void_p), ("workspace", c_void_p), ("workspace_bytes", c_size_t))


_ARGUMENTS = {
    "htr_cuda_mdlstm_workspace": (c_int64, POINTER(c_size_t)),
    "htr_cuda_mdlstm_forward": (c_void_p, c_void_p, POINTER(_Queue)),
    "htr_cuda_mdlstm_backward": (c_void_p, c_void_p, POINTER(Gradients), POINTER(_Queue)),
}


def forward(layer: Mdlstm, x: Tensor, sizes: Tensor, y: Tensor, state: Tensor) -> None:
    """Fill `y`, and `state` unless it is empty. All tensors must be contiguous, here and in `backward`."""
    step = _FORWARD if state.numel() else _INFERENCE
    _queue("htr_cuda_mdlstm_forward", step, layer, x, sizes, address(y), address(state))


def backward(layer: Mdlstm, x: Tensor, sizes: Tensor, state: Tensor, grad_y: Tensor, gradients: Gradients) -> None:
    _queue("htr_cuda_mdlstm_backward", _BACKWARD, layer, x, sizes, address(state), address(grad_y), gradients)


@cache
def is_usable(device: torch.device, op: Op) -> bool:
    """Whether `op`, which calls the kernels, gives the reference's answers on `device`. Warns if it does not."""
    try:
        # A new thread is free of the caller's modes, such as no_grad, autocast or activation checkpointing.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(_check_against_reference, device, op).result()
    except (KernelError, OSError) as error:
        log.warning("The MDLSTM runs in plain PyTorch on %s, which is much slower: %s", device, error)
        return False
    return True


@cache
def _load() -> ctypes.CDLL:
    path = library_path("htr_cuda")
    if path is None:
        raise KernelError(CUDA_NOT_BUILT)
    library = ctypes.CDLL(str(path))
    for name, arguments in _ARGUMENTS.items():
        function = getattr(library, name)
        function.argtypes, function.restype = (POINTER(Mdlstm), POINTER(Images), *arguments), c_char_p
    return library


@contextmanager
def _current_stream(device: torch.device) -> Iterator[int]:
    with torch.cuda.device(device):
        yield torch.cuda.current_stream().cuda_stream


def _queue(name: str, step: int, layer: Mdlstm, x: Tensor, sizes: Tensor, *arguments: object) -> None:
    check_sizes(x, sizes)
    library, images, size = _load(), Images.of(x, sizes), c_size_t()
    _succeed(library.htr_cuda_mdlstm_workspace(layer, images, step, size))
    with _current_stream(x.device) as stream:
        # It is freed while the kernels still run, but torch gives it only to later work on the same stream.
        workspace = x.new_empty(size.value, dtype=torch.uint8)
        _succeed(getattr(library, name)(layer, images, *arguments, _Queue(stream, workspace.data_ptr(), size)))


def _succeed(error: bytes | None) -> None:
    if error:
        raise KernelError(f'the CUDA op failed with "{error.decode()}".')


def _check_against_reference(device: torch.device, op: Op) -> None:
    _load()
    generator = torch.Generator().manual_seed(0)  # the caller's random numbers stay as they are
    # More cells on a diagonal, more units and more channels than one block takes at a time.
    sizes, channels, hidden = torch.tensor([(3, 4), *[(2, 2), (1, 3)] * 6]), 33, 18
    shapes = (len(sizes), 3, 4, channels), (4, channels + 2 * hidden, 5 * hidden), (4, 5 * hidden)
    inputs = [torch.randn(shape, generator=generator, dtype=torch.float32) / 3 for shape in shapes]
    grad_y = torch.randn(len(sizes), 3, 4, 5 * hidden, generator=generator, dtype=torch.float32)

    def results(body: Op, place: torch.device, dtype: torch.dtype) -> Tensor:
        """Take every path: averaged and concatenated directions, training and inference."""
        x, weight, bias = leaves = [tensor.to(place, dtype, copy=True).requires_grad_() for tensor in inputs]
        y = torch.cat([body(x, sizes, weight, bias, concat) for concat in (False, True)], dim=3)
        gradients = torch.autograd.grad(y, leaves, grad_y.to(y))
        with torch.no_grad():
            inferred = body(x, sizes, weight, bias, True)
        return torch.cat([tensor.detach().flatten() for tensor in (y, inferred, *gradients)]).cpu().double()

    got, want = results(op, device, torch.float32), results(mdlstm_reference, torch.device("cpu"), torch.float64)
    if not torch.allclose(got, want, rtol=_TOLERANCE, atol=_TOLERANCE):
        raise KernelError(f"the CUDA op failed its self-check, by {(got - want).abs().max():.2g}. Please report this.")

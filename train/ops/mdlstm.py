"""The MDLSTM as a torch op: `htr::mdlstm`, its gradient, and the choice between it and the fallback."""

from typing import Any

import torch
from torch import Tensor

from htr.train.ops import cuda, library
from htr.train.ops.onnx_export import is_exporting, is_tracing, onnx_node
from htr.train.ops.padding import check_float32, check_images
from htr.train.ops.wavefront import mdlstm_wavefront


def mdlstm(x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, concat: bool = False) -> Tensor:
    """Scan images in four directions.

    x: (N, H, W, channels). sizes: int64 (N, 2) on the CPU, each image's height and width.
    weight: (4, channels + 2 * hidden, 5 * hidden), per direction the rows of W, U and V. bias: (4, 5 * hidden).
    Returns (N, H, W, hidden), or with `concat` (N, H, W, 4 * hidden), zero in the padding.
    """
    if x.dtype != weight.dtype and x.is_floating_point() and torch.is_autocast_enabled(x.device.type):
        x = x.to(weight.dtype)
    if not is_tracing():  # the tracer warns of every comparison
        _check_shapes(x, sizes, weight, bias)
    if x.dtype != weight.dtype:
        raise TypeError(f"the input is {x.dtype} but the weights are {weight.dtype}")
    if is_exporting():
        attributes = {"concat": int(concat), "int8": 0}
        return onnx_node("MDLSTM", (x, sizes, weight, bias), attributes, _result_shapes(x, bias, concat)[0])
    body = _native if x.dtype == torch.float32 and _has_kernels(x.device) else mdlstm_wavefront
    return body(x, sizes, weight, bias, concat)


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _has_kernels(device: torch.device) -> bool:
    if device.type == cuda.DEVICE_TYPE:
        return cuda.is_usable(device, _native)
    return device.type == "cpu" and library.is_built()


def _native(x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, concat: bool = False) -> Tensor:
    save = torch.is_grad_enabled() and (x.requires_grad or weight.requires_grad or bias.requires_grad)
    y: Tensor = _forward(x, sizes, weight, bias, concat, library.autocast_precision(), save)[0]
    return y


def _check_shapes(x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor) -> None:
    check_images(x, sizes)
    hidden = bias.shape[-1] // 5 if bias.dim() else 0
    if bias.shape != (4, 5 * hidden) or weight.shape != (4, x.shape[3] + 2 * hidden, 5 * hidden):
        raise ValueError(
            f"an input of {x.shape[3]} channels needs a weight of (4, {x.shape[3]} + 2 * hidden, 5 * hidden) and a "
            f"bias of (4, 5 * hidden), got {tuple(weight.shape)} and {tuple(bias.shape)}"
        )


def _result_shapes(x: Tensor, bias: Tensor, concat: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the shapes of the output and of the saved state."""
    hidden = bias.shape[1] // 5
    return (*x.shape[:3], 4 * hidden if concat else hidden), (*x.shape[:3], library.MDLSTM_STATE * hidden)


def _new_results(
    x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, concat: bool, precision: int, save: bool
) -> tuple[Tensor, Tensor]:
    _check_shapes(x, sizes, weight, bias)
    check_float32(x, weight, bias)
    y_shape, state_shape = _result_shapes(x, bias, concat)
    return x.new_empty(y_shape), x.new_empty(state_shape if save else 0)


def _new_gradients(
    x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, state: Tensor, grad_y: Tensor, concat: bool, precision: int
) -> tuple[Tensor, Tensor, Tensor]:
    _check_shapes(x, sizes, weight, bias)
    check_float32(x, weight, bias, state, grad_y)
    if (grad_y.shape, state.shape) != _result_shapes(x, bias, concat):
        raise ValueError("the gradient and the state must come from a forward pass on this input that saved its state")
    return x.new_empty(x.shape), x.new_empty(weight.shape), x.new_empty(bias.shape)


def _layer(weight: Tensor, bias: Tensor, concat: bool, precision: int) -> library.Mdlstm:
    return library.Mdlstm(weight.data_ptr(), bias.data_ptr(), bias.shape[1] // 5, concat, precision)


@torch.library.custom_op("htr::mdlstm", mutates_args=(), device_types=("cpu", "cuda"))
def _forward(
    x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, concat: bool, precision: int, save: bool
) -> tuple[Tensor, Tensor]:
    y, state = _new_results(x, sizes, weight, bias, concat, precision, save)
    x, sizes, weight, bias = (tensor.contiguous() for tensor in (x, sizes, weight, bias))
    layer = _layer(weight, bias, concat, precision)
    if x.device.type == cuda.DEVICE_TYPE:
        cuda.forward(layer, x, sizes, y, state)
        return y, state
    library.call("htr_mdlstm_forward", layer, library.Images.of(x, sizes), y, state)
    if torch.are_deterministic_algorithms_enabled():
        # The kernel packs the images' states together. What is left is never read, but would differ from run to run.
        state.view(-1)[int(sizes.prod(1).sum()) * state.shape[-1] :].zero_()
    return y, state


@torch.library.custom_op("htr::mdlstm_backward", mutates_args=(), device_types=("cpu", "cuda"))
def _backward(
    x: Tensor, sizes: Tensor, weight: Tensor, bias: Tensor, state: Tensor, grad_y: Tensor, concat: bool, precision: int
) -> tuple[Tensor, Tensor, Tensor]:
    gradients = _new_gradients(x, sizes, weight, bias, state, grad_y, concat, precision)
    x, sizes, weight, bias, state, grad_y = (tensor.contiguous() for tensor in (x, sizes, weight, bias, state, grad_y))
    layer, addresses = _layer(weight, bias, concat, precision), library.Gradients(*map(library.address, gradients))
    if x.device.type == cuda.DEVICE_TYPE:
        cuda.backward(layer, x, sizes, state, grad_y, addresses)
    else:
        library.call("htr_mdlstm_backward", layer, library.Images.of(x, sizes), state, grad_y, addresses)
    return gradients


def _save_for_gradient(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, Tensor]) -> None:
    ctx.save_for_backward(*inputs[:4], output[1])
    ctx.options = inputs[4:6]
    ctx.mark_non_differentiable(output[1])
    ctx.set_materialize_grads(False)  # or a zero gradient the size of the state would be made


def _gradient(ctx: Any, grad_y: Tensor, _: Tensor | None) -> tuple[Tensor | None, ...]:
    grad_x, grad_weight, grad_bias = _backward(*ctx.saved_tensors, grad_y, *ctx.options)
    return grad_x, None, grad_weight, grad_bias, None, None, None


_forward.register_fake(_new_results)
_backward.register_fake(_new_gradients)
_forward.register_autograd(_gradient, setup_context=_save_for_gradient)

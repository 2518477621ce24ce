"""Choosing between the CPU and a GPU, and the traps of onnxruntime's two packages."""

from pathlib import Path
from typing import Literal, get_args

from htr.core.console import log, quoted
from htr.core.errors import HtrError

Device = Literal["auto", "cpu", "cuda"]
CPU_PROVIDER = "CPUExecutionProvider"
CUDA_PROVIDER = "CUDAExecutionProvider"

_UNINSTALL_BOTH = "pip uninstall -y onnxruntime onnxruntime-gpu"


def choose_device(device: Device) -> Device:
    """Return the device to try. Only a session can tell whether "cuda" then works."""
    import onnxruntime

    if device not in get_args(Device):
        raise HtrError(f"there is no device {device!r}. Choose auto, cpu or cuda.")
    _check_one_runtime(Path(onnxruntime.__file__).parents[1])
    has_provider = CUDA_PROVIDER in onnxruntime.get_available_providers()
    if device == "cuda" and not has_provider:
        raise HtrError(
            "the device cuda needs onnxruntime-gpu in place of onnxruntime. "
            f'Run {_UNINSTALL_BOTH}, and then pip install "onnxruntime-gpu[cuda,cudnn]"'
        )
    return "cuda" if has_provider and device != "cpu" else "cpu"


def no_cuda_error(reason: str) -> HtrError:
    return HtrError(
        f"onnxruntime-gpu found no usable GPU: {reason} Check that nvidia-smi lists one and that the CUDA and cuDNN "
        "versions it asks for are installed (see docs/gpu.md), or use the device cpu."
    )


def old_export_advice(model: Path) -> str:
    renew = f"htr-export {quoted(model)} {quoted(model.with_stem(f'{model.stem}-new'))}"
    return f"{model}: release 1 exported it in a way that cannot open on a GPU. `{renew}` mends that."


def _check_one_runtime(site_packages: Path) -> None:
    # Both packages unpack into the same folder, and pip does not notice.
    if all(any(site_packages.glob(f"{name}-*.dist-info")) for name in ("onnxruntime", "onnxruntime_gpu")):
        log.warning(
            "onnxruntime and onnxruntime-gpu are both installed, and overwrite each other's files. "
            "Run '%s', then install one of them.",
            _UNINSTALL_BOTH,
        )

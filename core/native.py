"""Finds the compiled libraries, which have a plain C interface and are called through ctypes."""

import sys
from importlib.resources import files
from pathlib import Path

CUDA_NOT_BUILT = "the CUDA op was not built. Put nvcc on the PATH and install mdlstm-htr again; see docs/gpu.md."

_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")


def library_path(name: str) -> Path | None:
    """Return the path of the library `name`, such as "htr_ops", or None if the install could not build it."""
    path = files("htr.core") / f"lib{name}{_SUFFIX}"
    return Path(str(path)) if path.is_file() else None

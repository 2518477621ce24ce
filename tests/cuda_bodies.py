"""Fixtures that put the CUDA op within reach of the tests: on a GPU, or on the emulator in native/cuda."""

import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def emulated_library(tmp_path_factory):
    """The CUDA op built for the CPU. It registers with onnxruntime's CPU provider."""
    if sys.platform != "linux" or not (shutil.which("cmake") and shutil.which("g++")):
        pytest.skip("the CUDA emulator needs Linux, cmake and g++")
    build, source = tmp_path_factory.mktemp("emulator"), Path(__file__).parents[1] / "native"
    options = ["-DHTR_TESTS=ON", "-DHTR_CUDA=OFF", "-DCMAKE_CXX_COMPILER=g++"]
    subprocess.run(["cmake", "-S", source, "-B", build, *options], check=True)
    subprocess.run(["cmake", "--build", build, "--target", "htr_cuda_emulated"], check=True)
    return build / "cuda/tests/libhtr_cuda_emulated.so"


@pytest.fixture
def emulated_torch(emulated_library, monkeypatch):
    """Make the CPU pass for a GPU in htr.train.ops.cuda, which is returned."""
    from htr.train.ops import cuda

    monkeypatch.setattr(cuda, "DEVICE_TYPE", "cpu")
    monkeypatch.setattr(cuda, "library_path", lambda name: emulated_library)
    monkeypatch.setattr(cuda, "_current_stream", lambda device: nullcontext(0))
    cached = (cuda._load, cuda.is_usable)
    for function in cached:
        function.cache_clear()
    yield cuda
    for function in cached:
        function.cache_clear()


@pytest.fixture
def without_gpu(request):
    """What a test calls when it finds no GPU. `pytest -m gpu` asks for one, so there that is a failure."""
    return pytest.fail if request.config.option.markexpr == "gpu" else pytest.skip


@pytest.fixture
def gpu_torch(without_gpu):
    """htr.train.ops.cuda, on a machine with a GPU."""
    import torch

    from htr.train.ops import cuda

    if not torch.cuda.is_available():
        without_gpu("torch finds no GPU")
    return cuda


@pytest.fixture(params=["emulated", pytest.param("gpu", marks=pytest.mark.gpu)])
def cuda_kernels(request):
    """htr.train.ops.cuda, for tensors on its DEVICE_TYPE."""
    return request.getfixturevalue(f"{request.param}_torch")

"""Opens models on onnxruntime-gpu's real CUDA provider, over stand-ins for CUDA's libraries.

That exercises placement and planning, and proves that the models load, with our op on the device. Nothing is computed.

python .ci/cuda_stand_ins.py MODEL...      with onnxruntime-gpu and nvcc
"""

import ctypes
import importlib.util
import re
import subprocess
import sys
import tempfile
from logging.handlers import BufferingHandler
from pathlib import Path

import onnx
import pytest

from htr.core.bundled import bundled_file
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.native import library_path


def output_of(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True)


def load_stand_ins(folder: Path) -> None:
    provider = Path(importlib.util.find_spec("onnxruntime").origin).parent / "capi/libonnxruntime_providers_cuda.so"
    source = Path(__file__).with_suffix(".c")
    imported = set(re.findall(r" U ((?:__)?cu\w+)", output_of("nm", "-D", "-u", provider)))
    idle = {*imported, "cuInit"} - set(re.findall(r"^cudaError_t (\w+)", source.read_text(), re.MULTILINE))
    (folder / "idle.c").write_text("".join(f"int {name}(void) {{ return 0; }}\n" for name in idle))
    output_of("nvcc", "-Xcompiler=-fPIC", "-c", source, "-o", folder / "card.o")
    output_of("gcc", "-fPIC", "-c", folder / "idle.c", "-o", folder / "idle.o")
    for name in {"libcuda.so.1", *re.findall(r"NEEDED.*\[(libcu.*)\]", output_of("readelf", "-d", provider))}:
        linking = f"-Wl,-soname,{name},--default-symver"
        output_of("gcc", "-shared", linking, folder / "card.o", folder / "idle.o", "-o", folder / name)
        ctypes.CDLL(str(folder / name))


def check(model: str) -> None:
    import onnxruntime

    for library in (None, library_path("htr_cuda")):
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3  # it warns of the shape arithmetic that it leaves on the CPU
        options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
        if library:
            options.register_custom_ops_library(str(library))
        session = onnxruntime.InferenceSession(model, options, ["CUDAExecutionProvider"], enable_fallback=False)
        assert "CUDAExecutionProvider" in session.get_providers(), "the CUDA provider did not start"
    parts = session.get_provider_graph_assignment_info()
    places = [part.ep_name for part in parts for node in part.get_nodes() if node.op_type == "MDLSTM"]
    assert set(places) == {"CUDAExecutionProvider"}, f"{model}: our op is placed on {places}"
    print(f"{Path(model).name} opens, with {len(places)} MDLSTM nodes on the device")


def check_renewing(folder: Path) -> None:
    """A model whose nodes are named as release 1 named them reads on the CPU, until the advice is taken."""
    from htr.decode import Recognizer

    model, old, new = onnx.load(bundled_file("default.onnx")), folder / "old.onnx", folder / "old-new.onnx"
    for number, node in enumerate(model.graph.node):
        node.name = f"{node.op_type}{number}"
    onnx.save(model, old)
    advice = f"htr-export {old} {new}"
    log.addHandler(notices := BufferingHandler(100))
    assert Recognizer(old, device="auto").device == "cpu"
    assert any(advice in notice.getMessage() for notice in notices.buffer), notices.buffer
    with pytest.raises(HtrError, match=advice):
        Recognizer(old, device="cuda")
    output_of(*advice.split())
    check(str(new))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        load_stand_ins(Path(work))
        check_renewing(Path(work))
        for path in sys.argv[1:]:
            check(path)

"""The choice of a compiler. .ci/platforms builds with the real ones."""

import os
import runpy
import shutil
from pathlib import Path

import pytest
from scikit_build_core import build


@pytest.fixture
def backend(monkeypatch, tmp_path):
    """The hooks, over a build that notes its compiler and that fails with Zig."""
    builds = []

    def build_wheel(folder):
        builds.append((os.environ["HTR_COMPILER"], os.environ.get("CXX")))
        if os.environ["HTR_COMPILER"] == "zig":
            raise SystemExit(1)
        return "wheel"

    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    monkeypatch.setattr(build, "build_wheel", build_wheel)
    monkeypatch.setattr(build, "get_requires_for_build_wheel", lambda: ["cmake"])
    (tmp_path / "ziglang").mkdir()
    (tmp_path / "ziglang/__init__.py").touch()
    (tmp_path / "ziglang/zig").touch(0o700)
    monkeypatch.syspath_prepend(tmp_path)
    return runpy.run_path(str(Path(__file__).parents[1] / "native/backend.py")) | {"builds": builds}


def test_a_working_compiler_needs_no_zig(backend):
    os.environ["CXX"] = compiler = shutil.which("g++", path=os.defpath)
    assert backend["get_requires_for_build_wheel"]() == ["cmake"]
    assert backend["build_wheel"]("dist") == "wheel" and backend["builds"] == [("system", compiler)]


@pytest.mark.parametrize("compiler", ["", "absent", "/bin/false"])
def test_zig_is_tried_and_the_install_survives_its_failure(backend, compiler, capsys):
    os.environ["CXX"] = compiler
    assert backend["get_requires_for_build_wheel"]() == ["cmake", backend["ZIG"]]
    assert backend["build_wheel"]("dist") == "wheel"
    (first, command), (second, _) = backend["builds"]
    assert (first, second) == ("zig", "none") and 'zig" c++ -target ' in command
    assert "left out" in capsys.readouterr().err


def test_a_compiler_that_was_asked_for_does_not_fail_unseen(backend):
    os.environ["HTR_COMPILER"] = "zig"
    with pytest.raises(SystemExit):
        backend["build_wheel"]("dist")

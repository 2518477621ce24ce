"""The examples read as Python does. .ci/examples builds the C++ one, and .ci/embedding checks the web page."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from htr.core.native import library_path
from tests.embedding.drivers import SAMPLE_FILES, SAMPLES, through_python, write_pair
from tests.planted import line_image

ROOT = Path(__file__).parents[2]


@pytest.fixture
def planted(tmp_path):
    """A raw model, and an image of "ab cd" whose ink is drawn only in its alpha."""
    alpha = 255 - np.asarray(line_image("ab cd"))
    Image.fromarray(np.dstack([0 * alpha, alpha])).save(tmp_path / "line.png")
    return write_pair(tmp_path), tmp_path / "line.png"


def test_onnxruntime_only(planted):
    script = ROOT / "examples" / "onnxruntime_only.py"
    done = subprocess.run([sys.executable, "-X", "importtime", script, *planted], capture_output=True, check=True)
    assert done.stdout.split() == [b"ab", b"cd"] and b" htr" not in done.stderr


def test_cpp_after_its_folder_has_moved(planted, raw_default, tmp_path):
    if not (ROOT / "build/cpp-example/read_line").exists():
        pytest.skip("needs .ci/examples to have built it")
    program = shutil.copytree(ROOT / "build/cpp-example", tmp_path / "moved") / "read_line"
    done = subprocess.run([program, *planted, "none.png"], capture_output=True, text=True, env={"LD_DEBUG": "libs"})
    assert (done.stdout, done.returncode) == ("ab cd\n\n", 1) and "none.png: " in done.stderr
    assert str(ROOT) not in done.stderr and f"calling init: {program.parent}/libonnxruntime" in done.stderr
    texts = subprocess.check_output([program, raw_default, *SAMPLE_FILES], text=True).splitlines()
    assert texts == [line.text for line in through_python(raw_default, SAMPLES, library_path("htr_ops"))]

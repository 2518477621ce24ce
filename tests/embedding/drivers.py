"""Lines of pixels through the C library and through the npm package, and what Python reads on them."""

import functools
import http.server
import json
import os
import shutil
import struct
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import pytest
from PIL import Image

from htr.core.bundled import bundled_file
from htr.core.checksum import with_checksum
from htr.core.model_info import METADATA_KEY, ModelInfo
from htr.decode.transcriber import SearchOptions, Transcriber
from htr.export.raw import raw_model
from htr.export.verify import open_session
from tests.browser import open_chromium
from tests.planted import ALPHABET, write_model

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / "build/npm"  # where .ci/embedding installs the package
READ_LINES = Path(os.environ.get("HTR_READ_LINES", ROOT / "build/c/read_lines"))  # .ci/examples builds it
SAMPLE_FILES = sorted(bundled_file("samples").glob("*.png"))
SAMPLES = [Image.open(path).convert("L") for path in SAMPLE_FILES]


def packed(images):
    lines = map(np.asarray, images)
    return b"".join(struct.pack("ii", *line.shape[::-1]) + line.tobytes() for line in lines)


def run_driver(command, images, options, code=0):
    """Return the recogniser's description and its readings, or with the `code` 2 why it did not open.

    With the `code` None either will do, but not a crash.
    """
    given = [f"{name}={own}" for name, value in options.items() for own in (value if name == "lm" else [value])]
    done = subprocess.run([*command, *given], input=packed(images), capture_output=True, timeout=3600)
    if code is None:
        code = 2 if done.returncode else 0
    assert done.returncode == code and bool(done.stderr) == bool(code), done.stderr.decode(errors="replace")
    return done.stderr.decode(errors="replace") if code else list(map(json.loads, done.stdout.splitlines()))


def through_c(model, images=(), code=0, **options):
    if not READ_LINES.exists():
        pytest.skip("needs .ci/examples to have built the C library")
    if "HTR_ONNXRUNTIME" in os.environ:  # under a sanitizer, the library is not looked for beside ours
        options = {"onnxruntime": os.environ["HTR_ONNXRUNTIME"]} | options
    return run_driver([READ_LINES, model], images, options, code)


def through_python(raw, images, library=None, **options):
    """Search a raw file's own posteriors, on which no near-tie can fall otherwise than in a driver."""
    session = open_session(raw.read_bytes(), library)
    info = ModelInfo.from_json(session.get_modelmeta().custom_metadata_map[METADATA_KEY], raw)
    transcriber = Transcriber(info.alphabet, info, SearchOptions(**options))
    return [transcriber.read(session.run(None, {"pixels": np.asarray(image)}))[0] for image in images]


def write_pair(folder, alphabet=ALPHABET, **described):
    """Write the planted model as model.onnx, and as raw.onnx, whose path is returned."""
    model = onnx.load(write_model(folder / "model.onnx", alphabet))
    info = replace(ModelInfo.from_json(model.metadata_props[0].value, folder), **described)
    onnx.helper.set_model_props(model, {METADATA_KEY: info.to_json()})
    onnx.save(model, folder / "model.onnx")
    return write_checked(raw_model(model), folder / "raw.onnx")


def write_checked(model, path):
    kept = {entry.key: entry.value for entry in model.metadata_props if entry.key != "htr_checksum"}
    onnx.helper.set_model_props(model, kept)
    path.write_bytes(with_checksum(model.SerializeToString()))
    return path


def assert_alike(got, want):
    """Compare a driver's reading, or any part of it, with that of `Reading.to_dict`."""
    if isinstance(want, dict):
        for name in got.keys() | want.keys() - {"id"}:
            assert_alike(got[name] or None, want.get(name) or None)
    elif isinstance(want, list):
        assert len(got) == len(want), (got, want)
        for pair in zip(got, want, strict=True):
            assert_alike(*pair)
    else:
        assert (got or 0) == pytest.approx(want or 0, abs=2e-3)


def through_node(model, images=(), code=0, **options):
    script = shutil.copy(Path(__file__).with_name("read_lines.mjs"), INSTALLED)
    return run_driver(["node", script, model], images, options, code)


@contextmanager
def web_example(raw):
    """Open the example in Chromium. Yield a function that reads an image there, and the names of the files fetched."""
    fetched = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            fetched.append(Path(path).name)
            return str(raw) if path == "/examples/web/raw.onnx" else super().translate_path(path)

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")  # so that every use of a file shows
            super().end_headers()

        def log_message(self, *_):
            pass

    def read(path, language="auto"):
        if page.input_value("select") != language:
            page.select_option("select", language)
        page.wait_for_selector("input:enabled")
        page.set_input_files("input", path)
        page.wait_for_selector("input:enabled")
        return page.text_content("output")

    handler = functools.partial(Handler, directory=ROOT)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, open_chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page(locale="en-GB")
        page.set_default_timeout(600_000)
        page.goto(f"http://127.0.0.1:{server.server_port}/examples/web/")
        yield read, fetched
        server.shutdown()

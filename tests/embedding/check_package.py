"""The npm package under Node, and the web example in Chromium. They need emscripten, so .ci/embedding runs them."""

import functools
import shutil
import subprocess

import numpy as np
import pytest

from tests.embedding.drivers import INSTALLED, SAMPLE_FILES, SAMPLES, through_node, through_python, web_example
from tests.embedding.test_c_library import LINES, assert_reads_as_python, own  # noqa: F401

USAGE = """
import * as ort from "onnxruntime-web";
import { Recognizer, type Reading } from "mdlstm-htr";
const recognizer = await Recognizer.open(ort, new URL("raw.onnx", import.meta.url), { language: "fr" });
const line: Reading = await recognizer.read(new ImageData(9, 9), { nbest: 2 });
export const left: number = line.words[0].characters[0].x0;
// @ts-expect-error
await recognizer.read("line.png");
"""


@pytest.mark.parametrize("runtime", ["onnxruntime-web", "onnxruntime-node"])
@pytest.mark.parametrize("options", [{"nbest": 3}, {"greedy": 1}], ids=str)
def test_it_reads_as_python_does(own, runtime, options):  # noqa: F811
    assert_reads_as_python(own, LINES, driver=functools.partial(through_node, runtime=runtime), **options)


def test_errors_name_their_cause(own, tmp_path):  # noqa: F811
    lines = [np.zeros((0, 4), np.uint8), np.zeros((3000, 3000), np.uint8), LINES[0]]
    _, empty, large, good = through_node(own / "raw.onnx", lines)
    assert "from 1 to" in empty["error"] and "above the limit" in large["error"] and good["text"] == "ab cd"
    folder = shutil.copytree(own, tmp_path / "copy")
    (folder / "word.htrlm").write_bytes((own / "word.htrlm").read_bytes()[:-1])
    assert "word.htrlm: the file is damaged" in through_node(folder / "raw.onnx", code=2)
    assert "--raw" in through_node(own / "model.onnx", code=2)


def test_the_bundled_files_may_lie_at_the_root_of_a_site(raw_default):
    assert through_node(raw_default, code=2, bundled_folder="/").startswith("/./default.search.json: ")


def test_it_is_small_and_typed():
    [packed] = INSTALLED.glob("mdlstm-htr-*.tgz")
    assert packed.stat().st_size < 300_000
    (INSTALLED / "usage.mts").write_text(USAGE)
    options = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"]
    subprocess.run([INSTALLED / "node_modules/.bin/tsc", *options, "usage.mts"], cwd=INSTALLED, check=True)


def test_the_web_page_reads_with_the_language_model_and_loads_no_other(raw_default):
    want = through_python(raw_default, SAMPLES)
    with web_example(raw_default) as (read, fetched):
        read(SAMPLE_FILES[0], language="en")  # the browser's, with which the page starts
        assert set(filter(is_model, fetched)) == {"general.char.htrlm", "en.char.htrlm", "en.word.htrlm"}
        fetched.clear()
        assert list(map(read, SAMPLE_FILES)) == [line.text for line in want]
        words = {name for name in filter(is_model, fetched) if ".word." in name}
        assert words == {f"{line.language}.word.htrlm" for line in want if line.language} != set()


def is_model(name):
    return name.endswith(".htrlm")

"""The C library reads as Python does, and refuses what is damaged. .ci/embedding runs this under sanitizers too."""

import json
import random
import shutil
import zlib

import numpy as np
import onnx
import pytest
from PIL import Image, ImageOps

from htr.core.alphabet import Alphabet
from htr.core.bundled import bundled_file
from htr.core.native import library_path
from htr.decode import Recognizer
from htr.export import export
from htr.train import load
from tests.embedding.drivers import SAMPLES, assert_alike, through_c, through_python, write_checked, write_pair
from tests.planted import ALPHABET, line_image
from tests.search.samples import build_model

BUNDLED = bundled_file("samples").parent
TEXTS = ["ab cd", "?b ?d, cé", "d?? <a&", " ", "c"]
LINES = [*map(line_image, TEXTS), ImageOps.invert(line_image("cab")), Image.new("L", (1, 1))]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A folder with a model that names two language models of its own."""
    folder = tmp_path_factory.mktemp("own")
    for unit in ("char", "word"):
        build_model(folder / f"{unit}.htrlm", ["bb bd, cé", "ab cd", "dba bb"] * 3, unit, 3)
    priors = (0.05,) * 9 + (0.55,)
    write_pair(folder, language_models=("char.htrlm", "word.htrlm"), priors=priors, checksum="of its weights")
    return folder


def assert_reads_as_python(folder, lines, nbest=0, driver=through_c, **options):
    description, *readings = driver(folder / "raw.onnx", lines, nbest=nbest, **options)
    recognizer = Recognizer(folder / "model.onnx", threads=1, **options)
    for reading, line in zip(readings, lines, strict=True):
        assert_alike(reading, recognizer.read(line, nbest=nbest or None).to_dict())
    return description, readings


@pytest.mark.parametrize(
    "options", [{}, {"nbest": 4}, {"beam": 2}, {"greedy": 1}, {"lm": ["none"]}, {"lm": ["none"], "nbest": 3}], ids=str
)
def test_words_boxes_confidences_and_nbest_are_pythons(own, options):
    _, readings = assert_reads_as_python(own, LINES, **options)
    assert (readings[1]["text"] == "bb bd, cé") == (options.keys().isdisjoint({"greedy", "lm"}))


def test_tuned_settings_are_used_only_by_their_model(own, tmp_path):
    folder = shutil.copytree(own, tmp_path / "copy")
    nothing = dict.fromkeys(["char_lm", "word_lm", "char_bonus", "word_bonus", "prior_scale"], 0)
    recognizer = Recognizer(folder / "model.onnx", threads=1, weights=nothing)
    recognizer.transcriber.search.save_settings(folder / "model.search.json", recognizer.session.info)
    shutil.copy(folder / "model.search.json", folder / "raw.search.json")
    description, readings = assert_reads_as_python(folder, LINES)
    assert description["settings"].endswith("raw.search.json") and readings[1]["text"] == "ab ad, cé"
    assert through_c(folder / "raw.onnx", lm=["none"])[0]["settings"] is None
    assert "another model" in through_c(folder / "raw.onnx", code=2, lm=["none"], search=folder / "raw.search.json")


@pytest.mark.parametrize(
    "labels, described",
    [
        ("אب1a(,-٣ ", {"direction": "rtl"}),
        ("אב\u05b41a%\u200c. ", {"direction": "ltr"}),
        ("eu\u0301\u0308\u1100\u1161\u11a8b|", {"unicode_form": "NFD"}),
    ],
)
def test_text_is_in_reading_order_and_composed(tmp_path, labels, described):
    choose = random.Random(0).choices
    lines = [line_image("".join(choose(ALPHABET.labels, k=9))) for _ in range(60)]
    _, *readings = through_c(write_pair(tmp_path, Alphabet(tuple(labels)), **described), lines)
    recognizer = Recognizer(tmp_path / "model.onnx", threads=1)
    assert [reading["text"] for reading in readings] == [recognizer.read(line).text for line in lines]
    assert all(" ".join(word["text"] for word in reading["words"]) == reading["text"] for reading in readings)


BUNDLED_OPTIONS = [{}, {"language": "fra"}, {"language": "it"}, {"greedy": 1}]


@pytest.mark.parametrize("options", BUNDLED_OPTIONS, ids=str)
def test_the_bundled_models_on_several_threads_and_our_ops(raw_default, tmp_path, options):
    model = onnx.load(raw_default)
    # Without its function, nothing but our op can run a layer.
    model.functions.remove(next(function for function in model.functions if function.name == "MDLSTM"))
    path = write_checked(model, tmp_path / "ops-only.onnx")
    _, *readings = through_c(path, SAMPLES, bundled_folder=BUNDLED, readers=3, **options)
    for reading, want in zip(readings, through_python(path, SAMPLES, library_path("htr_ops"), **options), strict=True):
        assert (reading["text"], reading["language"] or None) == (want.text, want.language) and want.text


def test_the_bundled_confidences(tmp_path):
    # In float32, since two builds of the int8 products round differently, and a rival word may leave the beam.
    export(load("default"), path := tmp_path / "float32.onnx", raw=True)
    for options in BUNDLED_OPTIONS:
        _, *readings = through_c(path, SAMPLES, bundled_folder=BUNDLED, **options)
        wanted = [want.confidence for want in through_python(path, SAMPLES, library_path("htr_ops"), **options)]
        assert [reading["confidence"] for reading in readings] == pytest.approx(wanted, abs=0.0005)


def test_what_is_missing_or_wrong_is_named(own, raw_default, tmp_path):
    model = own / "raw.onnx"
    (tmp_path / "words.arpa").write_text("\\data\\\nngram 1=1\n\n\\1-grams:\n-1 a\n\n\\end\\\n")
    for path, options, cause in [
        (tmp_path / "none.onnx", {}, "no such model"),
        (tmp_path, {}, "cannot be read"),
        (own / "model.onnx", {}, "--raw"),
        (raw_default, {}, "Copy the bundled"),
        (shutil.copy(model, tmp_path), {}, "char.htrlm: there is no such file"),
        (model, {"lm": [tmp_path / "words.arpa"]}, "htr-lm"),
        (model, {"language": "English"}, "a code such as"),
        (model, {"beam": -1}, "beam"),
        (model, {"onnxruntime": tmp_path / "none.so"}, "onnxruntime cannot be loaded"),
    ]:
        assert cause in through_c(path, code=2, **options)


def test_a_bad_line_fails_alone(own):
    lines = [np.zeros((0, 4), np.uint8), np.zeros((3000, 3000), np.uint8), LINES[0]]
    _, empty, large, good = through_c(own / "raw.onnx", lines)
    assert "from 1 to" in empty["error"] and good["text"] == TEXTS[0]
    assert large["error"].startswith("3000 x 3000 pixels: the line would be above the limit")
    assert "nbest" in through_c(own / "raw.onnx", LINES[:1], nbest=1001)[1]["error"]


@pytest.mark.parametrize("name", ["raw.onnx", "char.htrlm", "word.htrlm"])
def test_a_damaged_file_is_an_error(own, tmp_path, name):
    folder = shutil.copytree(own, tmp_path / "copy")
    whole = (folder / name).read_bytes()
    for place in np.linspace(0, len(whole) - 1, 25, dtype=int):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]):
            (folder / name).write_bytes(damaged)
            assert f"{name}: " in through_c(folder / "raw.onnx", code=2)


def test_damage_that_a_checksum_vouches_for_is_survived(own, tmp_path):
    folder, generator = shutil.copytree(own, tmp_path / "copy"), random.Random(0)
    for name in ["char.htrlm", "word.htrlm"] * 6:
        damaged = bytearray((own / name).read_bytes()[:-4])
        for place in generator.sample(range(len(damaged) - 150, len(damaged) - 8), 4):
            damaged[place] = generator.randrange(256)
        (folder / name).write_bytes(damaged + zlib.crc32(damaged).to_bytes(4, "little"))
        through_c(folder / "raw.onnx", LINES, code=None, nbest=3)
        shutil.copy(own / name, folder)
    for key, change in [("htr_raw", {"labels": []}), ("htr_raw", {"format_version": 9}), ("htr", {"priors": [1]})]:
        model = onnx.load(own / "raw.onnx")
        entry = next(entry for entry in model.metadata_props if entry.key == key)
        entry.value = json.dumps(json.loads(entry.value) | change)
        assert "raw.onnx: " in through_c(write_checked(model, folder / "raw.onnx"), code=2)


@pytest.mark.parametrize(
    "text", ["", "[" * 100_000, '{"format_version": 2}', '{"format_version": 9, "searches": {}}'], ids=len
)
def test_damaged_settings_are_an_error(own, tmp_path, text):
    (tmp_path / "bad.json").write_text(text)
    assert "bad.json: " in through_c(own / "raw.onnx", code=2, search=tmp_path / "bad.json")

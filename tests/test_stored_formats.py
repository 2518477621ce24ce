"""What users stored with a release opens whole in every later one. golden/stored has files of each format version."""

import json
import shutil
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image

from htr.core.datasets import read_lines
from htr.core.pages import Page
from htr.decode import Index, Recognizer
from htr.train import load
from tests.planted import run
from tests.training import metrics, train

VERSIONS = sorted(Path(__file__).parent.glob("golden/stored/v*"))


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def readings(request, tmp_path, monkeypatch):
    """Work in a copy of one version's files, and return what that release read."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    return list(map(json.loads, Path("readings.jsonl").read_text().splitlines()))


since_v2 = pytest.mark.parametrize("readings", VERSIONS[1:], indirect=True, ids=lambda folder: folder.name)


def texts(readings):
    return [reading["text"] for reading in readings]


def test_packed_lines_keep_their_texts(readings):
    assert [line.text for line in read_lines([Path("lines.h5")], transcribed=True)] == texts(readings)


@pytest.mark.parametrize("model", ["model.onnx", "int8.onnx"])
def test_models_read_the_same(readings, model):
    recognizer, lines = Recognizer(model), read_lines([Path("lines.h5")], transcribed=True)
    assert [recognizer.read(line.load()).text for line in lines] == texts(readings)


@pytest.mark.parametrize("source", ["lines.h5", "posteriors.h5"])
def test_language_models_and_tuned_settings_give_the_same_scores(readings, source):
    done = run("htr-decode", source, "--lm", "char.htrlm", "--format", "jsonl", "--nbest", 2)
    assert "model.search.json" in done.stderr
    for got, want in zip(map(json.loads, done.stdout.splitlines()), readings, strict=True):
        assert got["text"] == want["text"]
        assert got["nbest"][0]["score"] == pytest.approx(want["nbest"][0]["score"], abs=1e-2)


@pytest.mark.parametrize("start", ["model.pt", "last.pt", "model.onnx"])
def test_training_starts_from_the_stored_weights(readings, start):
    assert train("lines.h5", "--val", "lines.h5", "--net", "recipe.toml", "--init", start, "--epochs", 1) == 0
    assert metrics(Path("run"))[0]["val_cer"] == 0


def test_a_run_resumes(readings):
    assert train("lines.h5", "--val", "lines.h5", "--out", ".", "--resume", "--epochs", 61) == 0
    history = metrics(Path())
    assert [record["epoch"] for record in history] == list(range(1, 62)) and history[-1]["val_cer"] < 0.1


@since_v2
def test_a_model_with_int8_products_reads_the_same(readings):
    test_models_read_the_same(readings, "int8-products.onnx")


@since_v2
def test_a_model_brings_the_language_model_that_it_names(readings):
    done = run("htr-decode", "lines.h5", "--model", "with-lm.onnx", "--format", "text")
    assert "Language models: char.htrlm" in done.stderr and done.stdout.split() == texts(readings)


@since_v2
def test_a_raw_model_reads_in_stock_onnxruntime(readings):
    (log_probs,) = onnxruntime.InferenceSession("raw.onnx").run(None, {"pixels": np.asarray(Image.open("line.png"))})
    alphabet = load("model.pt").info.alphabet
    assert alphabet.decode(alphabet.collapse(log_probs.argmax(1).tolist())) == readings[0]["text"]


@since_v2
def test_an_index_finds_its_lines_and_takes_more(readings):
    index, word = Index("lines.htrindex"), readings[0]["text"]
    assert {hit.id for hit in index.find(word)[:2]} == {"line.png", readings[0]["id"]}
    index.add(shutil.copy("line.png", "more.png"), Recognizer("model.onnx"))
    assert "more.png" in {hit.id for hit in index.find(word)}


@since_v2
@pytest.mark.parametrize("name", ["alto.xml", "page.xml"])
def test_a_models_text_is_still_known_by_its_mark(readings, name):
    assert [(line.text, line.origin) for line in Page.from_xml(Path(name)).lines] == [(readings[0]["text"], "model")]


@since_v2
def test_a_finder_runs_and_keeps_its_weights(readings):
    assert Recognizer("model.onnx", finder="finder.onnx").finder.find(Image.new("L", (200, 200), 255)).lines == []
    torch.testing.assert_close(load("finder.onnx").state_dict(), load("finder.pt").state_dict())

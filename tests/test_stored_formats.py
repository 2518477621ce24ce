"""What users stored with a release opens whole in every later one. golden/stored has files of each format version."""

import json
import shutil
from pathlib import Path

import pytest

from htr.core.datasets import read_lines
from htr.decode import Recognizer
from tests.planted import run
from tests.training import metrics, train

VERSIONS = sorted(Path(__file__).parent.glob("golden/stored/v*"))


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def readings(request, tmp_path, monkeypatch):
    """Work in a copy of one version's files, and return what that release read."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "stored"))
    return list(map(json.loads, Path("readings.jsonl").read_text().splitlines()))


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

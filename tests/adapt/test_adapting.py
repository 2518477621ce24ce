"""htr-adapt on printed digits, from a tiny model that knows only some of them."""

import json
import random
import shutil
from itertools import count
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

from htr.adapt import adapt
from htr.adapt.judging import sign_of_harm
from htr.adapt.lessons import Lesson, choose_lessons, epoch_of
from htr.adapt.rounds import ON_LABELS, ON_READINGS
from htr.adapt.sheets import Sheet, Writing
from htr.core.errors import HtrError
from htr.core.pages import Page
from htr.core.pages.geometry import Outline, box_polygon
from htr.decode import Recognizer, evaluate
from htr.export import export
from htr.export.write import int8_of
from htr.train import load, train
from tests.planted import run
from tests.training import draw, write_lines, write_recipe


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parent")
    recipe = write_recipe(folder / "tiny.toml", epochs=20, hold_out=False, augment=0.5)
    export(train(write_lines(folder / "lines", 60), net=recipe, out=folder / "run"), folder / "parent.onnx")
    return folder / "parent.onnx"


@pytest.fixture(autouse=True)
def short_rounds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(ON_LABELS, "epochs", 1)
    monkeypatch.setitem(ON_READINGS, "epochs", 1)


def write_pages(count, characters="0147", lines=6):
    """Write scans with ALTO files that have lines but no text. Return each file's true texts."""
    Path("scans").mkdir(exist_ok=True)
    truth, generator = {}, random.Random(0)
    for number in range(count):
        texts = ["".join(generator.choices(characters, k=8)) for _ in range(lines)]
        image, path = Image.new("L", (160, 40 * lines), 230), Path(f"scans/{number}.png")
        for row, text in enumerate(texts):
            image.paste(draw(text), (10, 8 + 40 * row))
        image.save(path)
        outlines = [Outline(box_polygon(10, 8 + 40 * row, 130, 32 + 40 * row)) for row in range(lines)]
        page = Page.from_regions(str(path), image.size, image.copy, [outlines], path)
        path.with_suffix(".xml").write_bytes(page.serialize("alto", {}))
        truth[path.with_suffix(".xml")] = texts
    return truth


def correct(xml, texts):
    content = xml.read_text()
    for text in texts:
        content = content.replace('CONTENT=""', f'CONTENT="{text}"', 1)
    xml.write_text(content)


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_corrections_teach_a_new_character_and_the_model_brings_its_language_models(parent, monkeypatch):
    monkeypatch.setitem(ON_LABELS, "epochs", 10)
    for xml, texts in write_pages(10, "01472").items():
        correct(xml, texts)
    Path("scans/3.xml").chmod(0o600)
    Path("scans/.htr").mkdir()
    Path("scans/.htr/broken.png").write_text("hidden")
    before = snapshot("scans")
    export(parent, parent := Path("integers.onnx"), int8="products")
    done = run("htr-adapt", "scans", "--out", "out/model.onnx", "--init", parent, "--json", "--threads", 1)
    *progress, result = map(json.loads, done.stdout.splitlines())
    assert {event["stage"] for event in progress} == {"reading", "training", "checking"}
    assert (fractions := [event["fraction"] for event in progress]) == sorted(fractions)
    assert result["improved"] and result["cer_after"] < result["cer_before"] / 2
    assert (len(result["held_out_pages"]), result["held_out_lines"], result["lines"]["person"]) == (2, 12, 60)
    assert result["cer_before"] == evaluate(result["held_out_pages"], Recognizer(parent)).cer
    assert snapshot("scans") == before
    assert all(path.is_file() and not path.stat().st_mode & 0o077 for path in Path("out").iterdir())
    shutil.move("out", "moved")
    adapted = Recognizer("moved/model.onnx")
    assert len(adapted.transcriber.summary()["language_models"]) == 2
    assert adapted.read(draw("2702")).text == "2702" and int8_of(Path("moved/model.onnx")) == "products"


@pytest.mark.parametrize("labelled", [True, False])
def test_training_that_does_harm_leaves_the_parent(parent, monkeypatch, labelled):
    monkeypatch.setitem(ON_LABELS if labelled else ON_READINGS, "learning_rate", 9)
    for xml, texts in write_pages(5).items():
        correct(xml, texts * labelled)
    result = adapt("scans", "model.onnx", init=parent)
    assert not result.improved and sum(result.lines.values()) > 10
    assert result.cer_after > result.cer_before if labelled else result.cer_after is None
    torch.testing.assert_close(load("model.onnx").state_dict(), load(parent).state_dict(), rtol=0, atol=0)
    assert not list(Path().glob("*.htrlm"))


def test_a_parent_that_is_kept_keeps_its_integers(parent):
    export(parent, "integers.onnx", int8="products")
    write_pages(1)
    assert not adapt("scans", "model.onnx", init="integers.onnx").improved
    assert Path("model.onnx").read_bytes() == Path("integers.onnx").read_bytes()


def test_a_finished_job_names_its_problems_again_but_no_folder(parent, tmp_path_factory):
    write_pages(1)
    Path("scans/broken.png").write_text("no image")
    scans = shutil.move("scans", tmp_path_factory.mktemp("private"))
    for _ in range(2):
        done = run("htr-adapt", scans, "--out", "model.onnx", "--init", parent, "--threads", 1, code=1)
        assert "broken.png" in done.stderr
    assert "private" not in Path("model.adapted.json").read_text()


def test_each_line_is_trusted_by_its_origin_and_few_labels_claim_no_error_rate(parent):
    (corrected, texts), (typed, rows), (other, _), (read, _), _ = write_pages(5).items()
    correct(corrected, texts[:2])
    typed.with_suffix(".txt").write_text(" ".join(rows))
    other.with_suffix(".txt").write_text("what another page says")
    next(Recognizer(parent).read_document(read)).save("scans/read.xml", "alto")
    Path("scans/read.xml").replace(read)
    Path("scans/broken.png").write_text("no image")
    result = adapt("scans", "model.onnx", init=parent)
    assert (result.lines["person"], result.lines["aligned"], result.cer_before) == (2, 6, None)
    assert 0 < result.lines["model"] <= 18 and "CER" not in result.summary()
    assert len(result.problems) == 2 and "2.txt is refused" in result.problems[0] and "broken" in result.problems[1]


def test_the_texts_of_other_lines_are_named_and_left_out(parent):
    for xml, texts in write_pages(3).items():
        correct(xml, ["abcdefgh"] * 6 if xml.stem == "1" else texts)
    result = adapt("scans", "model.onnx", init=parent)
    assert result.lines["person"] == 12 and "1.xml: its text is not" in result.problems[0]


def test_a_stopped_job_goes_on_to_the_same_model_and_a_finished_one_is_not_replaced(parent, monkeypatch, caplog):
    for xml, texts in write_pages(5, "01472").items():
        correct(xml, texts)
    whole = adapt("scans", "whole.onnx", init=parent)
    for module in ("job", "rounds"):
        monkeypatch.setattr(f"htr.adapt.{module}.SECONDS_BETWEEN_SAVES", 1e-9)
    monkeypatch.setattr("htr.adapt.timing._SECONDS_BETWEEN_REPORTS", 0)
    seen = []

    def stop_twice(progress):
        seen.append(progress.message)
        if progress.message == "reading page 3 of 5" and seen.count(progress.message) == 1:
            raise KeyboardInterrupt
        if progress.message.startswith("round 2 of 3: learning") and seen.count(progress.message) == 2:
            raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            adapt("scans", "model.onnx", init=parent, on_progress=stop_twice)
        assert not Path("model.onnx").exists()
    resumed = adapt("scans", "model.onnx", init=parent, on_progress=stop_twice)
    assert seen.count("reading page 1 of 5") == seen.count("round 1 of 3: reading the pages again") / 5 == 1
    assert resumed.cer_after == whole.cer_after
    torch.testing.assert_close(load("model.onnx").state_dict(), load("whole.onnx").state_dict(), rtol=0, atol=0)
    assert adapt("scans", "model.onnx", init=parent, on_progress=pytest.fail) == resumed
    Path("scans/0.xml").unlink()
    with pytest.raises(HtrError, match="--force"):
        adapt("scans", "model.onnx", init=parent)


def test_a_large_collection_is_read_in_part_and_the_time_is_kept(parent, monkeypatch):
    monkeypatch.setitem(ON_READINGS, "epochs", 1000)
    write_pages(30)
    ticks, seen = count(), []
    adapt("scans", "model.onnx", init=parent, minutes=3, clock=lambda: next(ticks) / 2, on_progress=seen.append)
    assert next(ticks) / 2 <= 180 and any(progress.stage == "training" for progress in seen)
    assert "reading page 30 of 30" not in [progress.message for progress in seen]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["nowhere", "--out", "model.onnx"], "no such folder"),
        (["scans", "--out", "adapted"], "model.onnx"),
        (["scans", "--out", "parent.onnx", "--force"], "to start from"),
        (["scans", "--out", "model.onnx"], "holds no images"),
    ],
)
def test_what_cannot_start_leaves_nothing(parent, arguments, cause):
    Path("scans").mkdir()
    shutil.copy(parent, "parent.onnx")
    assert cause in run("htr-adapt", *arguments, "--init", "parent.onnx", "--threads", 1, code=2).stderr
    assert sorted(path.name for path in Path().iterdir()) == ["parent.onnx", "scans"]


def line(reading, confidence, label=None):
    return Writing("", np.zeros((1, 1, 1), np.uint8), reading, confidence).labelled(label, "person")


@pytest.mark.parametrize(
    "now, sign",
    [
        (line("My dear sister Anne", 0.97), None),
        (line("my dear sistor", 0.97), "leave letters out"),
        (line("we came to Paris now", 0.97), "changed more"),
        (line("my dear sister anne", 0.8), "no surer"),
    ],
)
def test_signs_of_harm(now, sign):
    found = sign_of_harm([line("my dear sistor anne", 0.9)], [now])
    assert sign in found if sign else found is None


def test_only_sure_readings_are_learnt_and_they_do_not_drown_the_labels():
    lines = (line("a", 0.2, "typed"), line("b", 0.5), line("", 1), line("c", 0.9), line("d", 0.95))
    lessons = choose_lessons([Sheet("", None, lines)], with_readings=True)
    assert epoch_of(lessons) == [Lesson(0, "typed", "person")] * 2 + [Lesson(4, "d", "model"), Lesson(3, "c", "model")]

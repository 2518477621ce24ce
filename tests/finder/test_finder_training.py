"""A finder of one's own: from marked pages, through htr-train and htr-export, to --finder."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

from htr.core import finder_maps as maps
from htr.core.bundled import resolve
from htr.core.errors import HtrError
from htr.core.pages import Page, box_polygon
from htr.core.pages.geometry import Outline
from htr.decode.finder.baselines import trace_baselines
from htr.decode.finder.views import View
from htr.export import export
from htr.train import load
from htr.train.finder import task
from htr.train.finder.marks import Mark
from htr.train.finder.targets import Targets, loss
from tests.data.pages import letter
from tests.planted import run, write_lines
from tests.training import train


def write_marked(folder, count):
    folder.mkdir()
    for number in range(count):
        image, ends = letter(rows=3 + number)
        image.save(folder / f"{number}.png")
        lines = [Outline(box_polygon(x0, y - 20, x1, y + 18), ((x0, y + 9), (x1, y + 9))) for (x0, y), (x1, _) in ends]
        page = Page.from_regions(f"{number}.png", image.size, image.copy, [lines])
        (folder / f"{number}.xml").write_bytes(page.serialize("page", {}))
    return folder


@pytest.fixture
def pages(monkeypatch, tmp_path):
    monkeypatch.setattr(task, "EPOCH_CROPS", 4)
    monkeypatch.setattr(task, "VALIDATION_CROPS", 2)
    monkeypatch.chdir(tmp_path)
    return write_marked(tmp_path / "pages", 5)


def as_answers(targets):
    """Return the maps of a network that is sure of these targets."""
    baseline, end, writing, above, below, turn, *_ = targets.stacked()
    chances = np.clip([baseline, end, writing], 1e-4, 1 - 1e-4)
    return np.array(
        [*np.log(chances / (1 - chances)), above, below, *(9.0 * (turn == n) for n in range(4))], np.float32
    )


def test_the_targets_of_marks_are_traced_back_to_them():
    marks = [Mark(np.array(points), 16, 6) for points in ([(20, 40), (150, 50)], [(162, 50), (300, 50)])]
    view = View.of(
        lambda image: as_answers(Targets.draw(marks, image.shape)), Image.new("L", (320, 64)), (0, 0, 320, 64), 0, 1
    )
    for line, mark in zip(sorted(trace_baselines(view), key=lambda line: line.xs[0]), marks, strict=True):
        assert np.abs(np.c_[line.xs, line.ys][[0, -1]] - mark.baseline).max() <= maps.STEP[1]
        assert (line.above, line.below) == pytest.approx((16, 6), abs=0.1)


def test_a_ridge_is_not_parted_at_a_weak_end_mark_that_its_neighbours_run_past():
    def answers(image):
        targets = Targets.draw([Mark(np.array([(20, y), (300, y)]), 16, 6) for y in (40, 70, 100)], image.shape)
        targets.end[33:37, 40:43] = 0.7
        return as_answers(targets)

    assert len(trace_baselines(View.of(answers, Image.new("L", (320, 112)), (0, 0, 320, 112), 0, 1))) == 3


def test_a_baseline_drawn_backwards_is_turned_round_but_an_upside_down_line_is_not():
    polygon = box_polygon(0, 0, 200, 30)
    assert Mark.of(Outline(polygon, ((200, 22), (0, 22)))).direction.tolist() == [1, 0]
    assert Mark.of(Outline(polygon, ((200, 8), (0, 8)))).direction.tolist() == [-1, 0]


def test_writing_far_from_the_marked_lines_is_hardly_taught_as_paper():
    unmarked = Targets.draw([Mark(np.array([(8, 30), (120, 30)]), 16, 6)], (48, 128))
    pulls = []
    paper = Targets.draw([], (48, 128))
    for targets in (paper, replace(paper, marked=np.ones_like(paper.marked))):
        answers = torch.tensor(as_answers(unmarked).clip(-6, 4)[None], requires_grad=True)
        loss(answers, torch.tensor(targets.stacked()[None])).backward()
        pulls.append(answers.grad[0, maps.WRITING].sum())
    assert 0 < pulls[0] < 0.3 * pulls[1]


def test_a_new_finder_learns(pages):
    assert train(pages, "--net", "finder", "--epochs", 8) == 0
    records = [json.loads(row) for row in Path("run/metrics.jsonl").read_text().splitlines()]
    assert records[-1]["val_loss"] < 0.9 * records[0]["val_loss"] and 0 <= records[-1]["val_error"] <= 1


def test_a_finder_is_fine_tuned_gently(pages):
    assert train(pages, "--net", "finder", "--init", "default", "--epochs", 1) == 0
    tuned, bundled = load("run/last.pt"), load(resolve("default", "finder"))
    assert 0 < (tuned.output.weight - bundled.output.weight).abs().max() < 0.001  # one step of Adam is at most its rate


def test_a_resumed_run_ends_with_the_same_weights(pages):
    Path("steady.toml").write_text('task = "finder"\n[training]\nbatch_lines = 2\nlearning_rates = { 1 = 0.001 }')
    common = pages, "--net", "steady.toml", "--init", "default"
    train(*common, "--out", "whole", "--epochs", 2)
    train(*common, "--out", "parts", "--epochs", 1)
    train(*common, "--out", "parts", "--epochs", 2, "--resume")
    whole, parts = (load(f"{name}/last.pt").state_dict() for name in ("whole", "parts"))
    torch.testing.assert_close(whole, parts)
    assert not torch.equal(whole["output.weight"], load(resolve("default", "finder")).output.weight)


@pytest.mark.parametrize("int8", [False, True])
def test_the_exported_finder_is_the_one_that_decoding_runs(pages, int8):
    blind = load(resolve("default", "finder"))
    export(blind, "same.onnx", int8)
    blind.output.bias.data.view(maps.MAPS, -1)[maps.WRITING] = -99
    export(blind, "blind.onnx", int8)
    same, blind = (
        run("htr-decode", "pages/0.png", "--greedy", "--finder", name) for name in ("same.onnx", "blind.onnx")
    )
    assert same.stdout.count("#line_") == 3 and "#line_" not in blind.stdout


def test_a_broken_page_is_named_and_the_rest_are_learnt(pages, caplog):
    (pages / "2.png").write_bytes((pages / "2.png").read_bytes()[:200])
    assert train(pages, "--net", "finder", "--epochs", 1) == 1
    assert "2.png" in caplog.text


def test_wrong_inputs_are_refused(pages, tmp_path):
    write_lines(tmp_path / "lines", 2)
    with pytest.raises(HtrError, match="learns from ALTO or PAGE"):
        train("lines", "--net", "finder")
    with pytest.raises(HtrError, match="reads text, and finds no lines"):
        train(pages, "--net", "finder", "--init", resolve("default"))
    Path("coarse.toml").write_text('task = "finder"\nlayers = [{ type = "conv", features = 4 }]')
    with pytest.raises(HtrError, match="must pool 4 rows and 8 columns"):
        train(pages, "--net", "coarse.toml")

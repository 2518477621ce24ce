"""htr-train from start to finish."""

import copy
import shutil
from pathlib import Path

import pytest
import torch
from PIL import Image

from htr.core.errors import HtrError
from htr.core.preparation import Preparation
from htr.export.write import export
from htr.train.checkpoint import load_checkpoint
from htr.train.progress import Progress, Record
from htr.train.task import Validation
from htr.train.team import join_team
from htr.train.text import task
from tests.planted import run
from tests.training import draw, metrics, train, weights, write_lines, write_recipe

RUN = Path("run")


@pytest.fixture(scope="module")
def trained(tmp_path_factory, lines, val):
    folder = tmp_path_factory.mktemp("trained")
    train(lines, "--val", val, "--net", write_recipe(folder / "r.toml", augment=0.3), "--epochs", 20, "--out", folder)
    return folder


def test_learns_and_keeps_the_best_logged_model(trained, val):
    best = min(metrics(trained), key=lambda record: (record["val_cer"], record["val_loss"]))
    assert best["val_cer"] < 0.05
    run("htr-export", trained / "model.pt", trained / "model.onnx")
    assert f'"cer": {best["val_cer"]}' in run("htr-eval", val, "--model", trained / "model.onnx", "--json").stdout


def test_priors_are_shares_of_the_frames(trained):
    priors = load_checkpoint(trained / "model.pt")[0].info.priors
    assert sum(priors) == pytest.approx(1) and len(priors) == 5 and min(priors) > 0.05


def test_minutes_fit_the_whole_schedule(recipe, lines, val):
    train(lines, "--val", val, "--net", recipe, "--minutes", 0.03)
    history = metrics(RUN)
    assert history[-1]["minutes"] >= 0.03 > max((record["minutes"] for record in history[:-1]), default=0)
    assert history[-1]["learning_rate"] < 0.01 / 2
    assert 0 < history[-1]["data_share"] < 1


@pytest.mark.parametrize("start", ["model.pt", "start.onnx"])
def test_fine_tuning_learns_new_characters(recipe, trained, start, capsys, caplog):
    export(load_checkpoint(trained / "model.pt")[0], trained / "start.onnx")
    Path("tune.toml").write_text("[training]\nepochs = 12\nbatch_lines = 4\nlearning_rate = 0.01")
    train(write_lines(Path("mine"), 50, "0147X", seed=2), "--init", trained / start, "--net", "tune.toml")
    history = metrics(RUN)
    assert load_checkpoint(RUN / "model.pt")[0].info.alphabet.labels == tuple("0147X")
    assert "5 of the 50 lines are held out" in caplog.text
    assert history[0]["epoch"] == 0 and 0.6 > history[0]["val_cer"] > history[-1]["val_cer"]
    summary = capsys.readouterr().out
    assert f"{history[0]['val_cer']:.4f} before" in summary and "single lines" in summary and "no gain" not in summary


def test_held_out_lines_stop_a_run_that_does_not_improve_and_the_start_is_kept(recipe, trained, lines, caplog, capsys):
    Path("harm.toml").write_text("[training]\nepochs = 50\nlearning_rate = 9\npatience = 2")
    train(lines, "--init", trained / "model.pt", "--net", "harm.toml")
    assert len(metrics(RUN)) == 3 and "stopped improving" in caplog.text and "no gain" in capsys.readouterr().out
    torch.testing.assert_close(weights(RUN / "model.pt"), weights(trained / "model.pt"), rtol=0, atol=0)
    assert train("--resume", "--epochs", 99) == 0 and "stopped improving: use --init" in caplog.text


def test_a_recipe_without_layers_changes_only_the_preparation_that_it_states(recipe, trained, val):
    Path("negatives.toml").write_text(f"train = '{val}'\n[preparation]\ninvert = true")
    train("negatives.toml", "--init", trained / "model.pt", "--epochs", 1)
    assert load_checkpoint(RUN / "model.pt")[0].info.preparation == Preparation(invert=True, height=16)


def test_what_fine_tuning_cannot_do_is_said(recipe, trained, caplog):
    Path("chars.txt").write_text("a\nb\n")
    train(write_lines(Path("few"), 4), "--init", trained / "model.pt", "--alphabet", "chars.txt", "--epochs", 1)
    assert "4 lines are too few to hold any out" in caplog.text and "an alphabet of its own" in caplog.text


def test_validation_lines_that_cannot_be_written_have_no_loss(recipe, val):
    train(val, "--val", write_lines(Path("other"), 2, "XY"), "--net", recipe, "--epochs", 1)
    [record] = metrics(RUN)
    assert record["val_loss"] is None and record["val_cer"] >= 1


@pytest.mark.parametrize("held_out, epoch", [(True, 3), (False, 1)])
def test_held_out_lines_keep_the_last_gain_and_validation_data_the_lowest_cer(
    recipe, trained, lines, val, monkeypatch, held_out, epoch
):
    scores, seen = iter([(0.06, 0.44), (0.05, 0.36), (0.09, 0.4), (0.08, 0.19), (0.07, 0.2)]), []

    def validate(network, samples, *_):
        cer, loss = next(scores)
        seen.append(copy.deepcopy(network.state_dict()))
        return Validation({"val_cer": cer, "val_loss": loss})

    monkeypatch.setattr(task, "validate", validate)
    Path("unmixed.toml").write_text("[training]\nepochs = 4")
    train(lines, "--init", trained / "model.pt", "--net", "unmixed.toml", *([] if held_out else ["--val", val]))
    torch.testing.assert_close(weights(RUN / "model.pt"), seen[epoch], rtol=0, atol=0)


@pytest.mark.parametrize("mixed_loss, share", [(0.21, 0.25), (0.3, 0)])
def test_fine_tuning_stays_near_its_parent_unless_that_costs(recipe, trained, val, monkeypatch, mixed_loss, share):
    losses = iter([0.9, 0.5, 0.5, 0.2, mixed_loss])
    monkeypatch.setattr(task, "validate", lambda *_: Validation({"val_cer": (loss := next(losses)), "val_loss": loss}))
    train(val, "--val", val, "--init", trained / "model.pt", "--epochs", 1)
    train("--resume", "--epochs", 2)
    parent, own = weights(trained / "model.pt"), weights(RUN / "last.pt")
    assert not torch.equal(own["output.weight"], parent["output.weight"])
    torch.testing.assert_close(weights(RUN / "model.pt"), {name: own[name].lerp(parent[name], share) for name in own})


def test_early_stopping_waits_out_the_blank_phase():
    def stalled(cers):
        history = [Record(epoch=n, step=n, minutes=n, val_cer=cer, val_loss=3) for n, cer in enumerate(cers)]
        return Progress(history=history).has_stalled(2)

    assert not stalled([0.95, 1, 1, 1, 1])
    assert not stalled([0.5, 0.4, 0.45])
    assert stalled([0.5, 0.4, 0.45, 0.41])


def test_odd_lines_are_named_and_the_rest_train(recipe, lines, val, caplog):
    data, check = shutil.copytree(lines, Path("data")), shutil.copytree(val, Path("check"))
    (data / "3.png").write_bytes(b"")
    (data / "4.gt.txt").write_text("1" * 40)
    (data / "5.gt.txt").write_text("")
    Image.new("L", (1, 3), 0).save(data / "5.png")
    (check / "0.gt.txt").write_text("ß<b>", encoding="utf-8")
    assert train(data, "--val", check, "--net", recipe) == 1
    assert "3.png" in caplog.text and "too long for the image" in caplog.text and "4.png" in caplog.text
    assert "'ß' (U+00DF)" in caplog.text and "58 lines, 12 to validate on" in caplog.text
    page = (RUN / "report.html").read_text(encoding="utf-8")
    assert "ß&lt;b&gt;" in page and page.count("<polyline") == 4 and page.count("<img") == 8


def test_missing_images_stop_before_training(recipe):
    Path("list.tsv").write_text("elsewhere/a.png\tone\nelsewhere/b.png\ttwo\n")
    with pytest.raises(HtrError, match=r"elsewhere.a\.png"):
        train("list.tsv", "--net", recipe)
    assert not (RUN / "last.pt").exists()


def test_the_alphabet_is_built_from_normalised_text_in_display_order(recipe):
    draw("0000000").save("a.png")
    Path("list.tsv").write_text("a.png\tא(ב\na.png\te\u0301 ſ\n", encoding="utf-8")
    train("list.tsv", "--net", write_recipe(recipe, head='direction = "rtl"', epochs=1))
    info = load_checkpoint(RUN / "model.pt")[0].info
    assert set(info.alphabet.labels) == set("אב) éſ")
    assert info.to_logical(info.to_display("א(ב")) == "א(ב"


def test_a_recipe_names_its_data_relative_to_itself(recipe):
    write_lines(Path("project/lines"), 8)
    train(write_recipe(Path("project/recipe.toml"), head='train = ["lines"]\nlicense = "CC0-1.0"', epochs=1))
    assert load_checkpoint(RUN / "model.pt")[0].info.license == "CC0-1.0"


def test_tensorboard_gets_the_metrics(trained):
    events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    scalars = events.EventAccumulator(str(trained / "tensorboard")).Reload().Scalars("val_cer")
    by_step = {scalar.step: scalar.value for scalar in scalars}  # files of the same second load in any order
    assert by_step == pytest.approx({record["step"]: record["val_cer"] for record in metrics(trained)})


@pytest.mark.skipif(torch.cuda.is_available(), reason="this machine has a GPU")
def test_cuda_without_a_gpu_is_an_error():
    with pytest.raises(HtrError, match="--device cpu"), join_team("cuda"):
        pass


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut short", b"text"])
def test_a_file_that_is_no_model(recipe, lines, content):
    Path("x.pt").write_bytes(content)
    with pytest.raises(HtrError, match=r"x\.pt: this is not a whole"):
        train(lines, "--init", "x.pt")


def test_loading_a_checkpoint_runs_no_code(recipe, lines):
    class Trap:
        def __reduce__(self):
            return Path("sprung").touch, ()

    torch.save({"format_version": 1, "info": Trap()}, "trap.pt")
    with pytest.raises(HtrError, match=r"trap\.pt"):
        train(lines, "--init", "trap.pt")
    assert not Path("sprung").exists()


def test_blots_reach_the_step(recipe, val):
    for name, share in [("clean", 0), ("blotted", 0.5)]:
        train(val, "--net", write_recipe(recipe, epochs=1, blots=share), "--out", name)
    assert metrics(Path("clean"))[0]["train_loss"] != metrics(Path("blotted"))[0]["train_loss"]

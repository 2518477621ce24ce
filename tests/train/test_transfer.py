"""What a run takes over from the model that it starts from."""

from dataclasses import replace
from pathlib import Path

import pytest
import torch

from htr.core.errors import HtrError
from htr.train import load
from htr.train.checkpoint import save_checkpoint
from tests.training import train, weights, write_lines, write_recipe

RUN = Path("run")


@pytest.fixture
def parent(recipe, val):
    train(val, "--net", recipe, "--epochs", 1, "--out", "parent")
    return weights(Path("parent/model.pt"))


def test_other_layers_keep_the_weights_that_fit_and_name_the_rest(recipe, val, parent, caplog):
    text = write_recipe(recipe, learning_rate=1e-9, epochs=1).read_text().replace("features = 16", "features = 12")
    recipe.write_text(text.replace('{ type = "residual"', '{ type = "conv", features = 32 },\n{ type = "residual"'))
    train(val, "--init", "parent", "--net", recipe)
    child = weights(RUN / "last.pt")
    for mine, theirs in [("layers.4.1.weight", "layers.3.1.weight"), ("output.weight", "output.weight")]:
        torch.testing.assert_close(child[mine], parent[theirs])
    assert "start afresh: layers.1, layers.2, layers.3\n" in caplog.text
    assert "are not used: layers.1, layers.2\n" in caplog.text
    recipe.write_text('layers = [{ type = "conv", features = 3 }]')
    with pytest.raises(HtrError, match="none of its layers fits"):
        train(val, "--init", "parent", "--net", recipe, "--out", "other")


def test_a_deepened_network_starts_as_its_parent_and_its_new_block_learns(recipe, val, parent):
    block = """{ type = "residual", layers = [
        { type = "conv", features = 6, pad = [1, 1], activation = "relu" },
        { type = "conv", features = 32, filter = [1, 1] },
    ] },"""
    image, sizes = torch.rand(1, 1, 16, 60), torch.tensor([[16, 60]])
    for out, rate in ("still", 1e-9), ("moving", 0.01):
        settings = write_recipe(recipe, learning_rate=rate, epochs=1).read_text()
        recipe.write_text(settings.replace('{ type = "residual"', block + '{ type = "residual"'))
        train(val, "--init", "parent", "--net", recipe, "--out", out)
    torch.testing.assert_close(load("still")(image, sizes), load("parent")(image, sizes))
    assert weights(Path("moving/last.pt"))["layers.3.1.weight"].abs().max() > 1e-3


def test_frozen_layers_stay_as_they_are_even_after_resuming(recipe, val, parent, caplog):
    train(val, "--init", "parent", "--net", write_recipe(recipe, freeze=[1, "layers.3.1"], weight_decay=0.1, epochs=1))
    train("--resume", "--epochs", 2)
    same = {name for name, value in weights(RUN / "last.pt").items() if torch.equal(value, parent[name])}
    assert same == {"layers.1.weight", "layers.1.bias", "layers.3.1.weight", "layers.3.1.bias"}
    assert "of them frozen" in caplog.text
    with pytest.raises(HtrError, match="every layer is frozen"):
        train(val, "--net", write_recipe(recipe, freeze=["layers", "output"]), "--out", "other")


def test_a_model_names_its_parents_language_models_or_the_recipes(recipe, val, parent, caplog):
    network = load("parent")
    assert network.info.language_models == () and "--init default" in caplog.get_records("setup")[0].message
    network.info = replace(network.info, language_models=("default",))
    save_checkpoint(Path("named.pt"), network)
    train(write_lines(Path("new"), 3, "0X"), "--init", "named.pt", "--epochs", 1)
    assert load(RUN).info.language_models == ("default",) and "few to learn" not in caplog.text
    train(val, "--init", "named.pt", "--net", write_recipe(recipe, "language_models = []", epochs=1), "--out", "none")
    assert load("none").info.language_models == ()

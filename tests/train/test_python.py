"""Training, loading and exporting from Python, with our networks and with the user's."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from torch import nn

import htr.train
from htr.core.errors import HtrError
from htr.export import export
from htr.train import load, train
from tests.planted import run
from tests.training import draw, metrics, write_recipe

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/own_network.py"))
Reader, SMALL = EXAMPLE["Reader"], {"height": 24, "margin": 4}
PAIRS = [(draw(text), text) for text in ["01", "470", "7741"]]


@torch.no_grad()
def greedy_text(network, path):
    pixels = torch.from_numpy(network.info.preparation.apply(Image.open(path)).pixels)
    log_probs, _ = network(pixels[None], torch.tensor([pixels.shape[1:]]))
    return network.info.alphabet.decode(network.info.alphabet.collapse(log_probs[0].argmax(1).tolist()))


def test_the_example_reads_the_same_in_torch_and_in_htr_decode(recipe, lines, val, caplog):
    EXAMPLE["main"](lines, "own", height=16, epochs=30)
    assert "padding" not in caplog.text and b"own_network.py" not in Path("own/model.onnx").read_bytes()
    network = load("own/model.pt", module=Reader)
    assert (network.info.frame_stride, network.info.frame_offset, network.info.language_models) == (4, 2, ())
    run("htr-lm", lines, "--unit", "char", "--order", 2, "--out", "digits.arpa")
    greedy, searched = (
        dict(row.split("\t") for row in run("htr-decode", "--model", "own/model.onnx", *how, val).stdout.splitlines())
        for how in (["--greedy"], ["--lm", "digits.arpa"])
    )
    assert greedy == {path: greedy_text(network, path) for path in greedy}
    for texts in (greedy, searched):
        assert sum(text == Path(path).with_suffix(".gt.txt").read_text() for path, text in texts.items()) >= 9
    for name in ("own/model.pt", "own/model.onnx"):
        with pytest.raises(HtrError, match="module="):
            load(name)


def test_an_own_module_resumes_and_is_fine_tuned_on_new_characters(recipe, caplog):
    options = {"module": Reader, "preparation": SMALL, "val": PAIRS[:1], "learning_rates": {}}
    whole = train(PAIRS, out="whole", epochs=2, **options)
    train(PAIRS, epochs=1, **options)
    torch.testing.assert_close(train(PAIRS, epochs=2, resume=True, **options).state_dict(), whole.state_dict())
    tuned = train([(draw("0X"), "0X")], out="tuned", init="whole", epochs=1, freeze=["conv"], module=Reader)
    assert tuned.info.alphabet.labels == tuple("0147X") and "start afresh: output" in caplog.text
    assert torch.equal(tuned.module.conv.weight, whole.module.conv.weight)


class Stream(torch.utils.data.IterableDataset):
    def __iter__(self):
        return iter(PAIRS)


def test_every_form_of_data_trains_alike(recipe):
    for number, (image, text) in enumerate(PAIRS):
        image.save(f"{number}.png")
        Path(f"{number}.gt.txt").write_text(text)
    Path("list.tsv").write_text("".join(f"{number}.png\t{text}\n" for number, (_, text) in enumerate(PAIRS)))
    forms = [
        "list.tsv",
        [Path("list.tsv")],
        PAIRS,
        Stream(),
        [(f"{number}.png", text) for number, (_, text) in enumerate(PAIRS)],
        [{"image": torch.tensor(np.asarray(image))[None] / 255, "text": text} for image, text in PAIRS],
    ]
    for number, data in enumerate(forms):
        train(data, net=recipe, out=f"run{number}", epochs=1)
    assert len({metrics(Path(f"run{number}"))[0]["train_loss"] for number in range(len(forms))}) == 1


class Logits(Reader):
    def forward(self, image, sizes):
        log_probs, lengths = super().forward(image, sizes)
        return log_probs + 1, lengths


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"module": Reader(9)}, "has 9 outputs, but the alphabet needs 5"),
        ({"module": Logits}, "log_softmax"),
        ({"data": [draw("0")]}, r"data\[0\]: expected \(image, text\)"),
        ({"learning_rat": 1}, "learning_rat: unknown key"),
        ({"preparation": {"hight": 1}}, "hight"),
        ({"device": "gpu"}, "auto, cpu or cuda"),
        ({"freeze": [40]}, "cannot freeze 40.*layers.1, "),
    ],
)
def test_mistakes_are_named(recipe, options, cause):
    with pytest.raises(HtrError, match=cause):
        train(**{"data": PAIRS, "net": recipe} | options)


def test_load_gives_the_same_module_from_a_checkpoint_and_its_export(recipe):
    trained = train(PAIRS, net=write_recipe(recipe, dropout=0.5), epochs=1)
    export(trained, "model.onnx")
    inputs = torch.rand(1, 1, 16, 40), torch.tensor([[16, 40]])
    for name in ("run", "run/model.pt", Path("model.onnx")):
        torch.testing.assert_close(load(name)(*inputs), trained(*inputs), rtol=0, atol=0)
    assert isinstance(load("default"), nn.Module) and all(hasattr(htr.train, name) for name in htr.train.__all__)
    with pytest.raises(HtrError, match="has no alphabet"):
        export(Reader(3), "other.onnx")

import numpy as np
import pytest
import torch

from htr.core.bundled import bundled_file
from htr.core.datasets import read_lines
from htr.core.metrics import count_errors
from htr.decode import Recognizer
from htr.train.models import load_model


def cer(lines, recognizer):
    return count_errors((line.text, recognizer.read(line.load()).text) for line in lines).cer


@pytest.fixture(scope="module")
def real_lines(shared):
    return list(read_lines([shared / "handwriting/val.tsv"], transcribed=True))[::8]


def test_it_reads_its_samples_and_states_its_licence():
    assert cer(read_lines([bundled_file("samples")], transcribed=True), Recognizer()) < 0.05
    assert "CC-BY-SA-4.0" in load_model("default").info.license


def test_it_reads_real_handwriting_and_better_with_its_language_model(real_lines):
    assert cer(real_lines, Recognizer()) < cer(real_lines, Recognizer(greedy=True)) < 0.2


@pytest.mark.parametrize("paper, grain", [(255, 0), (200, 5), (128, 70)])
def test_it_invents_no_words_on_empty_paper(paper, grain):
    pixels = np.random.default_rng(1).normal(paper, grain, (64, 800)).clip(0, 255).astype(np.uint8)
    assert Recognizer().read(pixels).text == ""


@torch.no_grad()
def test_its_integer_products_stay_near_its_weights_in_pytorch(real_lines):
    network, recognizer, differences = load_model("default").eval(), Recognizer(greedy=True), []
    for line in real_lines:
        pixels = torch.from_numpy(network.info.preparation.apply(line.load()).pixels)
        want = network(pixels[None], torch.tensor([pixels.shape[1:]]))[0][0]
        differences.append((torch.from_numpy(recognizer.posteriors(line.load())).exp() - want.exp()).abs().sum(1) / 2)
    assert torch.cat(differences).mean() < 0.02

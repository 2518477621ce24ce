import json

import numpy as np
import pytest

from htr.core.errors import HtrError
from htr.core.metrics import count_errors
from htr.decode.search import Search, Weights
from htr.decode.search.tuning import are_right, credits
from tests.search.samples import LABELS, noisy, sentences


def lines(count, seed):
    rng = np.random.default_rng(seed)
    return [(noisy(text, rng), text) for text in sentences(count, seed)]


def word_error_rate(search, samples):
    return count_errors((text, search.read(line).text) for line, text in samples).wer


@pytest.mark.parametrize("units", [["word"], ["char"], ["word", "char"]])
def test_untuned_weights_already_help(models, units):
    samples = lines(30, seed=1)
    greedy = word_error_rate(Search(LABELS, engine="greedy"), samples)
    assert word_error_rate(Search(LABELS, [models[unit] for unit in units]), samples) < greedy / 2


def test_tuning_helps_on_other_lines(models):
    search, held_out = Search(LABELS, models["char"], beam=8), lines(30, seed=2)
    search.weights = Weights()
    before = word_error_rate(search, held_out)
    search.tune(lines(20, seed=1), threads=2)
    assert word_error_rate(search, held_out) < before / 2


@pytest.mark.parametrize("engine", ["greedy", "native"])
def test_tuned_confidences_match_how_often_words_are_right(engine):
    search = Search(LABELS, engine=engine, beam=4)
    search.tune_pages([lines(80, seed=1)], weights=False)
    readings = [(search.read(line), text) for line, text in lines(100, seed=2)]
    right = np.concatenate([are_right(reading.text.split(), text.split()) for reading, text in readings])
    sure = np.array([word.confidence for reading, _ in readings for word in reading.words])
    assert sure.mean() == pytest.approx(right.mean(), abs=0.06)
    assert sure[right == 1].mean() > sure[right == 0].mean() + 0.15


def test_settings_are_kept_by_language_model(tmp_path, models):
    path, line = tmp_path / "model.search.json", lines(1, seed=3)[0][0]
    tuned = {unit: Search(LABELS, model, beam=4) for unit, model in models.items()}
    for search in tuned.values():
        search.tune(lines(5, seed=1))
        search.save_settings(path)
    for unit, model in models.items():
        copy = tmp_path / "moved.arpa"
        copy.write_bytes(model.read_bytes())
        search = Search(LABELS, copy, beam=4)
        assert search.read(line) != tuned[unit].read(line)
        assert search.load_settings(path)
        assert search.read(line) == tuned[unit].read(line)
    assert not Search(LABELS, list(models.values())).load_settings(path)


@pytest.mark.parametrize(
    "fields, cause",
    [
        ({"format_version": 9, "searches": {}}, "format 9"),
        ([], "not search settings"),
        ({"format_version": 1, "searches": {"plain": {"weights": {}}}}, "'calibration' not found"),
    ],
)
def test_bad_settings(tmp_path, fields, cause):
    (tmp_path / "bad.json").write_text(json.dumps(fields))
    with pytest.raises(HtrError, match=f"bad.json.*{cause}"):
        Search(LABELS).load_settings(tmp_path / "bad.json")


def test_what_a_reading_leaves_out_counts_against_its_neighbours():
    assert credits("abxefg", "abcdefg").tolist().count(0) == 2
    assert credits("abefgh", "abcdefgh").tolist() == [1, 0, 0, 1, 1, 1]

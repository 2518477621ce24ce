"""With a wide beam on tiny inputs, the search equals a sum over every path."""

import math
from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from htr.decode.search import Search, Weights
from tests.search.reference import Arpa, text_score, texts_with_probabilities
from tests.search.samples import build_model

LABELS = ("a", "b", "'", " ")
TEXT = ["a ab b", "ab a'b", "b' ba", "ba ba a", "a'a b", "ab", "' a", "b b ab a"]
LEXICON = ("a", "ab", "bb", "b'a")
MODES = ["", "char", "word", "char word", "lexicon", "char lexicon", "word lexicon", "word closed", "lexicon closed"]
MODES += ["char char2", "word word2", "char char2 word word2 lexicon", "word word2 lexicon closed"]
OTHER_TEXT = ["aa b'a", "bab aa", "b aa ab", "bab '"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    (folder / "lexicon.txt").write_text("\n".join(LEXICON))
    return {
        "char": build_model(folder / "char.arpa", TEXT, "char", 4),
        "word": build_model(folder / "word.arpa", TEXT, "word", 3),
        "char2": build_model(folder / "char2.arpa", OTHER_TEXT, "char", 3),
        "word2": build_model(folder / "word2.arpa", OTHER_TEXT, "word", 2),
        "lexicon": folder / "lexicon.txt",
    }


def random_case(seed, frames):
    rng = np.random.default_rng(seed)
    probabilities = 0.99 * rng.dirichlet(np.full(len(LABELS) + 1, 0.7), frames) + 0.002
    scales, bonuses = rng.uniform(0.1, 1, 2).tolist(), rng.uniform(-1, 2, 2).tolist()
    return probabilities, Weights(word_lm=scales[0], char_lm=scales[1], word_bonus=bonuses[0], char_bonus=bonuses[1])


def word_sources(models, lexicon, closed):
    listed = math.log(1e-4)
    if not models:
        return [(1, None, lexicon, -math.log(len(lexicon)))] if lexicon else []
    sources = [(1 / len(models), model, lexicon if closed else None, listed) for model in models]
    if lexicon and not closed:
        sources.append((1, None, [word for word in lexicon if word not in models[0]], listed))
    return sources


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), frames=st.integers(1, 5))
def test_wide_beam_equals_exhaustive_search(files, mode, seed, frames):
    probabilities, weights = random_case(seed, frames)
    chosen = {name: path for name, path in files.items() if name in mode.split()}
    lexicon = chosen.pop("lexicon", None)
    search = Search(LABELS, list(chosen.values()), lexicon=lexicon, closed_vocabulary="closed" in mode, beam=20_000)
    search.weights = weights
    chars, words = ([Arpa(path) for name, path in chosen.items() if unit in name] for unit in ("char", "word"))
    chars = [(1 / len(chars), model) for model in chars]
    words = word_sources(words, lexicon and LEXICON, "closed" in mode)
    expected = {
        text: math.log(total) + text_score(text, weights, chars, words, "closed" in mode)
        for text, total in texts_with_probabilities(probabilities, LABELS).items()
    }
    best = sorted((score for score in expected.values() if score > -math.inf), reverse=True)[:10]

    readings = search.nbest(probabilities, 10)

    assert [reading.score for reading in readings] == pytest.approx(best, abs=1e-3)
    assert [expected[reading.text] for reading in readings] == pytest.approx(best, abs=1e-3)


@given(seed=st.integers(0, 10**6), text=st.sampled_from(["", "a", "aa", "a b", "ab'", "b a'"]))
def test_alignment_finds_the_likeliest_path(seed, text):
    probabilities, _ = random_case(seed, 5)
    best = max(
        np.log(probabilities[range(5), path]).sum()
        for path in product(range(5), repeat=5)
        if "".join(LABELS[n] for n, _ in groupby(path) if n < 4).split() == text.split()
    )
    assert Search(LABELS).align(probabilities, text).score == pytest.approx(best, abs=1e-4)


def test_a_long_list_of_readings_lacks_none():
    probabilities, _ = random_case(0, 5)
    readings = Search(LABELS, beam=1000).nbest(probabilities, 1000)
    assert {reading.text for reading in readings} == texts_with_probabilities(probabilities, LABELS).keys()

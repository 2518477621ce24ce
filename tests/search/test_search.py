import unicodedata
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from htr.core.errors import HtrError
from htr.core.text import reorder
from htr.decode.lm import library
from htr.decode.search import Search
from tests.search.samples import LABELS, SENTENCES, build_model, noisy, sentences, spell

UNITS = [["word"], ["char"], ["word", "char"]]


@pytest.fixture(params=["greedy", "native", "pyctcdecode"])
def engine(request):
    if request.param == "pyctcdecode":
        pytest.importorskip("pyctcdecode")
    return request.param


def test_positions_and_confidences(engine):
    reading = Search(LABELS, engine=engine).read(spell("to all", doubts={3: ("o", 0.45)}))
    assert [(word.text, word.start, word.end) for word in reading.words] == [("to", 0, 3), ("all", 6, 11)]
    doubtful, *sure = reading.words[1].characters
    assert [(char.text, char.start, char.end) for char in sure] == [("l", 8, 9), ("l", 10, 11)]
    assert 0 < doubtful.confidence < sure[0].confidence < 1
    assert 0 < reading.words[1].confidence < reading.words[0].confidence < 1


def test_text_alone_is_the_text_of_the_reading_and_needs_no_confidences(engine, monkeypatch):
    search, posteriors = Search(LABELS, engine=engine), spell(" to  all", doubts={4: ("o", 0.45)})
    assert search.read(posteriors).text == "to all"
    monkeypatch.delattr("htr.decode.search.wording.spans")
    assert search.text(posteriors) == "to all"


def test_iam_separators_at_the_ends_and_doubled(engine):
    labels = ("|", "a", "b")
    reading = Search(labels, engine=engine).read(spell("|ab||a|", labels))
    assert reading.text == "ab a"
    assert [(word.start, word.end) for word in reading.words] == [(2, 5), (10, 11)]
    assert min(word.confidence for word in reading.words) > 0.5


@pytest.mark.parametrize("frames", [0, 1, 5])
def test_a_blank_line(engine, frames):
    reading = Search(LABELS, engine=engine).read(np.repeat(spell("a")[1:], frames, axis=0))
    assert (reading.text, reading.words) == ("", ())


def test_a_beam_sums_paths():
    probabilities = [[0.4, 0.0, 0.6]] * 2
    assert Search("a ", engine="greedy").read(probabilities).text == ""
    reading = Search("a ").read(probabilities)
    assert (reading.text, np.exp(reading.score)) == ("a", pytest.approx(0.64))


def test_every_form_of_posteriors_reads_alike():
    probabilities = spell("the same", doubts={2: ("a", 0.3)})
    expected = Search(LABELS).read(probabilities).score
    logits = np.log(probabilities) + np.arange(len(probabilities))[:, None]
    for form in (probabilities.tolist(), np.asfortranarray(logits), np.repeat(logits, 2, axis=1)[:, ::2]):
        assert Search(LABELS).read(form).score == pytest.approx(expected, abs=1e-4)
    assert Search(LABELS, blank=0).read(np.roll(probabilities, 1, axis=1)).score == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "posteriors, cause",
    [
        ([[0, 0, 0], [0, np.nan, 0]], "NaN.*frame 1"),
        ([[-np.inf] * 3], "infinity"),
        (np.zeros((5, 4)), "4 classes.*2 labels"),
        (np.zeros((3, 7)), "Transpose"),
        (np.zeros((1, 5, 3)), "one line at a time"),
        ([["a", "b", "c"]], "not an array of numbers"),
    ],
)
def test_bad_posteriors(engine, posteriors, cause):
    with pytest.raises(HtrError, match=cause):
        Search("ab", engine=engine).read(posteriors)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"beam": 0}, "beam"),
        ({"blank": 3}, "blank"),
        ({"priors": [0.5, 0.5]}, "3 probabilities"),
        ({"closed_vocabulary": True}, "a lexicon"),
        ({"engine": "greedy", "lm": "default"}, "greedy"),
        ({"engine": "rasr"}, "no engine"),
        ({"lm": "missing.arpa"}, "missing.arpa: cannot be read"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(HtrError, match=cause):
        Search("ab", **options)


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("text, place", [("the baker sold a boat, Sir.", 25), ("my sister found l'eau today.", 19)])
def test_a_model_corrects_words_that_touch_punctuation(models, units, text, place):
    line = spell(text, doubts={place - 1: ("o", 0.7)})
    assert Search(LABELS).read(line).text != text
    assert Search(LABELS, [models[unit] for unit in units]).read(line).text == text


@pytest.mark.parametrize("units", UNITS)
def test_names_and_characters_that_no_model_has_seen_stay_readable(models, units):
    labels = (*LABELS, "ß", "ø", "λ", "ω")
    text = "the baker sold Søren a Straße λωλ"
    assert Search(labels, [models[unit] for unit in units]).read(spell(text, labels, sure=0.9999)).text == text


@pytest.mark.parametrize("units", UNITS)
def test_the_network_chooses_between_an_unseen_form_and_its_plain_one(models, units):
    labels, text = (*LABELS, "ſ", "ꝺ", "’"), "my ſister ſolꝺ l’eau"
    doubts = {3: ("s", 0.4), 4: ("o", 0.7), 5: ("ſ", 0.4), 13: ("d", 0.4), 16: ("'", 0.4)}
    assert Search(labels, [models[unit] for unit in units]).read(spell(text, labels, doubts)).text == text


@pytest.mark.parametrize("name", ["word.arpa", "word.htrlm"])
def test_pyctcdecode_uses_a_word_model(tmp_path, name):
    pytest.importorskip("pyctcdecode")
    path = build_model(tmp_path / name, SENTENCES, "word", 3)
    line = spell("the baker sold", doubts={5: ("o", 0.7)})
    assert Search(LABELS, path, engine="pyctcdecode").read(line).text == "the baker sold"


@pytest.mark.parametrize("name", ["word.arpa", "word.htrlm"])
def test_pyctcdecode_scores_sentence_boundaries(tmp_path, name):
    pytest.importorskip("pyctcdecode")
    model = build_model(tmp_path / name, ["cat sat on cot"] * 5 + ["on cat cot sat"], "word", 2)
    line = spell("cat cat", doubts={1: ("o", 0.55), 5: ("o", 0.45)})
    assert Search(LABELS, model, engine="pyctcdecode").read(line).text == "cat cot"


def test_an_order_above_kenlms_limit_names_the_ways_out(tmp_path):
    pytest.importorskip("pyctcdecode")
    pytest.importorskip("kenlm")
    model = build_model(
        tmp_path / "long.arpa", [" ".join(f"word{letter}" for letter in "abcdefghijklmnop")], "word", 16
    )
    with pytest.raises(HtrError, match=r"native engine.*MAX_ORDER"):
        Search(LABELS, model, engine="pyctcdecode")


def test_pyctcdecode_refuses_a_character_model(models):
    with pytest.raises(HtrError, match="needs a word model"):
        Search(LABELS, models["char"], engine="pyctcdecode")


@pytest.mark.parametrize("units", [[], *UNITS])
def test_hot_words(models, units):
    search = Search(LABELS, [models[unit] for unit in units])
    line = spell("wrote (Dyer), today", doubts={8: ("e", 0.8)}, sure=0.9999)
    assert "Dyer" not in search.read(line).text
    for listed in ["Mr Dyer", "Dyer, William", "Kew,Dyer", '"Dyer";12']:
        assert search.read(line, hot_words=[listed]).text == "wrote (Dyer), today"
    assert search.read(line, hot_words=["Dyers"]).score == pytest.approx(search.read(line).score, abs=0.01)


def test_priors_favour_rare_labels():
    search = Search("ab", priors=[0.4, 0.1, 0.5])
    line = [[0.55, 0.44, 0.01]]
    assert search.read(line).text == "a"
    search.weights = replace(search.weights, prior_scale=0.5)
    assert search.read(line).text == "b"


def test_runners_up_differ_in_early_words_of_a_long_line():
    text = "cat " + "and so on " * 30 + "hat"
    line = spell(text, doubts={1: ("o", 0.4), 6: ("y", 0.2), len(text) - 2: ("u", 0.3)}, sure=0.9999)
    search = Search(LABELS, beam=4)
    readings = search.nbest(line, 4)
    assert readings[0] == search.read(line)
    assert [reading.text[:7] + reading.text[-4:] for reading in readings] == [
        "cat and hat",
        "cot and hat",
        "cat and hut",
        "cot and hut",
    ]
    odds = np.exp([reading.score - readings[0].score for reading in readings])
    assert odds == pytest.approx([1, 4 / 6, 3 / 7, 4 / 6 * 3 / 7], abs=0.01)
    assert readings[1].words[0].confidence < readings[0].words[0].confidence
    assert readings[1].words[-1].end == 2 * len(text) - 1


def test_forced_alignment():
    search = Search(LABELS)
    aligned = search.align(spell("the cat sat"), "the  cot sat")
    assert [(word.text, word.start, word.end) for word in aligned.words] == [
        ("the", 0, 5),
        ("cot", 8, 13),
        ("sat", 16, 21),
    ]
    assert aligned.words[1].confidence < 0.5 < aligned.words[0].confidence
    with pytest.raises(HtrError, match="needs 4 frames but the line has 2"):
        search.align(spell("a"), "all")
    with pytest.raises(HtrError, match=r"U\+00DF"):
        search.align(spell("a"), "ß")


@pytest.mark.parametrize("units", UNITS)
def test_right_to_left_text(tmp_path, units):
    text = "הספר (חדש) my old עלה 120 שקל"
    labels = tuple(sorted(set(text + "ך")))
    corpus = [text, "הספר עלה", "שקל חדש"] * 5
    paths = [build_model(tmp_path / f"{unit}.arpa", corpus, unit, 3) for unit in units]
    shown = reorder(text, "rtl")
    line = spell(shown, labels, doubts={shown.index("ר"): ("ך", 0.7), shown.index("2"): ("0", 0.6)})
    assert Search(labels, direction="rtl").read(line).text != text
    reading = Search(labels, paths, direction="rtl").read(line)
    assert reading.text == text
    assert [word.text for word in reading.words] == text.split()
    assert (reading.words[0].start, reading.words[0].end) == (2 * len(text) - 8, 2 * len(text) - 1)
    assert Search(labels, direction="rtl").read(line, hot_words=["הספר", "120"]).text == text


def test_a_decomposed_alphabet_finds_composed_words(models):
    labels = (*(label for label in LABELS if label != "é"), "\u0301")
    line = spell(unicodedata.normalize("NFD", "the café today"), labels, doubts={8: (",", 0.7)})
    assert Search(labels, models["word"], unicode_form="NFD").read(line).text == "the café today"


@pytest.mark.parametrize("units", UNITS)
def test_labels_of_several_characters(models, units):
    labels = (*LABELS, "th", "er")
    line = spell(["th", "e", " ", "b", "a", "k", "er"], labels, doubts={6: ("th", 0.7)})
    assert Search(labels, [models[unit] for unit in units]).read(line).text == "the baker"


def test_threads_share_a_search(models):
    search, rng = Search(LABELS, list(models.values())), np.random.default_rng(0)
    lines = [noisy(text, rng) for text in sentences(40, seed=2)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search.read, lines)) == [search.read(line) for line in lines]


def test_without_the_native_library_greedy_works_and_the_rest_say_why(monkeypatch, models):
    monkeypatch.setattr(library, "library_path", lambda name: None)
    monkeypatch.setattr(library, "load", library.load.__wrapped__)
    monkeypatch.setattr(library, "is_available", library.is_available.__wrapped__)
    reading = Search(LABELS, engine="greedy").read(spell("so fine", doubts={0: ("a", 0.4)}))
    assert [(word.text, word.edges) for word in reading.words] == [("so", (0, 2, 3)), ("fine", (6, 8, 10, 12, 13))]
    assert [word.confidence for word in reading.words] == pytest.approx([0.6 * 0.98**2, 0.98**4], abs=0.01)
    for options in ({}, {"lm": models["word"]}):
        with pytest.raises(HtrError, match=r"C\+\+ compiler"):
            Search(LABELS, **options)

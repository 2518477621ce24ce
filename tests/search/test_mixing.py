"""Several models at once, the bundled languages, and lines that run on."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from htr.core.alphabet import Alphabet
from htr.core.bundled import bundled_file
from htr.core.errors import HtrError
from htr.core.model_info import ModelInfo
from htr.core.preparation import Preparation
from htr.decode.search import Search
from htr.decode.search.settings import BUNDLED_SETTINGS
from htr.decode.transcriber import SearchOptions, Transcriber
from tests.search.samples import LABELS, SENTENCES, build_model, noisy, sentences, spell

INFO = ModelInfo(Alphabet(LABELS), Preparation(), (), 1)
FINE_TUNED = replace(INFO, language_models=("default",))
NAME = spell("a letter from Thiselton", doubts={16: ("e", 0.7), 18: ("a", 0.6)})


@pytest.fixture(scope="module")
def bundled():
    return Search(LABELS, "default")


def transcriber(info, model=None, **options):
    return Transcriber(info.alphabet, info, SearchOptions(**options), model)


def page(search, *lines, **options):
    return [readings[0] for readings in search.read_page(lines, **options)]


@pytest.mark.parametrize(
    "language, text",
    [
        ("en", "I shall write to you tomorrow."),
        ("fr", "Je vous remercie de votre lettre."),
        ("de", "Ich werde Ihnen morgen schreiben."),
    ],
)
def test_each_bundled_language_is_recognised_and_corrects(bundled, language, text):
    reading = bundled.read(spell(text, doubts={10: ("c", 0.7), len(text) - 3: ("n", 0.7)}))
    assert (reading.text, reading.language) == (text, language)


@pytest.mark.parametrize(
    "text", ["Wij hebben uw brief van gisteren ontvangen", "Mando questa lettera a vostro fratello", "xqzt Wbrk vvf"]
)
def test_other_languages_follow_the_ink(bundled, text):
    reading = bundled.read(spell(text, doubts=dict.fromkeys(range(1, len(text), 4), ("e", 0.15))))
    assert (reading.text, reading.language) == (text, None)


def test_a_page_has_one_language_unless_another_is_named(bundled):
    lines = [spell(text) for text in ("Je vous remercie de votre lettre", "et je vous embrasse.", "the end")]
    assert [reading.language for reading in page(bundled, *lines)] == ["fr"] * 3
    assert bundled.read(lines[2]).language == "en"
    assert Search(LABELS, "default", language="DEU").read(lines[0]).language == "de"
    with pytest.raises(HtrError, match="en, fr or de"):
        Search(LABELS, "default", language="French")


@pytest.mark.parametrize("number, place, rival", [("1717", 2, "9"), ("926", 0, "1"), ("42", 0, "1"), ("1579", 1, "8")])
@pytest.mark.parametrize("own", [[], ["char"], ["word"]])
def test_figures_follow_the_ink(tmp_path, own, number, place, rival):
    wrong = number[:place] + rival + number[place + 1 :]
    paths = [build_model(tmp_path / "own.arpa", [f"in the year {wrong}"] * 5, unit, 3) for unit in own]
    line = spell(f"in the year {number}", doubts={12 + place: (rival, 0.47)})
    assert Search(LABELS, ["default", *paths]).read(line).text == f"in the year {number}"


@pytest.mark.parametrize("units", [["word"], ["char"], ["word", "char"]])
@pytest.mark.parametrize("lines_before", [0, 5])  # the sixth line ends a run
def test_context_runs_on_to_the_next_line(tmp_path, units, lines_before):
    text = ["the old cat sat", "the new cot sat"] * 9
    search = Search(LABELS, [build_model(tmp_path / unit, text, unit, 3 if unit == "word" else 7) for unit in units])
    doubtful, filler = spell("cat sat", doubts={1: ("o", 0.5)}), [spell("sat")] * lines_before
    assert page(search, *filler, spell("the old"), doubtful)[-1].text == "cat sat"
    assert page(search, *filler, spell("the new"), doubtful)[-1].text == "cot sat"


@pytest.mark.parametrize("before, first", [("I have not seen him in", "many"), ("I have not seen him.", "Many")])
def test_a_line_starts_a_sentence_only_where_one_has_ended(bundled, before, first):
    doubtful = spell("many years", doubts={0: ("M", 0.9)})
    assert page(bundled, spell(before), doubtful)[1].text == f"{first} years"


@pytest.mark.parametrize("units", [["word"], ["char"], ["word", "char"]])
def test_a_word_runs_on_across_a_hyphen(models, units):
    search = Search(LABELS, [models[unit] for unit in units])
    first, second = spell("our neigh-", doubts={9: ("t", 0.4)}), spell("bour sold", doubts={0: ("y", 0.6)})
    assert search.read(second).text == "your sold"
    assert [reading.text for reading in page(search, first, second)] == ["our neigh-", "bour sold"]


@pytest.mark.parametrize("units", [["word"], ["char"], ["word", "char"]])
def test_a_hyphen_that_the_next_line_repeats_is_kept(models, units):
    search = Search(LABELS, [models[unit] for unit in units])
    second = spell("-bour sold", doubts={0: (" ", 0.1), 1: ("y", 0.6)})
    assert page(search, spell("our neigh-"), second)[1].text == "-bour sold"


def test_a_bad_line_leaves_the_rest_of_its_page(bundled):
    good, bad = spell("the end"), np.full((3, len(LABELS) + 1), np.nan)
    first, second, third = bundled.read_page([good, bad, good])
    assert isinstance(second, HtrError) and first[0].text == third[0].text == "the end"


@pytest.mark.parametrize("source", ["char", "word", "lexicon"])
def test_a_little_text_adds_its_names_and_takes_nothing_away(tmp_path, bundled, source):
    if source == "lexicon":
        (tmp_path / "names.txt").write_text("Thiselton\nDyer\nBentham\n")
        options = {"lexicon": tmp_path / "names.txt"}
    else:
        text = [*SENTENCES[:48], "Mr Thiselton wrote", "from Thiselton"]
        options = {"lm": build_model(tmp_path / "own.arpa", text, source, 3 if source == "word" else 7)}
    mixed = transcriber(FINE_TUNED, **options).search
    assert bundled.read(NAME).text != mixed.read(NAME).text == "a letter from Thiselton"
    for text in ("we should be quite happy", "nous sommes bien heureux"):
        assert mixed.read(spell(text, doubts={5: ("a", 0.7), 18: ("c", 0.7)})).text == text


def test_a_model_brings_its_own_files_and_none_leaves_them_out(tmp_path, models):
    build_model(tmp_path / "own.htrlm", ["from Thiselton"] * 3, "char", 7)
    adapted, model = replace(INFO, language_models=("default", "own.htrlm")), tmp_path / "model.onnx"

    def names(info, **options):
        return transcriber(info, model, **options).summary()["language_models"]

    assert transcriber(adapted, model).read([NAME])[0].text == "a letter from Thiselton"
    assert names(adapted, lm=models["word"]) == ["default", "own.htrlm", "word.arpa"]
    assert names(adapted, lm=["none", models["word"]]) == names(INFO, lm=models["word"]) == ["word.arpa"]
    assert names(adapted, lm="none") == names(adapted, greedy=True) == names(INFO) == []
    with pytest.raises(HtrError, match=r"own\.htrlm: the model reads with"):
        transcriber(adapted, tmp_path / "elsewhere" / "model.onnx")


def test_a_description_names_only_files_beside_its_model():
    for name in ("../own.htrlm", "/own.htrlm", r"C:\own.htrlm"):
        with pytest.raises(HtrError, match="without folders"):
            ModelInfo.from_json(replace(INFO, language_models=(name,)).to_json(), Path("model.onnx"))


def test_what_was_fine_tuned_from_the_first_bundled_model_reads_with_the_bundled_languages():
    def reread(info):
        text = info.to_json().replace('"format_version": 2', '"format_version": 1, "novel": 0')
        return ModelInfo.from_json(text, Path("model.onnx")).language_models

    assert reread(replace(INFO, license="CC-BY-SA-4.0, with caveats in MODEL_CARD.md of mdlstm-htr")) == ("default",)
    assert reread(INFO) == ()


def test_the_bundled_settings_are_for_the_bundled_language_models(bundled):
    assert bundled.load_settings(bundled_file(BUNDLED_SETTINGS))


def test_tuned_settings_end_with_their_model(tmp_path, models, caplog):
    rng, model = np.random.default_rng(0), tmp_path / "model.onnx"
    first, second = replace(INFO, checksum="1"), replace(INFO, checksum="2")
    pages = [[(noisy(text, rng), text)] for text in ("the baker sold", "my sister wrote")]
    transcriber(first, model, lm=models["char"]).tune(pages, tmp_path / "model.search.json")
    assert transcriber(first, model, lm=models["char"]).summary()["settings"] and not caplog.text
    assert not transcriber(second, model, lm=models["char"]).summary()["settings"]
    assert "--tune" in caplog.text


def test_settings_of_the_first_format_fit_only_a_model_of_that_time(tmp_path, caplog):
    search, path = Search(LABELS), tmp_path / "model.search.json"
    search.weights = replace(search.weights, char_bonus=0.25)
    search.save_settings(path)
    path.write_text(path.read_text().replace("any/", "").replace('"format_version": 2', '"format_version": 1'))
    assert transcriber(INFO, search=path, beam=4).search.weights.char_bonus == 0.25
    assert transcriber(replace(INFO, checksum="1"), search=path, beam=4).search.weights.char_bonus == 0
    assert "--tune" in caplog.text


def test_lists_of_readings_use_the_tuned_settings(tmp_path):
    search, line = Search(LABELS), spell("cat", doubts={1: ("o", 0.3)})
    search.weights = replace(search.weights, char_bonus=2)
    search.save_settings(tmp_path / "tuned.json")
    (reading,) = transcriber(INFO, search=tmp_path / "tuned.json").read([line], nbest=2)
    assert reading.alternatives == tuple((own.text, own.score) for own in search.nbest(line, 2))


@pytest.mark.parametrize("unit, order", [("char", 7), ("word", 3)])
def test_tuning_leaves_out_what_a_language_model_learnt(tmp_path, caplog, unit, order):
    learnt, fresh = SENTENCES[:12], [f"{text} again" for text in sentences(10, seed=5)]
    own = transcriber(INFO, lm=build_model(tmp_path / "own.arpa", learnt, unit, order), beam=2)
    assert own.learnt([*learnt, *fresh]) == [len(text) >= 20 for text in learnt] + [False] * 10
    with pytest.raises(HtrError, match="by heart"):
        own.tune([[(spell(text), text) for text in learnt]], tmp_path / "tuned.json")
    assert not (tmp_path / "tuned.json").exists()
    own.tune([[(spell(text), text) for text in learnt + fresh]], tmp_path / "tuned.json")
    assert "only 10 lines" in caplog.text


def test_an_empty_reading_of_ink_is_doubtful():
    paper = np.random.default_rng(0).normal(0.9, 0.02, (1, 40, 200)).astype(np.float32)
    inked = paper.copy()
    inked[:, 10:30, 50:53] = 0.2
    blank, *unread = transcriber(INFO).read([spell("a", sure=0.9999)[1:]] * 3, images=[paper, inked, 1 - inked])
    assert blank.text == "" and blank.confidence > 0.9
    assert all(reading.text == "" and reading.confidence <= 0.1 for reading in unread)

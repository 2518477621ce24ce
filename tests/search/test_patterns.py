import math
import re
import unicodedata
from itertools import islice, product

import numpy as np
import pytest

from htr.core.errors import HtrError
from htr.decode.search import Search
from tests.search.reference import texts_with_probabilities
from tests.search.samples import LABELS, build_model, spell

TINY = ("a", "b", "1", " ")


@pytest.mark.parametrize(
    "pattern",
    [
        "a+",
        "(ab|b a)?",
        r"^\d{2}$|^a.$",
        "[^a]*a ?b{1,2}",
        "(?i)A(B|1)*",
        "(^a+$)?",
        "(a*)*b",
        r"(\w )+1|b",
        ".+",
        "aa+?",
        r"a\s*",
    ],
)
@pytest.mark.parametrize("frames", [3, 5])
def test_the_readings_are_the_best_of_all_texts_that_match(pattern, frames):
    probabilities = np.random.default_rng(frames).dirichlet(np.ones(len(TINY) + 1), frames)
    every = texts_with_probabilities(probabilities, TINY)
    expected = {text: math.log(total) for text, total in every.items() if re.fullmatch(pattern, text)}
    readings = Search(TINY, beam=1000).nbest(probabilities, 15, pattern=pattern)
    best = pytest.approx(sorted(expected.values(), reverse=True)[:15], abs=1e-3)
    assert [reading.score for reading in readings] == best == [expected[reading.text] for reading in readings]


@pytest.mark.parametrize("pattern", [r"\d{5}", r"\d\d/\d\d", "1111|22 22", "(ab)+ 00"])
def test_a_narrow_beam_still_ends_in_a_match(pattern):
    labels = (*LABELS, "/")
    for text in ("hello", "to all of you", "1    ", "     "):
        reading = Search(labels, beam=1).read(spell(text, labels), pattern=pattern)
        assert re.fullmatch(pattern, reading.text) and reading.confidence < 0.3


@pytest.mark.parametrize("frames", [0, 4])
def test_a_line_too_short_for_any_match_is_empty(frames):
    reading = Search(LABELS).read(spell("11")[:frames], pattern="111")
    assert (reading.text, reading.confidence) == ("", 0)


def test_a_long_list_with_spaces():
    names = ["Bad " + "".join(letters) for letters in islice(product("aelmnorstu", repeat=5), 0, None, 10)]
    search, pattern = Search(LABELS, "default"), "|".join(names)
    fits = search.read(spell("Bad tolma", doubts={5: ("c", 0.6)}), pattern=pattern)
    assert (len(names), fits.text) == (10_000, "Bad tolma") and fits.confidence > 0.5
    assert fits.language is None  # the bundled models have no say in a list
    unlisted = search.read(spell("Bad tolmy"), pattern=pattern)
    assert unlisted.text == "Bad tolma" and unlisted.confidence < 0.3


def test_language_models_choose_among_free_letters():
    doubtful = spell("the house 12", doubts={5: ("c", 0.6)})
    assert Search(LABELS).text(doubtful, pattern=r"[a-z ]+\d+") == "the hcuse 12"
    assert Search(LABELS, "default", language="en").text(doubtful, pattern=r"[a-z ]+\d+") == "the house 12"


@pytest.mark.parametrize("lm", [None, "default"])
def test_a_word_outside_a_closed_list_is_doubted(tmp_path, lm):
    (tmp_path / "names.txt").write_text("Martin\nDurand\n")
    search = Search(LABELS, lm, lexicon=tmp_path / "names.txt", closed_vocabulary=True)
    listed, forced = search.read(spell("Durand Marlin")).words
    assert forced.text == "Martin" and forced.confidence < 0.3 < listed.confidence
    assert search.read(spell("Marlin")).confidence < 0.3
    assert search.text(spell("Durand"), pattern="M.*") == "Martin"


@pytest.mark.parametrize("pattern, is_named", [("a|ж", True), ("[aж]", True), ("[^ж]", False), ("(?i)[AB]", False)])
def test_a_choice_that_the_model_cannot_write_is_named(caplog, pattern, is_named):
    assert Search(TINY).text(spell("a", TINY), pattern=pattern) == "a"
    assert ("the model lacks" in caplog.text) == is_named


def test_other_alphabets():
    labels = ("|", "e", "a", "\u0301")
    posteriors = spell(unicodedata.normalize("NFD", "a|é"), labels)
    assert Search(labels, unicode_form="NFD").text(posteriors, pattern="a [éè]") == "a é"


@pytest.mark.parametrize("has_model", [False, True])
def test_right_to_left(tmp_path, has_model):
    labels = tuple("אבג 12")
    lm = build_model(tmp_path / "lm.arpa", ["אב ג", "גב א"], "char", 2) if has_model else None
    search = Search(labels, lm, direction="rtl")
    assert search.text(spell("ג בא", labels), pattern="אב ג|ג בא") == "אב ג"
    assert search.text(spell("12", labels), pattern="12|2") == "12"
    with pytest.raises(HtrError, match="directions"):
        search.read(spell("12", labels), pattern="א1")


@pytest.mark.parametrize(
    "pattern, cause",
    [
        ("[0-9", "not a regular expression"),
        ("a{99999999999999999999}", "not a regular expression"),
        (r"(a)\1", "backreference"),
        ("(?!a).", "lookahead"),
        ("a^b", "in its middle"),
        ("[[:digit:]]+", "digit"),
        (".*a.{30}", "too large"),
        ("(.{1000}){1000}", "too large"),
        pytest.param("(" * 5000 + ")" * 5000, "groups within groups", id="deep"),
        pytest.param("a" * 500_001, "limit", id="long"),
        ("ж+", "U[+]0436"),
        ("[ж-я]+", "lacks.*U[+]0436"),
        (r"\d+[₽₴]", "lacks.*U[+]20BD"),
        ("(^a)+", "in its middle"),
        ("a  b", "single spaces"),
        (re.compile("a"), "string"),
    ],
)
def test_a_pattern_that_cannot_be_used_says_why(pattern, cause):
    with pytest.raises(HtrError, match=cause):
        Search(LABELS).read(spell("a"), pattern=pattern)

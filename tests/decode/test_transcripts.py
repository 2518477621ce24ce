"""Page transcripts are shared out among lines."""

import json
from pathlib import Path

import numpy as np
import pytest

from htr.core.alphabet import Alphabet
from htr.core.datasets import read_lines
from htr.core.errors import HtrError
from htr.core.pages import Page
from htr.core.pages.geometry import Outline, box_polygon
from htr.decode.transcripts.columns import column_order
from htr.decode.transcripts.placing import MAX_CHARACTERS, place_transcript
from tests.planted import PlantedFinder, run, write_page

ALPHABET = Alphabet(tuple("abcdefghijklmnopqrstuvwxyz ,-"))
LINES = ["my dear sister", "we came to paris", "on the first of june", "and found all well"]


def posteriors(text):
    """A `?` is a letter that the model cannot make out."""
    chances = np.full((2 * len(text) + 1, ALPHABET.classes), 1e-5, np.float32)
    chances[::2, -1] = 1
    for row, char in zip(chances[1::2], text, strict=True):
        row[slice(26) if char == "?" else ALPHABET.index[char]] = 1
    return np.log(chances / chances.sum(axis=1, keepdims=True))


def place(lines, typed):
    return place_transcript(list(map(posteriors, lines)), ALPHABET, typed)


@pytest.mark.parametrize(
    "typed",
    [
        "\n".join(LINES),
        " ".join(LINES),
        "my dear\n\n  sister we came to\tparis on the\nfirst of june and found all well\n",
        " ".join(LINES[2:] + LINES[:2]),
        "[Page 2]\nmy dear sis[ter] we came [sic] to [paris?] on the first of june[uary] and found all well [end]",
    ],
)
def test_transcripts_as_people_type_them(typed):
    placed = place(LINES, typed)
    assert (placed.texts, placed.words_left) == (LINES, 0)


def test_the_text_is_the_typists():
    typed = ["My dear Sister,", "we came to Páris!", "on the first of June"]
    assert place(["my dear sistor", "we cane to paris", "on the first of ju?e"], " ".join(typed)).texts == typed


def test_joined_words_are_split_where_the_ink_is():
    lines = ["we came to mar-", "seille on the f??", "st of june"]
    texts = ["we came to Mar-", "seille on the fir", "st of june"]
    assert place(lines, "we came to Marseille on the first of june").texts == texts


def test_lines_and_words_without_a_partner_are_left():
    lines = ["hotel du louvre", LINES[0], "we came quickly to paris", *LINES[2:], "yours faithfully"]
    placed = place(lines, " ".join(LINES) + " yours [illegible]")
    assert (placed.texts, placed.words_left) == ([None, LINES[0], None, *LINES[2:], None], 6)


def test_a_note_in_the_margin_takes_no_word_that_is_left_over():
    lines = [*LINES[:2], LINES[3], "q?z?"]
    assert place(lines, " ".join([*LINES[:2], "anna", LINES[3]])).texts == [*lines[:3], None]


def test_a_table_may_be_typed_column_by_column():
    cells = ["first", "john smith", "?", "mary brown", "third", "anne white"]
    places = [(200 * (number % 2), 30 * (number // 2)) for number in range(6)]
    outlines = [Outline(box_polygon(x, y, x + 100, y + 20)) for x, y in places]
    page = Page.from_regions("table", (400, 100), None, [outlines])
    order = column_order(page, [line.id for line in page.lines])
    lines, typed = list(map(posteriors, cells)), "first b third john smith mary brown anne white"
    assert order == (0, 2, 4, 1, 3, 5) and place_transcript(lines, ALPHABET, typed).texts[2] is None
    assert place_transcript(lines, ALPHABET, typed, by_column=order).texts == [*cells[:2], "b", *cells[3:]]


def test_no_text_serves_twice():
    texts = place([*LINES, LINES[1]], " ".join(LINES)).texts
    assert texts == [*LINES, None]


def test_right_to_left_lines_are_met_from_their_right_end():
    lines = [posteriors(line[::-1]) for line in LINES]
    assert place_transcript(lines, ALPHABET, " ".join(LINES), backwards=True).texts == LINES


def test_a_whole_book_is_refused():
    with pytest.raises(HtrError, match="form feeds"):
        place(LINES, "a " * MAX_CHARACTERS)


@pytest.fixture
def pages(model, monkeypatch):
    monkeypatch.setattr("htr.decode.recognizer.LineFinder", lambda _: PlantedFinder())
    for name in "ab":
        write_page(Path("pages"), ["abc da", "dcb ad", "cccccc", "bad ab"], name).unlink()
    Path("pages/a.txt").write_text("Abc da dçb ad bad ab\u0436", encoding="utf-16")
    Path("pages/b.txt").write_text("what another page says\nin two rows")


@pytest.mark.parametrize("format", ["alto", "page"])
def test_aligned_pages_train_and_another_pages_transcript_is_refused(pages, format):
    Path("pages/a.txt").chmod(0o600)
    done = run("htr-decode", "pages", "--align", "--format", format, "--out", "out/", code=1)
    assert "pages/a.png: 1 of 4 lines got no text" in done.stderr
    assert "pages/b.txt is refused for pages/b.png" in done.stderr and not Path("out/b.xml").exists()
    assert len(Page.from_xml(Path("out/a.xml")).lines) == 4 and not Path("out/a.xml").stat().st_mode & 0o077
    lines = [(line.text, line.origin) for line in read_lines([Path("out")], transcribed=True)]
    assert lines == [("Abc da", "aligned"), ("dçb ad", "aligned"), ("bad ab\u0436", "aligned")]


def test_words_get_boxes_on_the_page(pages):
    Path("pages/a.txt").write_text("abc da\ndcb ad\n")
    second = json.loads(run("htr-decode", "pages/a.png", "--align").stdout.splitlines()[1])
    assert [word["text"] for word in second["words"]] == ["dcb", "ad"]
    assert second["words"][1]["box"] == pytest.approx([200, 120, 234, 144], abs=8)


def test_a_segmented_page_takes_the_transcript(pages):
    xml = write_page(Path("pages"), ["abc da", "dcb ad"], "a")
    xml.write_text(xml.read_text().replace('CONTENT="ab"', 'CONTENT=""'))
    run("htr-decode", xml, "--align", "--format", "alto", "--out", "out.xml")
    assert [line.text for line in Page.from_xml(Path("out.xml")).lines] == ["Abc da", "dçb ad"]


def test_a_models_reading_is_no_transcript(pages):
    run("htr-decode", "pages/a.png", "--format", "text", "--out", "read.txt")
    Path("read.txt").replace("pages/a.txt")
    assert "model's own untouched output" in run("htr-decode", "pages/a.png", "--align", code=2).stderr


def test_a_models_lines_stay_the_models_when_aligned(pages):
    Path("pages/a.txt").unlink()
    run("htr-decode", "pages/a.png", "--format", "alto", "--out", "read.xml")
    run("htr-decode", "read.xml", "--align", "--format", "alto", "--out", "again.xml")
    assert {line.origin for line in Page.from_xml(Path("again.xml")).lines} == {"model"}

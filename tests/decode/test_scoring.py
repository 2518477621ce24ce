import json

import pytest
from PIL import Image

from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.metrics import ErrorCounts
from htr.core.outputs import write_output
from htr.core.pages import Page, box_polygon
from htr.core.pages.geometry import Outline
from htr.decode.scoring import (
    PageText,
    SavedReadings,
    TextLine,
    match_lines,
    paired_difference,
    score_page,
    summarize_pages,
    true_pages,
)
from htr.decode.scoring.ids import pair_ids
from tests.data.pages import reading_of


def outline(y, left=0, right=100):
    """A line 20 pixels thick."""
    return Outline(box_polygon(left, y - 15, right, y + 5), ((left, y), (right, y)))


@pytest.mark.parametrize(
    "found, matches",
    [
        ([outline(59)], 1),
        ([outline(61)], 0),
        ([outline(50, right=62)], 1),  # with the 10 pixels past its end, it covers 72%
        ([outline(50, right=58)], 0),
        ([outline(50, right=170)], 0),
        ([outline(50), outline(51)], 1),
        ([Outline(outline(50).polygon)], 1),
    ],
)
def test_lines_match_by_their_baselines(found, matches):
    assert len(match_lines([outline(50)], found)) == matches


def test_page_figures():
    truth = PageText("a", (TextLine("one two", outline(20)), TextLine("two", outline(50))))
    found = [TextLine("two", outline(50)), TextLine("one", outline(20)), TextLine("x", outline(80))]
    summary = summarize_pages(
        [score_page(truth, found), score_page(PageText("b", (TextLine("é f"),)), [TextLine("é"), TextLine("f")])]
    )
    first, second = summary["pages"]
    assert (first["wer"], first["word_recall"], first["line_f1"], first["line_recall"]) == (1, 2 / 3, 0.8, 1)
    assert second["cer"] == 0 and "line_f1" not in second
    assert (summary["wer"], summary["word_recall"], summary["line_f1"], summary["lines"]) == (3 / 5, 4 / 5, 0.8, 3)
    assert summarize_pages([score_page(truth, [])])["line_recall"] == 0


def save_page(image, xml, text, origin):
    image.parent.mkdir(exist_ok=True)
    Image.new("L", (100, 60)).save(image)
    page = Page.from_regions(str(image), (100, 60), None, [[outline(20)]], image)
    page.save(xml, "page", {line.id: reading_of(line, text) for line in page.lines}, origin=origin)


def test_truth_is_a_persons_xml_or_transcript(tmp_path, caplog):
    save_page(tmp_path / "a.png", tmp_path / "a.xml", "true", "person")
    save_page(tmp_path / "b.png", tmp_path / "b.xml", "read", "model")
    for name in "cde":
        Image.new("L", (9, 9)).save(tmp_path / f"{name}.png")
    (tmp_path / "c.txt").write_text("one\n\ntwo\n")
    with write_output(tmp_path / "d.txt") as temporary:
        temporary.write_text("read\n")
    pages = list(true_pages([tmp_path]))
    assert [(x.image.name, [line.text for line in x.lines]) for x in pages] == [
        ("a.png", ["true"]),
        ("c.png", ["one", "two"]),
    ]
    assert "2 pages that hold a model's" in caplog.text and "1 pages that have no text" in caplog.text
    with pytest.raises(HtrError, match="untouched output"):
        list(true_pages([tmp_path / "b.xml"]))


LINES = [Line(name, None) for name in ("/data/a/1.png", "/data/b/1.png", "/data/b/2.png")]


@pytest.mark.parametrize(
    "files",
    [
        {"r.tsv": "b/1.png\t-x y\na/1.png\tone\nc/9.png\tmore\n"},
        {"r.csv": "\ufeffid,text\r\na\\1.png,one\r\nb\\1.png,'-x y\r\nc\\9.png,more\r\n"},
        {"r.txt": "a/1 o n e\nb/1 - x <space> y\n9 z\n"},
        {
            "r.jsonl": "\n".join(
                json.dumps({"id": f"{n}.png", "text": t}) for n, t in [("a/1", "one"), ("b/1", "-x y"), (9, "")]
            )
        },
        {"r/a/1.htr.txt": "one\n", "r/b/1.htr.txt": "-x y\n", "r/b/1.txt": "true\n", "r/9.htr.txt": ""},
    ],
)
def test_saved_lines_of_any_tool(tmp_path, files, caplog):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content, encoding="utf-8")
    saved = SavedReadings(next(tmp_path.iterdir()))
    assert saved.of_lines(LINES) == ["one", "-x y", ""]
    assert (saved.missing, len(saved.extra)) == (["/data/b/2.png"], 1)
    assert "/data/b/2.png" in caplog.text


@pytest.mark.parametrize(
    "wanted, offered, pairs",
    [
        ("a/1.png b/1.png", "a/1.png c/1.png", {0: 0}),
        ("/gt/b/2.png /gt/a/1.png", "out/c/2.txt out/a/1.txt", {1: 1}),
        ("gt/b/2.png gt/1.png", "out/c/2.txt out/1.txt", {1: 1}),
        ("gt/1.png gt/b/1.png", "out/1.txt out/b/1.txt", {0: 0, 1: 1}),
        ("gt/a/1.png gt/b/2.png", "out/1.txt out/2.txt", {0: 0, 1: 1}),
    ],
)
def test_a_namesake_in_another_folder_is_not_paired(wanted, offered, pairs):
    assert pair_ids(dict(enumerate(wanted.split())), dict(enumerate(offered.split()))) == pairs


def test_bare_texts_go_by_their_order_and_strangers_are_refused(tmp_path):
    (tmp_path / "r").write_text("one\n\nthree and\n")
    assert SavedReadings(tmp_path / "r").of_lines(LINES) == ["one", "", "three and"]
    with pytest.raises(HtrError, match="belong together"):
        SavedReadings(tmp_path / "r").of_lines(LINES[:2])


def test_saved_pages(tmp_path):
    save_page(tmp_path / "gt/a.png", tmp_path / "gt/page/first.xml", "true", "person")
    save_page(tmp_path / "gt/a.png", tmp_path / "out/a.xml", "tree", "model")
    (truth,) = true_pages([tmp_path / "gt"])
    (found,) = SavedReadings(tmp_path / "out").of_pages([truth])
    assert (score_page(truth, found).errors.cer, score_page(truth, found).matched_lines) == (0.25, 1)
    (tmp_path / "r").write_text("s.pdf#2#line_1\tb\ns.pdf#2#line_2\tc\ns.pdf#1\ta\n")
    pages = [PageText(name, ()) for name in ("s-1.xml", "s-2.xml")]
    assert [[x.text for x in lines] for lines in SavedReadings(tmp_path / "r").of_pages(pages)] == [["a"], ["b", "c"]]


def test_a_small_steady_gain_shows_though_lines_differ_widely():
    ours = [ErrorCounts(errors, 40, 1, 8) for errors in range(30)]
    theirs = [ErrorCounts(errors + 1 + errors % 2, 40, 1, 8) for errors in range(30)]
    result = paired_difference(ours, theirs)
    low, high = result["cer_difference_interval"]
    assert -2 / 40 < low < result["cer_difference"] == -1.5 / 40 < high < -1 / 40
    assert paired_difference(ours, ours)["cer_difference_interval"] == [0, 0]

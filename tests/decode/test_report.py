"""`htr-decode --report`."""

import base64
import io
from dataclasses import replace
from pathlib import Path

import lxml.html
import numpy as np
import pytest
from PIL import Image

from htr.decode import Recognizer, save_report
from htr.decode.report import collection
from tests.browser import open_chromium
from tests.planted import PlantedFinder, line_image, run, write_page

pytestmark = pytest.mark.usefixtures("model")


def entries(path="r.html"):
    return lxml.html.parse(path).findall(".//details")


def cells(entry):
    return [cell.text or "" for cell in entry.find("summary")]


def picture(entry):
    return Image.open(io.BytesIO(base64.b64decode(entry.find(".//image").get("href").partition(",")[2])))


def read(name, texts, confidences):
    """Read a page whose lines the finder gives, and plant their confidences."""
    image = write_page(Path("in"), texts, name).with_suffix(".png")
    (page,) = Recognizer("model.onnx", finder=PlantedFinder()).read_document(image)
    sure = (replace(line, confidence=confidence) for line, confidence in zip(page.outcomes, confidences, strict=True))
    return replace(page, outcomes=tuple(sure))


def test_pages_come_worst_first_with_the_lines_to_correct(monkeypatch):
    monkeypatch.setattr(collection, "LARGE_PICTURES", 1)
    good = read("good", ["abcd"] * 4, [1, 1, 0.75, 1])
    bad = read("bad", ["abab", "cdcd", "acac", "bdbd"], [0.5, 0.6, 0.1, 1])
    save_report([good, bad], "r.html")
    worst, best = entries()
    assert cells(worst) == ["in/bad.png", "45%", "7", "4", "ink left unread"]
    assert cells(best)[:3] == ["in/good.png", "6%", "1"]
    assert [line.get("class") for line in worst.iter("g")] == ["doubtful"] * 3 + ["sure"]
    assert [label.text for label in worst.iter("text")] == ["1", "2", "3", "4"]
    assert [row.text_content() for row in worst.iter("li")] == ["abab", "cdcd", "acac", "bdbd"]
    assert len(worst.findall(".//path[@class='unread']")) == 1
    assert (picture(worst).height, picture(best).height) == (720, 400)
    # The line that is hardly writing is left out, and another page's comes before a second of the same.
    assert [caption.text_content() for caption in lxml.html.parse("r.html").iter("figcaption")] == [
        "in/bad.png, line 1: about 2 errors",
        "in/good.png, line 3: about 1 error",
        "in/bad.png, line 2: about 2 errors",
    ]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_outlines_lie_on_their_lines_however_the_page_is_turned(turn):
    page = read("a", ["aaaaaa", "", "", ""], [1] * 4)
    save_report([replace(page, found=replace(page.found, turn=turn))], "r.html")
    (entry,) = entries()
    grey = np.asarray(picture(entry).convert("L"))
    assert grey.shape == ((600, 720) if turn % 180 else (720, 600))
    steps = np.array(entry.find(".//g/path").get("d")[1:-1].split(), int).reshape(-1, 2)
    outline, ink = steps.cumsum(axis=0) * 720 / 1000, np.argwhere(grey < 100)[:, ::-1]
    assert (outline.min(axis=0) <= ink.min(axis=0)).all() and (ink.max(axis=0) <= outline.max(axis=0)).all()


def test_problems_come_first_as_text_and_with_no_absolute_path(tmp_path):
    write_page(Path("in"), ["a<b&c", "?????"])
    line_image("ab").save("in/line.png")
    Path("in/<i>.png").write_bytes(b"junk")
    run("htr-decode", tmp_path / "in", "--report", "r.html", code=1)
    broken, page, line = entries()
    assert cells(broken) == ["in/<i>.png", "", "", "0", "not read"]
    assert broken.find("p").text.startswith("in/<i>.png: this is empty, damaged")
    assert page.find(".//li").text_content() == "a<b&c" and line.find(".//img") is not None
    assert str(tmp_path) not in Path("r.html").read_text()
    assert "Lines to correct" not in Path("r.html").read_text()  # the XML has a person's text for them


def test_the_report_is_guarded_like_any_output():
    line_image("ab").save("a.png")
    Path("a.png").chmod(0o600)
    for _ in range(2):
        run("htr-decode", "a.png", "--report", "r.html")
    assert Path("r.html").stat().st_mode & 0o777 == 0o600
    assert "both name" in run("htr-decode", "a.png", "--report", "r.html", "--out", "r.html", code=2).stderr
    assert not run("htr-decode", "a.png", "--report", ".", code=2).stdout
    Path("r.html").write_text("notes")
    assert not run("htr-decode", "a.png", "--report", "r.html", code=2).stdout


def test_a_closed_page_is_drawn_when_it_is_opened():
    page = read("a", ["ab", "cd", "<&", "dd"], [1] * 4)
    save_report([page] * 5, "r.html")
    with open_chromium() as browser:
        tab = browser.new_page()
        tab.goto(Path("r.html").absolute().as_uri())
        last = tab.locator("details").last
        assert tab.locator("svg").count() == 3
        last.locator("summary").click()
        last.locator("g").nth(2).locator("path").hover()
        assert last.locator("li.pointed").inner_text() == "<&"

"""What people do next with our output: correct it, align it, copy it, score it and write it again."""

import json
import os
import shutil
from pathlib import Path

import pikepdf
import pyarrow
import pyarrow.parquet
import pytest

from htr.core.pages import Page
from tests.planted import line_image, run, text_of, write_lines, write_page, write_pdf

pytestmark = pytest.mark.usefixtures("model")


def score(*arguments):
    return json.loads(run("htr-eval", *arguments, "--json").stdout)


@pytest.mark.parametrize("format", ["alto", "page"])
def test_aligning_does_not_turn_a_models_text_into_truth(format):
    run("htr-decode", write_page(Path("in"), ["ab", "cd"]), "--format", "alto", "--out", "read.xml")
    run("htr-decode", "read.xml", "--align", "--format", format, "--out", "aligned.xml")
    assert "untouched output" in run("htr-eval", "aligned.xml", code=2).stderr
    Path("read.xml").write_text(Path("read.xml").read_text().replace('CONTENT="cd"', 'CONTENT="cc"'))
    run("htr-decode", "read.xml", "--align", "--format", format, "--out", "aligned.xml")
    assert [line.origin for line in Page.from_xml(Path("aligned.xml")).lines] == ["model", "aligned"]


def test_a_copy_of_a_transcript_that_was_read_rightly_is_still_truth():
    write_lines(Path("in"), 3)
    for number, text in enumerate([text_of(0), "dd"]):
        Path(f"in/{number}.gt.txt").write_text(f"{text}\n")
        os.utime(f"in/{number}.gt.txt", (1e9, 1e9))
    run("htr-decode", "in", "--format", "text", "--out", "read/")
    shutil.copytree("in", "copy", copy_function=shutil.copy)
    shutil.copy("read/2.htr.txt", "copy/2.gt.txt")
    run("htr-decode", "copy", "--format", "text", "--out", "read/")
    assert [line["id"] for line in score("copy", "--per-line")["per_line"]] == ["copy/0.png", "copy/1.png"]


def test_rows_that_were_saved_among_their_images_and_corrected_find_them():
    write_lines(Path("all/in"), 2)
    run("htr-decode", "all/in", "--out", "all/in/read.tsv")
    rows = Path("all/in/read.tsv")
    rows.write_text(rows.read_text().replace("\tb", "\tc"))
    assert score(rows)["cer"] == 0.5


@pytest.mark.parametrize("out, written", [("in/all.pdf", "in/all.pdf"), ("in/found/", "in/found/0.pdf")])
def test_a_pdf_among_its_inputs_can_be_made_again(out, written):
    write_lines(Path("in"), 1)
    for _ in range(2):
        run("htr-decode", "in", "--format", "pdf", "--out", out)
    assert list(Path("in").rglob("*.pdf")) == [Path(written)]
    with pikepdf.open(written) as pdf:
        assert len(pdf.pages) == 1
    scan = Path(write_pdf(written, [line_image("dd")])).read_bytes()
    run("htr-decode", "in", "--format", "pdf", "--out", out, "--force", code=2)
    assert Path(written).read_bytes() == scan


def test_the_rows_of_a_parquet_file_are_told_apart():
    write_lines(Path("in"), 2)
    images = [{"bytes": Path(f"in/{number}.png").read_bytes()} for number in range(2)]
    pyarrow.parquet.write_table(pyarrow.table({"image": images, "text": ["a", "c"]}), "set.parquet")
    run("htr-decode", "set.parquet", "--format", "text", "--out", "read/")
    assert {path.name: path.read_text() for path in Path("read").iterdir()} == {
        "set-1.htr.txt": "a\n",
        "set-2.htr.txt": "b\n",
    }
    assert score("set.parquet", "--readings", "read")["cer"] == 0.5
    assert score("set.parquet", "--readings", "read", "--pages")["cer"] == 0.5
    assert "path of the image or PDF" in run("htr-decode", "set.parquet", "--out", "a.pdf", code=2).stderr


@pytest.mark.parametrize("options", [[], ["--pages"]])
def test_a_partly_corrected_page_is_scored_without_its_untouched_lines_and_with_them(options):
    run("htr-decode", write_page(Path("in"), ["ab cd", "dd a", "b cccc"]), "--format", "alto", "--out", "read.xml")
    Path("fixed.xml").write_text(Path("read.xml").read_text().replace('CONTENT="dd"', 'CONTENT="da"'))
    run("htr-decode", "fixed.xml", "--out", "saved.tsv")
    Path("saved.tsv").write_text(Path("saved.tsv").read_text().replace("cccc", "cc"))  # as another model reads it
    result = score("fixed.xml", "--readings", "saved.tsv", *options)
    assert (result["lines"], result["cer"], result["wer"], result["failed"]) == (1, 1 / 4, 1 / 2, 0)
    assert result["with_untouched"] == {"lines": 2, "cer": 3 / (17 if options else 15), "wer": 2 / 6}
    assert "If they were checked" in run("htr-eval", "fixed.xml", "--readings", "saved.tsv", *options).stdout

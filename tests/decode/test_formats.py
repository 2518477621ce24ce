import csv
import json
import pickle
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pikepdf
import pytest
from PIL import Image

from htr.core.datasets.tables import table_rows
from htr.core.lines import Line
from htr.decode import HtrError, PageReading, Reading, Recognizer
from htr.decode.formats import FORMATS
from tests.planted import BAR, PITCH, PlantedFinder, line_image, run, write_lines, write_page, write_pdf


def record(*texts):
    return PageReading(Line.broken("page", ""), tuple(Reading("=id", text, 1, ()) for text in texts))


def test_csv_keeps_every_row_and_has_no_formula(tmp_path):
    texts = ['"é, so', "=1+1", "+2", "-3", "@a", "plain; text"]
    record(*texts).save(tmp_path / "a.csv", "csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows == [["'=id", text] for text in ['"é, so', "'=1+1", "'+2", "'-3", "'@a", "plain; text"]]


def test_csv_keeps_the_form_of_figures_and_reads_back_as_it_was(tmp_path):
    changed, kept = ["007", "1/2", "3.50", "1e5", "12:30", "123456789012", "'07", "- so"], ["1717", "0", "le 3", "e."]
    record(*changed, *kept).save(path := tmp_path / "a.csv", "csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert [text for _, text in csv.reader(file)] == [f"'{text}" for text in changed] + kept
    assert [cells for _, cells in table_rows(path)[1]] == [["=id", text] for text in changed + kept]


def test_the_name_of_the_output_chooses_csv(model):
    write_lines(Path("in"), 2)
    run("htr-decode", "in", "--out", "a.csv")
    assert Path("a.csv").read_bytes() == b'\xef\xbb\xbf"in/0.png","a"\r\n"in/1.png","b"\r\n'


def test_a_finder_of_ones_own_gives_regions_and_notices(model):
    write_page(Path(), ["ab", "<c", "a&", "d"])
    (page,) = Recognizer(model, finder=PlantedFinder()).read_document("page.png")
    assert [line.id for line in page.lines] == [f"page.png#line_{number}" for number in (1, 2, 3, 4)]
    assert not page.problems and "left unread, at (1, 2) to (3, 4)" in page.notices[0]
    page = pickle.loads(pickle.dumps(page))
    page.save("a.md", "markdown")
    assert Path("a.md").read_text() == "ab \\<c\n\n|  |  |\n| --- | --- |\n| a\\& | d |\n\n"
    paragraph, table = page.found.regions
    with_gap = replace(page, found=replace(page.found, regions=(paragraph, replace(table, columns=((0, 2),)))))
    assert FORMATS["markdown"].part(with_gap).endswith(b"| --- | --- | --- |\n| a\\& |  | d |\n\n")
    texts = ["1. A sen-", "tence of Saint-", "", ""]
    edited = replace(page, outcomes=[replace(line, text=text) for line, text in zip(page.outcomes, texts, strict=True)])
    assert FORMATS["markdown"].part(edited) == b"1\\. A sentence of Saint-\n\n"


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in ("page", "pdf")])  # these hold the time
def test_python_saves_what_the_command_writes(model, format):
    write_page(Path("in"), ["ab", "c dd"])
    run("htr-decode", "in/page.xml", "--format", format, "--out", "out/")
    (written,) = Path("out").iterdir()
    (page,) = Recognizer(model).read_document("in/page.xml")
    page.save("out/again", format)
    assert Path("out/again").read_bytes() == written.read_bytes() and b"dd" in written.read_bytes()


def test_text_goes_to_a_file_for_each_page_that_is_no_transcript(model):
    write_lines(Path("in/sub"), 1)
    line_image("ab").save("in/a.tif", save_all=True, append_images=[line_image("cd")])
    Path("in/broken.png").touch()
    for _ in range(2):
        run("htr-decode", "in", "--format", "text", "--out", "in", code=1)
    written = {path.as_posix(): path.read_text() for path in Path("in").rglob("*.txt")}
    assert written == {"in/a-1.htr.txt": "ab\n", "in/a-2.htr.txt": "cd\n", "in/sub/0.htr.txt": "a\n"}
    assert "no line has a transcription" in run("htr-eval", "in/sub", code=2).stderr


@pytest.mark.parametrize("format, name", [("tsv", "a.tsv"), ("text", "a.txt"), ("alto", "a.xml"), ("page", "a.xml")])
def test_only_an_untouched_output_is_written_again(model, format, name):
    line_image("dcd").save("a.png")
    args = ["htr-decode", "a.png", "--format", format, "--out", name]
    run(*args)
    run(*args)
    Path(name).write_text(corrected := Path(name).read_text().replace("dcd", "corrected"))
    assert "--force" in run(*args, code=2).stderr
    with pytest.raises(HtrError, match="overwritten"):
        next(Recognizer(model).read_document("a.png")).save(name, format)
    assert Path(name).read_text() == corrected
    run(*args, "--force")
    assert "dcd" in Path(name).read_text()


def test_xml_is_named_for_its_page_and_finds_its_image_from_elsewhere(model):
    write_page(Path("in"), ["ab"]).rename("in/page.alto.xml")
    run("htr-decode", "in/page.alto.xml", "--format", "page", "--page-version", 2013, "--out", "far/away/")
    assert "pagecontent/2013-07-15" in Path("far/away/page.xml").read_text()
    assert run("htr-decode", "far", "--format", "text").stdout == "ab\n"


def test_outputs_are_as_private_as_the_inputs_and_hold_no_absolute_path(model, tmp_path):
    write_lines(Path("in"), 1)
    Path("in").chmod(0o700)
    run("htr-decode", tmp_path / "in", "--out", "a.tsv", "--posteriors", "a.h5")
    run("htr-decode", tmp_path / "in", "--out", "out", "--format", "alto")
    assert [Path(name).stat().st_mode & 0o077 for name in ("a.tsv", "a.h5", "out")] == [0, 0, 0]
    assert str(tmp_path).encode() not in Path("a.h5").read_bytes() + Path("out/0.xml").read_bytes()
    assert json.loads(run("htr-decode", "a.h5", "--format", "jsonl").stdout)["id"] == "in/0.png"


def test_an_image_that_exhausts_the_memory_is_named_and_the_next_is_read(model, monkeypatch):
    def convert(image, *args, real=Image.Image.convert):
        if image.height > 100:
            raise MemoryError
        return real(image, *args)

    write_lines(Path("in"), 1)
    Image.new("L", (900, 900)).save("large.png")
    monkeypatch.setattr(Image.Image, "convert", convert)
    for layout in ("auto", "line"):
        done = run("htr-decode", "large.png", "in", "--layout", layout, code=1)
        assert done.stdout == "in/0.png\ta\n" and "large.png: the memory ran out" in done.stderr


def pdf_texts(path):
    printed = subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
    return [page.split() for page in printed.split("\f")[:-1]]


def test_a_pdf_for_each_document_or_one_for_all(model):
    Path("in").mkdir()
    line_image("é<").save("in/a.png")
    with pikepdf.open(write_pdf("whole.pdf", map(line_image, ["ab cd", "aa", "dd"]))) as pdf:
        del pdf.pages[1].Resources.XObject.Scan
        pdf.save("in/b.pdf")
    run("htr-decode", "in", "--format", "pdf", "--out", "out/", code=1)
    texts = {path.name: pdf_texts(path) for path in Path("out").iterdir()}
    assert texts == {"a.pdf": [["é<"]], "b.pdf": [["ab", "cd"], [], ["dd"]]}
    run("htr-decode", "out", "--out", "all.pdf", code=1)  # from our own output, whose text is not doubled
    assert pdf_texts("all.pdf") == texts["a.pdf"] + texts["b.pdf"]
    assert "also an input" in run("htr-decode", "all.pdf", "--out", "all.pdf", "--force", code=2).stderr
    assert "holds the inputs" in run("htr-decode", "in", "--format", "pdf", "--out", "in", code=2).stderr


def test_a_pdf_keeps_corrected_text_and_puts_it_over_the_writing(model):
    xml = write_page(Path(), ["a bbbbbbbb c"])
    xml.write_text(xml.read_text().replace('CONTENT="ab"', 'CONTENT="αa bbbbzbbbb c"'), encoding="utf-8")
    run("htr-decode", xml, "--out", "a.pdf")
    next(Recognizer(model).read_document(xml)).save("b.pdf", "pdf")
    assert pdf_texts("a.pdf") == pdf_texts("b.pdf") == [["αa", "bbbbzbbbb", "c"]]
    boxes = subprocess.check_output(["pdftotext", "-bbox", "a.pdf", "-"], encoding="utf-8")
    scale = 600 / float(re.search(r'width="(.*?)"', boxes)[1])
    middles = [
        (float(left) + float(right)) / 2 * scale for left, right in re.findall(r'xM..="(.*?)".*xM..="(.*?)"', boxes)
    ]
    assert middles == pytest.approx([100 + slot * PITCH + BAR / 2 for slot in (1, 6.5, 12)], abs=PITCH / 2)

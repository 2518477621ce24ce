import functools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from htr.core.metrics import count_errors
from htr.decode import Recognizer
from tests.planted import PITCH, command, line_image, run, write_lines, write_page

GOLDEN = Path(__file__).parents[1] / "golden" / "returnn"
SAMPLES = Path(__file__).parents[2] / "data" / "samples"


def decode(*args, **options):
    return run("htr-decode", *args, **options)


def objects(done):
    return [json.loads(row) for row in done.stdout.splitlines()]


@pytest.mark.parametrize("threads", [1, 3])
def test_folders_are_sorted_and_arguments_keep_their_order(model, tmp_path, threads):
    expected = write_lines(tmp_path / "lines", 30)
    done = decode("lines/2.png", "--threads", threads, "lines", "lines/1.png")
    assert done.stdout == f"lines/2.png\tc\n{expected}lines/1.png\tb\n"
    assert "model.onnx, from the working folder" in done.stderr and "\r" not in done.stderr


def test_bad_images_are_named_and_the_rest_are_read(model, tmp_path):
    write_lines(tmp_path / "lines", 4)
    (tmp_path / "lines/1.png").write_bytes((tmp_path / "lines/1.png").read_bytes()[:60])
    line_image("").save("lines/2.png")
    done = decode("lines", "absent.png", code=1)
    assert done.stdout == "lines/0.png\ta\nlines/2.png\t\nlines/3.png\td\n"
    assert all(part in done.stderr for part in ["lines/1.png", "absent.png", "2 failed, 3 read"])
    assert decode("lines", "--format", "text", code=1).stdout == "a\n\n\nd\n"


@pytest.mark.parametrize(
    "args, cause",
    [
        (["absent.png"], "absent.png"),
        (["--hot-words", "absent.txt", "a.png"], "absent.txt"),
        (["--nbest", "3", "--format", "tsv", "a.png"], "jsonl"),
        (["--nbest", "3", "--greedy", "a.png"], "beam search"),
        (["--format", "alto", "a.png", "a.png"], "--out a folder"),
        (["--align", "--format", "alto", "a.png"], "no text to align"),
        (["--beam", "3", "a.png", "--beam", "3"], "--beam is given twice"),
        (["--out", "new.xml", "a.png"], "--format alto"),
        (["--out", "a.png", "a.png"], "also an input"),
        ([GOLDEN / "tiny_posteriors.h5", "a.png"], "separate commands"),
    ],
)
def test_nothing_can_start(model, args, cause):
    line_image("a").save("a.png")
    done = decode(*args, code=2)
    assert cause in done.stderr and not done.stdout


@pytest.mark.parametrize(
    "args",
    [
        "htr-decode --out a.png page.png",
        "htr-decode a.png --out model.onnx",
        "htr-decode a.png --hot-words a.gt.txt --out a.gt.txt",
        "htr-decode --posteriors page.xml a.png",
        "htr-decode a.png --posteriors new.h5 --out new.h5",
        "htr-decode a.png --format alto --out a.gt.txt",
        "htr-decode a.png page.png --format alto --out .",
        "htr-decode . --format alto --out corrected",
        "htr-eval --report page.xml a.png",
    ],
)
def test_a_slip_in_naming_the_output_loses_no_file(model, args):
    def contents():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    write_page(Path(), ["ab"])
    write_page(Path("corrected"), ["ab"])
    line_image("a").save("a.png")
    Path("a.gt.txt").write_text("a")
    before = contents()
    assert re.search("overwritten|Give", run(*args.split(), code=2).stderr) and contents() == before


def test_a_run_does_not_read_the_pages_that_it_writes(model):
    write_lines(Path("a"), 3)
    write_lines(Path("z"), 1)
    decode(".", "--format", "alto", "--out", "z/out", "--threads", 1)
    written = {path.as_posix() for path in Path().rglob("*.xml")}
    assert written == {f"z/out/{name}.xml" for name in ("a/0", "a/1", "a/2", "z/0")}


def test_light_ink_is_read_with_invert(model):
    write_page(Path(), ["ab"])
    ImageOps.invert(Image.open("page.png")).save("page.png")
    ImageOps.invert(line_image("bad")).save("a.png")
    assert decode("a.png", "page.xml", "--invert").stdout == "a.png\tbad\npage.xml#l0\tab\n"
    Path("a.gt.txt").write_text("bad")
    assert json.loads(run("htr-eval", "a.png", "page.xml", "--invert", "--json").stdout)["cer"] == 0
    recognizer = Recognizer(model, invert=True)
    assert [line.text for line in (recognizer.read("a.png"), *recognizer.read_page("page.xml"))] == ["bad", "ab"]
    np.testing.assert_array_equal(recognizer.posteriors("a.png"), Recognizer(model).posteriors(line_image("bad")))


def test_a_page_shaped_image_is_not_read_as_a_line_in_silence(model, caplog):
    Image.new("L", (500, 700)).save("dark.png")
    line_image("ab").save("a.png")
    notices = decode("dark.png", "a.png").stderr
    assert "dark.png: the page is blank" in notices and "a.png" not in notices
    list(Recognizer(model).read_lines(["dark.png", "a.png"]))
    [notice] = [message for message in caplog.messages if ".png" in message]
    assert "dark.png" in notice and "read_page" in notice


def test_odd_names_stay_one_row_of_utf8(model):
    names = ["é\tx.png", os.fsdecode(b"latin\xe9.png")]
    for name in names:
        line_image("é").save(name)
    ascii_locale = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert decode(*names, env=ascii_locale).stdout == "é\\tx.png\té\nlatin\\udce9.png\té\n"
    assert [row["id"] for row in objects(decode(*names, "--format", "jsonl"))] == names


def test_a_posterior_file_reads_as_its_images_did_with_no_model(model, tmp_path):
    write_lines(tmp_path / "lines", 9)
    from_images = decode("lines", "--format", "jsonl", "--posteriors", "p.h5")
    decode("absent.png", "--posteriors", "p.h5", code=2)  # which must leave the file alone
    model.write_text("not a model")
    from_file = decode("p.h5", "--format", "jsonl")
    assert from_file.stdout == from_images.stdout and not from_file.stderr
    assert {"id", "text", "confidence", "words"} <= objects(from_file)[0].keys()


def test_returnns_posteriors_give_its_best_paths():
    expected = json.loads((GOLDEN / "tiny_expected.json").read_text())
    rows = dict(row.split("\t") for row in decode(GOLDEN / "tiny_posteriors.h5").stdout.splitlines())
    assert rows == {line["tag"]: " ".join(line["best_path"].replace("|", " ").split()) for line in expected["lines"]}


def test_align_uses_the_inputs_own_text(model):
    line_image("c? d").save("a.png")
    Path("list.tsv").write_text("a.png\tcb d\na.png\tzebra\n")
    done = decode("--align", "list.tsv", code=1)
    assert [word["text"] for row in objects(done) for word in row["words"]] == ["cb", "d"]
    assert "U+007A" in done.stderr


def test_xml_input_gives_line_ids_and_page_pixels(model):
    write_page(Path(), ["ab", "c dd"])
    first, second = objects(decode("page.xml", "--format", "jsonl"))
    assert [(row["id"], row["text"]) for row in (first, second)] == [("page.xml#l0", "ab"), ("page.xml#l1", "c dd")]
    assert second["words"][1]["x0"] == pytest.approx(100 + 3 * PITCH, abs=4)


def test_xml_is_written_back_with_the_text(model):
    write_page(Path(), ["d<&", "c dd"])
    written = decode("page.xml", "--format", "alto").stdout
    assert re.findall('CONTENT="(.*?)"', written) == ["d&lt;&amp;", "c", "dd"]
    decode("page.xml", "--format", "page", "--out", "new.xml")
    assert "<Unicode>c dd</Unicode>" in Path("new.xml").read_text()


def test_several_pages_go_to_a_folder_without_clashing(model):
    write_page(Path("in/a"), ["a"])
    write_page(Path("in/b"), ["b"])
    line_image("c").save("in/line.png")
    line_image("d").save("in/line.bmp")
    decode("in/a/page.xml", "in/b/page.xml", "in/line.png", "in/line.bmp", "--format", "alto", "--out", "out")
    files = {path.as_posix(): re.findall('CONTENT="(.*?)"', path.read_text()) for path in Path("out").rglob("*.*")}
    assert files == {"out/a/page.xml": ["a"], "out/b/page.xml": ["b"], "out/line.xml": ["c"], "out/line~2.xml": ["d"]}
    assert "overwritten" in decode("in/a", "--format", "alto", "--out", "in/a", code=2).stderr


def test_each_page_of_a_tiff_gets_its_row_or_file(model):
    line_image("ab").save("a.tif", save_all=True, append_images=[line_image("cd")])
    assert decode("a.tif").stdout == "a.tif#1\tab\na.tif#2\tcd\n"
    decode("a.tif", "--format", "alto", "--out", "out")
    files = {path.name: re.findall('CONTENT="(.*?)"', path.read_text()) for path in Path("out").glob("*.xml")}
    assert files == {"a-1.xml": ["ab"], "a-2.xml": ["cd"]}
    assert decode("out", "--format", "text").stdout == "ab\ncd\n"  # each finds its own page again


def test_a_page_image_is_noticed_and_read_line_by_line(tmp_path):
    paths = sorted(SAMPLES.glob("*.png"))[:3]
    lines = [Image.open(path).convert("L") for path in paths]
    page = Image.new("L", (max(line.width for line in lines) + 200, 700), int(np.median(lines[0])))
    for number, line in enumerate(lines):
        page.paste(line, (100, 100 + 110 * number))
    page.save(tmp_path / "letter.png")
    ImageOps.invert(page).save(tmp_path / "negative.png")
    read = functools.partial(decode, "--format", "text", cwd=tmp_path)
    done = read("letter.png")
    truth = [path.with_suffix(".gt.txt").read_text(encoding="utf-8") for path in paths]
    assert "taken for a page" in done.stderr
    assert count_errors(zip(truth, done.stdout.splitlines(), strict=True)).cer < 0.25
    assert read("negative.png", "--invert").stdout == done.stdout
    assert len(read("letter.png", "--layout", "line").stdout.splitlines()) == 1
    decode("letter.png", "--format", "alto", "--out", "letter.xml", cwd=tmp_path)
    positive = decode("letter.xml", "--format", "jsonl", cwd=tmp_path).stdout
    (tmp_path / "negative.png").replace(tmp_path / "letter.png")
    assert decode("letter.xml", "--format", "jsonl", cwd=tmp_path).stdout == positive


def test_a_terminal_gets_a_progress_bar(model, tmp_path):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    expected = write_lines(tmp_path / "lines", 5)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    assert subprocess.check_output(command("htr-decode", "lines"), stderr=terminal, text=True) == expected
    assert b"images/s" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


def test_a_closed_pipe_ends_it_quietly(model, tmp_path):
    write_lines(tmp_path / "lines", 5)
    with subprocess.Popen(command("htr-decode", "lines"), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read() and process.wait() == 0


def test_closed_notices_do_not_end_the_run(model, tmp_path):
    expected = write_lines(tmp_path / "lines", 5)
    with subprocess.Popen(command("htr-decode", "lines", "--out", "out.tsv"), stderr=subprocess.PIPE) as process:
        process.stderr.close()
    assert process.returncode == 0 and Path("out.tsv").read_text() == expected


def test_reading_a_line_imports_nothing_heavy(model):
    line_image("ab").save("a.png")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *command("htr-decode", "a.png")], capture_output=True, text=True
    )
    imported = {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}
    assert done.stdout == "a.png\tab\n" and "onnxruntime" in imported
    assert not imported & {"torch", "h5py", "scipy", "tqdm", "onnx", "distributed", "fastapi", "rapidfuzz"}

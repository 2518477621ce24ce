"""Uses an installed wheel through its commands, on any system, and compares it with the checkout's own build.

python .ci/installed.py FOLDER          in the checkout's environment: writes the inputs, and what it makes of them
cd FOLDER; pytest .ci/installed.py      in the wheel's environment
"""

import ctypes
import io
import json
import shutil
import subprocess
import sys
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from PIL import Image

from htr.decode import op_library

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
PDF = "Briefe à l'été.pdf"


def command(name, *arguments):
    return [shutil.which(name, path=sysconfig.get_path("scripts")), *map(str, arguments)]


def run(*words, code=0):
    done = subprocess.run(command(*words), stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert done.returncode == code and "Traceback" not in done.stderr, done.stderr
    return done


def kernels():
    name = ctypes.CDLL(op_library()).htr_kernel_name
    name.argtypes, name.restype = [ctypes.c_int64], ctypes.c_char_p
    return [name(precision).decode() for precision in range(3)]


def expected(name):
    return json.loads(Path("expected.json").read_text("utf-8"))[name]


def prepare(folder):
    shutil.copytree(SAMPLES, folder / "lines")
    lines = [Image.open(path) for path in sorted(SAMPLES.glob("*.png"))]
    page = Image.new("L", (max(line.width for line in lines) + 200, 1000), 255)
    for number, line in enumerate(lines):
        page.paste(line, (100, 100 + number * (line.height + 30)))
    page.save(folder / PDF, resolution=150)
    text = run("htr-decode", folder / PDF, "--format", "text").stdout
    assert len(text.strip().splitlines()) == len(lines), text
    (folder / "expected.json").write_text(json.dumps({"text": text, "kernels": kernels()}), "utf-8")


def test_the_widest_kernels_are_chosen():
    assert kernels() == expected("kernels")


def test_a_pdf_reads_the_same_with_the_language_model():
    done = run("htr-decode", PDF, "--format", "text")
    assert done.stdout == expected("text")
    assert "Language models: default" in done.stderr and "stock onnxruntime" not in done.stderr


def test_outputs_are_written_replaced_and_searched(tmp_path):
    for _ in range(2):
        run("htr-decode", PDF, "--format", "alto", "--out", tmp_path / "alto", "--index", tmp_path / "a.htrindex")
    word = max(expected("text").split(), key=len)
    assert word in run("htr-find", tmp_path / "a.htrindex", word).stdout
    run("htr-decode", PDF, "--out", tmp_path / "searchable.pdf", "--report", tmp_path / "report.html")
    assert not [path.name for path in tmp_path.rglob(".*")]


def test_a_language_model_and_a_pattern(tmp_path):
    run("htr-lm", "lines", "--order", 3, "--out", tmp_path / "own.htrlm")
    done = run(
        "htr-decode", "lines/line1.png", "--lm", tmp_path / "own.htrlm", "--pattern", "[0-9]+", "--format", "jsonl"
    )
    line = json.loads(done.stdout)
    assert line["text"].isdigit() and line["confidence"] < 0.3


def test_a_reader_may_leave_the_pipe():
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("htr-decode", "lines"), **pipes) as process:
        process.stdout.close()
        notices = process.stderr.read()
    assert process.returncode in (0, 141), notices


@contextmanager
def served(*arguments):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    # Not through the command's launcher, whose child a kill would leave behind.
    start = [sys.executable, "-c", "from htr.serve.cli import main; main()", "--port", "0", *arguments]
    with subprocess.Popen(start, **pipes, encoding="utf-8") as process:
        try:
            url = next(row.split()[-1] for row in process.stderr if row.startswith("Serving on"))
            with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
                yield client
        finally:
            process.kill()


def test_the_server_reads_and_keeps_corrections(tmp_path):
    with served(tmp_path) as client:
        lines = client.post("/v1/recognize", files={"image": Path(PDF).read_bytes()}).json()["lines"]
        assert [line["text"] for line in lines] == expected("text").strip().splitlines()
        (name,) = client.put(f"/v1/files/{PDF}", content=Path(PDF).read_bytes()).json()["pages"]
        route = f"/v1/pages/{name}"
        while (page := client.get(route).json())["state"] != "ready":
            assert page["state"] != "failed", page
            time.sleep(0.5)
        assert Image.open(io.BytesIO(client.get(f"{route}/image").content)).width
        with ThreadPoolExecutor(2) as pool:  # saving replaces a file that these are reading
            for number in range(20):
                readers = pool.map(client.get, [route, "/v1/download?format=alto"])
                page["content"][0] |= {"text": f"corrigé {number}", "origin": "person"}
                page = (
                    client.put(route, json={key: page[key] for key in ("version", "content")}).raise_for_status().json()
                )
                assert all(answer.is_success for answer in readers)
    with served(tmp_path) as client:
        assert "corrigé 19" in client.get("/v1/download?format=text").text


def test_a_short_training(tmp_path):
    done = run("htr-train", "lines", "--val", "lines", "--init", "default", "--epochs", 2, "--out", tmp_path)
    assert "plain PyTorch" not in done.stderr
    run("htr-export", tmp_path / "model.pt", tmp_path / "model.onnx")
    assert json.loads(run("htr-eval", "lines", "--model", tmp_path / "model.onnx", "--json").stdout)["cer"] < 0.2


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))

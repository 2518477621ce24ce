"""Reading lines: one from start to exit, many against Tesseract, and the network in int8 against float32.

python benchmarks/decoding.py ../shared/handwriting/val.tsv
"""

import argparse
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import cpu_seconds, hardware, median_seconds, output_of

from htr.core.bundled import bundled_file
from htr.core.datasets import read_lines
from htr.core.lines import Line
from htr.core.metrics import count_errors
from htr.decode import Recognizer

TIMED_LINES = 30  # short turns, so that a drift in speed touches both networks alike


def start_up(model: str, image: str) -> None:
    jobs = {
        "htr-decode": partial(output_of, "htr-decode", "--model", model, image),
        "imports": partial(output_of, sys.executable, "-c", "import onnxruntime, PIL.Image"),
    }
    ours, imports = median_seconds(jobs, rounds=9).values()
    print(
        f"one line, start to exit: {ours:.3f} s; importing onnxruntime and PIL: {imports:.3f} s; {ours / imports:.2f}x"
    )


def against_tesseract(model: str, images: list[str], rounds: int) -> None:
    if not shutil.which("tesseract"):
        print("Tesseract is not on the PATH, so it is left out.")
        return
    with tempfile.TemporaryDirectory() as work:
        (listing := Path(work, "images.txt")).write_text("\n".join(images))
        jobs = {
            "ours": partial(output_of, "htr-decode", "--model", model, "--threads", 1, *images),
            "theirs": partial(output_of, "tesseract", listing, "-", "--psm", 7, OMP_THREAD_LIMIT="1"),
        }
        ours, theirs = (len(images) / seconds for seconds in median_seconds(jobs, rounds, cpu_seconds).values())
    peer = output_of("tesseract", "--version").splitlines()[0]
    print(f"{len(images)} lines on one thread: {ours:.1f} a second; {peer}: {theirs:.1f}; {ours / theirs:.2f}x")


def integers(model: str, lines: list[Line], rounds: int) -> None:
    with tempfile.TemporaryDirectory() as work:
        files = [Path(work, "float32.onnx"), Path(work, "int8.onnx")]
        for file, flags in zip(files, ([], ["--int8-products"]), strict=True):
            output_of("htr-export", model, file, *flags)
        readers = [
            Recognizer(file, device="cpu", threads=1, search=bundled_file("default.search.json")) for file in files
        ]
    pixels = [readers[0].session.info.preparation.apply(line.load()).pixels for line in lines[:TIMED_LINES]]
    jobs = {str(number): partial(reader.session.run, pixels) for number, reader in enumerate(readers)}
    slow, fast = (1000 * seconds / len(pixels) for seconds in median_seconds(jobs, rounds, cpu_seconds).values())
    print(f"the network alone: {slow:.1f} ms a line in float32, {fast:.1f} in int8; {slow / fast:.2f}x")
    before, after = (
        count_errors((line.text, reader.read(line.load()).text) for line in lines).cer for reader in readers
    )
    print(f"CER of {len(lines)} lines: {before:.4f} in float32, {after:.4f} in int8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a list or folder of line images, with their text")
    parser.add_argument("--model", default="default")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth line")
    parser.add_argument("--only", choices=["start", "lines", "integers"])
    args = parser.parse_args()
    lines = list(read_lines([args.data], transcribed=True))[:: args.every]
    images = [line.id for line in lines]
    print(hardware())
    parts = {
        "start": partial(start_up, args.model, images[len(images) // 2]),
        "lines": partial(against_tesseract, args.model, images, args.rounds),
        "integers": partial(integers, args.model, lines, 3 * args.rounds),
    }
    for name in [args.only] if args.only else parts:
        parts[name]()


if __name__ == "__main__":
    main()

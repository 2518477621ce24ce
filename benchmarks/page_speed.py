"""Whole scans to text: CPU time and errors beside Tesseract and RapidOCR, and one page on two threads against one.

python benchmarks/page_speed.py PAGES... [--rapidocr PYTHON] [--other HTR_DECODE]

PAGES are images with their transcripts beside them, or folders of those. RapidOCR brings packages that clash with ours,
so it gets an environment of its own: python -m venv rapid && rapid/bin/pip install rapidocr onnxruntime
"""

import argparse
import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from timing import cpu_seconds, hardware, median_seconds, output_of

from htr.decode import Recognizer
from htr.decode.scoring import PageText, TextLine, score_page, summarize_pages, true_pages

Reader = Callable[[Sequence[str]], list[str]]  # from images to the text of each

RAPIDOCR = """
import sys, cv2, rapidocr
cv2.setNumThreads(1)
read = rapidocr.RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1})
for image in sys.argv[1:]:
    print(*(read(image).txts or ()), end="\\f")
"""


def htr_decode(command: Sequence[object], images: Sequence[str]) -> list[str]:
    rows = [row.split("\t") for row in output_of(*command, *images).splitlines()]
    return [" ".join(text for name, text in rows if name.partition("#")[0] == image) for image in images]


def tesseract(images: Sequence[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as work:
        (listing := Path(work, "images.txt")).write_text("\n".join(images))
        return output_of("tesseract", listing, "-", OMP_THREAD_LIMIT="1").split("\f")[: len(images)]


def rapidocr(python: Path, images: Sequence[str]) -> list[str]:
    return output_of(python, "-c", RAPIDOCR, *images).split("\f")[: len(images)]


def compare(readers: dict[str, Reader], pages: Sequence[PageText], turns: int) -> None:
    """Each reader starts `turns` times, on a share of the pages, so that a drift in speed touches all alike."""
    seconds, scores = dict.fromkeys(readers, 0.0), {name: [] for name in readers}
    for share in filter(None, (pages[turn::turns] for turn in range(turns))):
        for name, read in readers.items():
            start = cpu_seconds()
            texts = read([str(page.image) for page in share])
            seconds[name] += cpu_seconds() - start
            scores[name] += [score_page(page, [TextLine(text)]) for page, text in zip(share, texts, strict=True)]
    print(
        f"{len(pages)} pages\n\n| reader | CPU-seconds a page | times ours | CER | word recall |\n" + "|---" * 5 + "|"
    )
    for name, spent in seconds.items():
        figures = summarize_pages(scores[name])
        print(
            f"| {name} | {spent / len(pages):.2f} | {spent / seconds['htr-decode']:.2f} "
            f"| {figures['cer']:.3f} | {figures['word_recall']:.2f} |",
            flush=True,
        )


def second_thread(model: str, finder: str, pages: Sequence[PageText], rounds: int) -> None:
    def read(recognizer: Recognizer) -> None:
        for page in pages:
            recognizer.read_page(page.image)

    jobs = {str(threads): partial(read, Recognizer(model, finder=finder, threads=threads)) for threads in (1, 2)}
    one, two = (seconds / len(pages) for seconds in median_seconds(jobs, rounds).values())
    print(f"\none page at a time: {one:.2f} s on one thread, {two:.2f} s on two; {one / two:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--model", default="default")
    parser.add_argument("--finder", default="default")
    parser.add_argument("--rapidocr", type=Path, metavar="PYTHON", help="of an environment that has RapidOCR")
    parser.add_argument("--other", type=Path, metavar="HTR_DECODE", help="the command of another release")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--only", choices=["peers", "threads"])
    args = parser.parse_args()
    pages = list(true_pages(args.pages))
    print(hardware())
    readers = {"htr-decode": partial(htr_decode, ["htr-decode", "--model", args.model, "--finder", args.finder])}
    if args.other:
        readers["the other release"] = partial(htr_decode, [args.other])
    if shutil.which("tesseract"):
        readers[output_of("tesseract", "--version").splitlines()[0]] = tesseract
    if args.rapidocr:
        readers["RapidOCR"] = partial(rapidocr, args.rapidocr)
    if args.only != "threads":
        compare(readers, pages, args.rounds)
    if args.only != "peers":
        second_thread(args.model, args.finder, pages, args.rounds)


if __name__ == "__main__":
    main()

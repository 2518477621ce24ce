"""Searchable PDFs: whether the scan is unchanged and the words are found, and peak memory for 500 pages against 50.

python benchmarks/documents.py ../shared/handwriting/pages

It needs pdftotext, pdftoppm and qpdf.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image
from timing import hardware, output_of


def write_scan(path: Path, pages: list[Image.Image]) -> Path:
    pages[0].save(path, save_all=True, append_images=[page.copy() for page in pages[1:]], resolution=200)
    return path


def rendered(pdf: Path) -> bytes:
    return subprocess.check_output(["pdftoppm", "-r", "200", pdf])


def compare(pages: list[Image.Image], work: Path) -> None:
    scan, searchable = write_scan(work / "scan.pdf", pages), work / "searchable.pdf"
    output_of("htr-decode", scan, "--out", searchable, "--threads", 1)
    ours = Counter(output_of("htr-decode", scan, "--format", "text", "--threads", 1).split())
    found = Counter(output_of("pdftotext", searchable, "-").split())
    output_of("qpdf", "--check", searchable)
    growth = (searchable.stat().st_size - scan.stat().st_size) / len(pages)
    print(f"{len(pages)} pages: qpdf --check passes; the same pixels: {rendered(scan) == rendered(searchable)}")
    print(f"{growth / 1000:.1f} kB more a page; pdftotext finds {(ours & found).total()} of {ours.total()} words")


def peak_megabytes(*arguments: object) -> float:
    process = subprocess.Popen(["htr-decode", *map(str, arguments), "--threads", "1"], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_maxrss * 1024 / 1e6


def memory(page: Image.Image, suffixes: list[str], work: Path) -> None:
    page.save(one := work / "one.pdf", resolution=200)
    copies = [shutil.copy(one, work / f"copy{number}.pdf") for number in range(500)]  # or pages would share an image
    for count in (50, 500):
        output_of("qpdf", "--empty", "--pages", *copies[:count], "--", work / f"{count}.pdf")
    for suffix in suffixes:
        small, large = (
            peak_megabytes(work / f"{count}.pdf", "--out", work / f"{count}-read.{suffix}") for count in (50, 500)
        )
        print(f"to {suffix}: {small:.0f} MB for 50 pages, {large:.0f} MB for 500; ratio {large / small:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of JPEG pages; or one image, for the memory alone")
    parser.add_argument("--to", nargs="+", default=["tsv", "pdf"], help="the formats whose memory is measured")
    args = parser.parse_args()
    pages = [Image.open(path) for path in (sorted(args.pages.rglob("*.jpg")) if args.pages.is_dir() else [args.pages])]
    print(hardware())
    with tempfile.TemporaryDirectory() as work:
        memory(pages[0], args.to, Path(work))  # first, as a command's peak starts at this process's
        if args.pages.is_dir():
            compare(pages, Path(work))


if __name__ == "__main__":
    main()

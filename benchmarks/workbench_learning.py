"""Corrects 50 lines in the workbench, presses Learn, and scores the other pages before and after.

python benchmarks/workbench_learning.py PAGES     a folder of one collection, with the truth as ALTO or PAGE

The server gets the images alone. The corrector types the true text into the found lines of the first pages.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import httpx
from served import server, wait_for

from htr.core.datasets import read_inputs
from htr.core.metrics import ErrorCounts
from htr.core.pages import Page
from htr.core.pages.geometry import Outline
from htr.decode.scoring.matching import match_lines


def correct(client: httpx.Client, page_id: str, truth: Page, most: int) -> int:
    page = client.get(f"/pages/{page_id}").json()
    true = [line for line in truth.lines if line.outline and line.text]
    found = [Outline(*(tuple(map(tuple, line[key])) for key in ("polygon", "baseline"))) for line in page["content"]]
    pairs = match_lines([line.outline for line in true], found)[:most]
    for number, other in pairs:
        page["content"][other] |= {"text": true[number].text, "origin": "person"}
    client.put(f"/pages/{page_id}", json=page).raise_for_status()
    return len(pairs)


def errors(client: httpx.Client, pages: list[tuple[str, Page]]) -> ErrorCounts:
    total = ErrorCounts()
    for page_id, truth in pages:
        read = client.get("/download", params={"format": "text", "page": page_id}).text
        total += ErrorCounts.of(" ".join(line.text for line in truth.lines if line.text), " ".join(read.split()))
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--lines", type=int, default=50)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder to work in, which is kept")
    args = parser.parse_args()
    truths = [page for page in read_inputs(args.pages) if isinstance(page, Page)]
    with tempfile.TemporaryDirectory() as scratch:
        (folder := args.keep or Path(scratch, "scans")).mkdir()
        for number, truth in enumerate(truths):
            shutil.copyfile(truth.image_path, Path(folder, f"{number}{truth.image_path.suffix}"))
        with server(folder, "--model", "default", "--threads", args.threads) as (client, process):

            def wait_until_read() -> None:
                wait_for(lambda: not client.get("/search", params={"q": "pending"}).json()["pending"], pause=3)

            wait_until_read()
            others, left = list(zip(client.get("/pages").json()["order"], truths, strict=True)), args.lines
            while left:
                left -= correct(client, *others.pop(0), left)
            before = errors(client, others)
            client.post("/learning").raise_for_status()
            status = wait_for(lambda: (now := client.get("/learning").json())["state"] != "running" and now, pause=3)
            print(status, f"\nhtr-adapt took {process.cpu_times().children_user:.0f} CPU-seconds")
            wait_until_read()
            after = errors(client, others)
    print(f"{len(others)} other pages: CER {before.cer:.4f} -> {after.cer:.4f} ({after.cer / before.cer - 1:+.1%}),")
    print(f"WER {before.wer:.4f} -> {after.wer:.4f} ({after.wer / before.wer - 1:+.1%})")


if __name__ == "__main__":
    main()

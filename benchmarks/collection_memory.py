"""Peak memory of htr-decode on a folder of 50,000 lines against one of 5,000.

python benchmarks/collection_memory.py ../shared/handwriting/val.tsv
"""

import argparse
import os
import subprocess
import tempfile
from itertools import islice
from pathlib import Path

from timing import hardware

from htr.core.datasets import read_lines


def peak_megabytes(model: str, images: list[Path], count: int, work: Path) -> float:
    folder, out = work / str(count), work / f"{count}.jsonl"
    folder.mkdir()
    for number in range(count):
        (folder / f"line-{number}.png").hardlink_to(images[number % len(images)])
    process = subprocess.Popen(["htr-decode", "--model", model, "--format", "jsonl", "--out", out, folder])
    _, status, usage = os.wait4(process.pid, 0)
    with out.open("rb") as rows:
        assert status == 0 and sum(1 for _ in rows) == count
    return usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="lines to fill the folders with")
    parser.add_argument("--model", default="default")
    parser.add_argument(
        "--width", type=int, default=200, help="cut lines to this: it is quicker, and a leak shows more"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        images = []
        for number, line in enumerate(islice(read_lines([args.data], transcribed=False), 500)):
            image = line.load()
            images.append(Path(work, f"{number}.png"))
            image.crop((0, 0, min(image.width, args.width - number % 50), image.height)).save(images[-1])
        small, large = (peak_megabytes(args.model, images, count, Path(work)) for count in (5_000, 50_000))
    print(hardware())
    print(f"peak memory: {small:.1f} MB for 5,000 lines, {large:.1f} MB for 50,000; ratio {large / small:.3f}")


if __name__ == "__main__":
    main()

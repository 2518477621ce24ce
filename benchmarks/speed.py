"""Prints the figures of docs/speed.md for the kernels, training and lines.

It takes ten minutes or more, and needs the machine to itself.

python benchmarks/speed.py ../shared/handwriting
"""

import argparse
import subprocess
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("handwriting", type=Path, help="a folder with train.tsv and val.tsv")
    folder = parser.parse_args().handwriting
    for script, *arguments in [
        ("kernel.py",),
        ("training.py", folder / "train.tsv"),
        ("decoding.py", folder / "val.tsv"),
    ]:
        subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)
        print(flush=True)


if __name__ == "__main__":
    main()

"""CER on lines that are rescaled, tinted, compressed or loosely cut, and what is read where there is no writing.

python benchmarks/robustness.py ../shared/handwriting/val-report.tsv
"""

import argparse
import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from htr.core.datasets import read_lines
from htr.core.metrics import count_errors
from htr.decode import Recognizer


def as_jpeg(image: Image.Image) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=40)
    return Image.open(file)


CHANGES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "as they are": lambda image: image,
    "0.75 times the size": lambda image: ImageOps.scale(image, 0.75),
    "3 times the size": lambda image: ImageOps.scale(image, 3),
    "brown ink on yellowed paper": lambda image: ImageOps.colorize(image, "#503018", "#f0dca8"),
    "JPEG of quality 40": as_jpeg,
    "margins of half their height, in their paper's tone": lambda image: ImageOps.expand(
        image, image.height // 2, int(np.median(image))
    ),
    "such margins in white": lambda image: ImageOps.expand(image, image.height // 2, "white"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model")
    args = parser.parse_args()
    lines, recognizer = list(read_lines([args.data], transcribed=True)), Recognizer(args.model, lm="default")
    print("| lines | CER | against the first row |\n|---|---|---|")
    plain = None
    for name, change in CHANGES.items():
        readings = recognizer.read_lines(change(line.load().convert("L")) for line in lines)
        cer = count_errors((line.text, reading.text) for line, reading in zip(lines, readings, strict=True)).cer
        plain = plain or cer
        print(f"| {name} | {cer:.3f} | {cer / plain:.2f} |")
    random = np.random.default_rng(0)
    empty = {
        "white": np.full((64, 800), 255),
        "grain": random.normal(200, 5, (64, 800)),
        "noise": random.integers(0, 256, (64, 800)),
    }
    for name, pixels in empty.items():
        reading = recognizer.read(pixels.astype(np.uint8))
        print(f"{name}: {reading.text!r}, confidence {reading.confidence:.2f}")


if __name__ == "__main__":
    main()

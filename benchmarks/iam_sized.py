"""Generated RETURNN feature files whose lines have the sizes of IAM's. The pixels and texts are noise."""

from pathlib import Path

import h5py
import numpy as np
from numpy.typing import NDArray

IAM_LINES, IAM_PIXELS = 5_545, 1.52e9
IAM_LABELS = (*map(chr, range(40, 118)), "|")


def line_sizes(lines: int, random: np.random.Generator) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """Return heights and widths, with the margins that the feature files have."""
    widths = random.normal(1750, 260, lines).clip(300, 2290).astype(int)
    return (IAM_PIXELS / IAM_LINES / 1750 * random.lognormal(-0.02, 0.2, lines)).clip(80, 370).astype(int), widths


def write_iam_sized(path: Path, lines: int, seed: int = 0) -> None:
    """Write lines of mixed sizes. Most pixels are blank, to save disk."""
    random = np.random.default_rng(seed)
    heights, widths = line_sizes(lines, random)
    pixels, counts = heights * widths, widths // 40
    with h5py.File(path, "w") as file:
        inputs = file.create_dataset("inputs", (pixels.sum(), 1), np.float32, chunks=(1 << 16, 1), compression="gzip")
        for start in (np.cumsum(pixels) - pixels)[:300]:
            inputs[start : start + 60_000] = (random.random((60_000, 1)) < 0.1) * np.float32(0.8)
        file["seqLengths"] = np.stack([pixels, counts, np.full(lines, 2)], axis=1).astype(np.int32)
        file["targets/data/sizes"] = np.stack([heights, widths], axis=1).ravel().astype(np.int32)
        file["targets/data/classes"] = random.integers(0, len(IAM_LABELS), counts.sum(), np.int32)
        file["seqTags"] = [f"{path.stem}/{number}" for number in range(lines)]
        file["labels"] = file["targets/labels/classes"] = IAM_LABELS
        file.create_group("targets/size").attrs.update(classes=len(IAM_LABELS), sizes=2)
        file.attrs.update(inputPattSize=1, numDims=1, numSeqs=lines, numTimesteps=pixels.sum())

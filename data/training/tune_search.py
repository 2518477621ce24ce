"""Fits the bundled search to a model: its confidences on `unseen-tune`, and its weights on a little of `val` too.

python data/training/tune_search.py LINES [--model MODEL] [--out data/default.search.json]

Run it whenever the model or the language models change. score_search.py shows the result.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from line_lists import HEIGHT, Row, rows_of
from PIL import Image, ImageDraw, ImageFilter
from saved_posteriors import as_pages, read_once

from htr.core.bundled import resolve
from htr.decode import Recognizer
from htr.decode.search import Search
from htr.decode.search.search import TruePage
from htr.decode.search.settings import BUNDLED_SETTINGS

# The most lines of a source that count. Users bring hands that the model has never seen, so those weigh most.
FOR_WEIGHTS = {"unseen-tune": 170, "val": 20}
FOR_CONFIDENCES = {"unseen-tune": 500}  # familiar hands would make it a tenth too sure of new ones
RUN = 5  # neighbouring lines, which stay together
SCRIBBLES = 400


def spread(lines: Path, most: Mapping[str, int]) -> Iterator[Row]:
    for split, limit in most.items():
        by_source = defaultdict(list)
        for row in rows_of(lines, split):
            by_source[row.source].append(row)
        for rows in by_source.values():
            starts = range(0, len(rows), max(RUN, RUN * len(rows) // limit))
            yield from (row for start in starts for row in rows[start : start + RUN])


def scribbles(count: int, seed: int = 0) -> Iterator[Image.Image]:
    """Yield images that hold no writing: noise, stains and drawings."""
    rng = np.random.default_rng(seed)
    for number in range(count):
        size = np.array([rng.integers(150, 900), HEIGHT])
        grain = rng.normal(rng.uniform(130, 230), rng.uniform(10, 90) if number % 2 else 4, size[::-1])
        image = Image.fromarray(grain.clip(0, 255).astype(np.uint8))
        pen = ImageDraw.Draw(image)
        for _ in range(0 if number % 2 else rng.integers(2, 14)):
            points = rng.uniform(0, 1, 2) * size + rng.normal(0, 25, (6, 2)).cumsum(axis=0)
            box = [*points[:2].min(axis=0), *points[:2].max(axis=0)]
            if rng.random() < 0.4:
                pen.ellipse(box, outline=30, width=2)
            else:
                pen.line(points.ravel().tolist(), fill=30, width=2)
        yield image.filter(ImageFilter.GaussianBlur(rng.uniform(0, 2 if number % 2 else 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    parser.add_argument("--model", default="default")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / BUNDLED_SETTINGS)
    args = parser.parse_args()
    model = resolve(args.model)

    def true_pages(most: Mapping[str, int]) -> list[TruePage]:
        pages = as_pages(read_once(model, args.lines, list(spread(args.lines, most))))
        return [[(line.log_probs, line.row.text) for line in page] for page in pages]

    recognizer = Recognizer(model, greedy=True, threads=1)
    info = recognizer.session.info
    pages = true_pages(FOR_CONFIDENCES) + [[(recognizer.posteriors(image), "")] for image in scribbles(SCRIBBLES)]
    searches = [Search(info.alphabet, "default", priors=info.priors), Search(info.alphabet, engine="greedy")]
    searches[0].tune_pages(true_pages(FOR_WEIGHTS))
    for search in searches:
        search.tune_pages(pages, weights=False)
    args.out.unlink(missing_ok=True)
    for search in searches:
        search.save_settings(args.out, info)
    print(f"{args.out}: {searches[0].weights}")


if __name__ == "__main__":
    main()

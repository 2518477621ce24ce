"""Writes new texts in the training lines' own hands, by splicing pieces of them. A model finds the cuts.

python data/training/spliced.py HANDWRITING_FOLDER MODEL.onnx OUT --per-line N --seed N
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from htr.core.cpus import available_cpus
from htr.core.datasets import read_lines
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.lines import Line
from htr.core.preparation import Preparation
from htr.decode import Recognizer

Ink = NDArray[np.float32]  # (rows, columns), 0 for paper and about 1 for ink

HEIGHT = 64
ENGLISH_SOURCE = "hooker"
ONE_HAND = {"hooker", "peraire"}  # their pages can share pieces
PAGES_PER_HAND = 8
LEAST_CONFIDENCE = 0.75  # a line that aligns worse is likely to be cut in the wrong places
LONGEST_PIECE = 12  # characters
SLANTS = np.linspace(-0.6, 1.4, 21)  # columns a row


class Hand:
    """The pieces of one writer's lines, by their text. They are kept upright, so that a straight cut parts letters."""

    def __init__(self, lines: Sequence[Line], recognizer: Recognizer) -> None:
        self.recognizer = recognizer
        greys = [Preparation(crop=True, height=HEIGHT).apply(line.load()).pixels[0] for line in lines]
        self.tones = [(float(np.median(grey)), float(np.ptp(np.percentile(grey, [1, 50])))) for grey in greys]
        inks = [(paper - grey) / max(depth, 0.05) for grey, (paper, depth) in zip(greys, self.tones, strict=True)]
        self.slant = max(SLANTS, key=lambda slant: sum(uprightness(sheared(ink, -slant)) for ink in inks[:10]))
        self.pieces: dict[str, list[Ink]] = defaultdict(list)
        for line, grey, ink in zip(lines, greys, inks, strict=True):
            self._collect(line.text or "", grey, sheared(ink, -self.slant))

    def _collect(self, text: str, grey: Ink, upright: Ink) -> None:
        try:
            reading = self.recognizer.align(np.rint(grey * 255).astype(np.uint8), text)
        except HtrError:
            return
        if reading.confidence < LEAST_CONFIDENCE:
            return
        profile = upright.clip(0).sum(0)
        words = reading.words
        gaps = [0, *((left.x1 + right.x0) // 2 for left, right in pairwise(words)), len(profile)]
        for word, (start, end) in zip(words, pairwise(gaps), strict=True):
            inner = [thinnest(profile, character.x0, 3) for character in word.characters[1:]]
            # Spaces mark a word's ends, each with half of the gap there.
            cuts = [thinnest(profile, start, 6), *inner, thinnest(profile, end, 6)]
            last = len(cuts) - 1
            for first in range(last):
                for stop in range(first + 1, min(first + LONGEST_PIECE, last) + 1):
                    if cuts[stop] > cuts[first]:
                        key = " " * (first == 0) + word.text[first:stop] + " " * (stop == last)
                        self.pieces[key].append(upright[:, cuts[first] : cuts[stop]])

    def spell(self, word: str, choices: random.Random) -> list[Ink] | None:
        """Return the word in the longest pieces at hand, or None if a letter is lacking."""
        rest, found = f" {word} ", []
        while rest:
            length = next((length for length in range(len(rest), 0, -1) if rest[:length] in self.pieces), None)
            if length is None:
                return None
            found.append(choices.choice(self.pieces[rest[:length]]))
            rest = rest[length:]
        return found

    def write(self, words: Sequence[str], choices: random.Random) -> tuple[str, Image.Image] | None:
        spelt = [(word, pieces) for word in words if (pieces := self.spell(word, choices))]
        if not spelt:
            return None
        ink = np.pad(np.hstack([piece for _, pieces in spelt for piece in pieces]), ((0, 0), (HEIGHT // 2,) * 2))
        paper, depth = choices.choice(self.tones)
        grey = (paper - sheared(ink, self.slant) * depth).clip(0, 1)
        return " ".join(word for word, _ in spelt), Image.fromarray(np.rint(grey * 255).astype(np.uint8))


def sheared(ink: Ink, slant: float) -> Ink:
    """Lean the writing to the right about its middle row, by whole pixels, so that the opposite slant undoes it."""
    rows = np.arange(HEIGHT)
    starts = np.rint((rows - HEIGHT / 2) * slant).astype(int) + HEIGHT
    return sliding_window_view(np.pad(ink, ((0, 0), (HEIGHT, HEIGHT))), ink.shape[1], axis=1)[rows, starts]


def uprightness(ink: Ink) -> float:
    return float(np.square(ink.clip(0).sum(0)).sum())


def thinnest(profile: Ink, near: int, reach: int) -> int:
    start = max(0, min(near, len(profile) - 1) - reach)
    return start + int(profile[start : near + reach + 1].argmin())


@cache
def load(model: Path) -> Recognizer:
    return Recognizer(model, greedy=True, device="cpu", threads=1)


def hands(lines: Sequence[Line]) -> Iterator[list[Line]]:
    for source, own in groupby(lines, key=lambda line: line.source):
        pages = [list(page) for _, page in groupby(own, key=lambda line: line.id.rpartition("_")[0])]
        step = PAGES_PER_HAND if source in ONE_HAND else 1
        for first in range(0, len(pages), step):
            yield [line for page in pages[first : first + step] for line in page]


def splice(model: Path, out: Path, number: int, lines: Sequence[Line], sentences: Sequence[str]) -> list[str]:
    """Write a few words of each sentence in the hand of `lines`, and return their rows of the list."""
    hand, choices, rows = Hand(lines, load(model)), random.Random(number), []
    for sentence in sentences:
        words, count = sentence.split(), choices.randint(3, 9)
        start = choices.randint(0, max(0, len(words) - count))
        if written := hand.write(words[start : start + count], choices):
            name = f"{number}_{len(rows)}.jpg"
            written[1].save(out / name, quality=90)
            rows.append(f"{name}\t{written[0]}\tspliced\n")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("handwriting", "model", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--per-line", type=int, required=True, help="new lines for each real one")
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    english, french = (list(text_lines(args.handwriting / f"text/{name}.txt.gz")) for name in ("en", "fr"))
    groups = list(hands(list(read_lines([args.handwriting / "train.tsv"], transcribed=True))))
    choices = random.Random(args.seed)
    sentences = [
        choices.choices(english if lines[0].source == ENGLISH_SOURCE else french, k=args.per_line * len(lines))
        for lines in groups
    ]
    args.out.mkdir()
    with ProcessPoolExecutor(available_cpus()) as pool:
        tables = pool.map(partial(splice, args.model, args.out), range(len(groups)), groups, sentences)
        rows = [row for table in tables for row in table]
    (args.out / "lines.tsv").write_text("".join(["image\ttext\tsource\n", *rows]), encoding="utf-8")


if __name__ == "__main__":
    main()

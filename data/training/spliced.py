"""Writes new texts in the training lines' own hands, by splicing pieces of them. A model finds the cuts.

python data/training/spliced.py LINES TEXT MODEL --seed N

English hands are scarce, so each writes many new lines, and French hands write English too. The list is
LINES/spliced-SEED.tsv.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from line_lists import HEIGHT, Row, read_rows, save_line, write_rows
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image
from wording import load_sentences, prose

from htr.core.cpus import available_cpus
from htr.core.errors import HtrError
from htr.core.preparation import Preparation
from htr.decode import Recognizer

Ink = NDArray[np.float32]  # (rows, columns), 0 for paper and about 1 for ink

LINES_A_PAGE = {"loc": 200, "copiste": 30, "poilus": 12, "htromance-modern": 12, "cremma18": 12}
FEWEST_CHARACTERS = 200  # a page with fewer lacks too many letters
LEAST_CONFIDENCE = 0.75  # a line or a letter that aligns worse is likely to be cut in the wrong places
LEAD = 0.2  # the network names a letter before its middle, by this share of the mean letter's width
LONGEST_PIECE = 12  # characters
SLANTS = np.linspace(-0.6, 1.4, 21)  # columns a row


class Hand:
    """The pieces of one writer's lines, by their text. They are kept upright, so that a straight cut parts letters."""

    def __init__(self, lines: Sequence[tuple[Path, str]], recognizer: Recognizer) -> None:
        self.recognizer = recognizer
        greys = [Preparation(crop=True, height=HEIGHT).apply(Image.open(path)).pixels[0] for path, _ in lines]
        self.tones = [(float(np.median(grey)), float(np.ptp(np.percentile(grey, [1, 50])))) for grey in greys]
        inks = [(paper - grey) / max(depth, 0.05) for grey, (paper, depth) in zip(greys, self.tones, strict=True)]
        self.slant = max(SLANTS, key=lambda slant: sum(uprightness(sheared(ink, -slant)) for ink in inks[:5]))
        self.pieces: dict[str, list[Ink]] = defaultdict(list)
        for (_, text), grey, ink in zip(lines, greys, inks, strict=True):
            self._collect(text, grey, sheared(ink, -self.slant))

    def _collect(self, text: str, grey: Ink, upright: Ink) -> None:
        try:
            reading = self.recognizer.align(np.rint(grey * 255).astype(np.uint8), text)
        except HtrError:
            return
        if reading.confidence < LEAST_CONFIDENCE:
            return
        profile = upright.clip(0).sum(0)
        words = reading.words
        lead = round(LEAD * sum(word.x1 - word.x0 for word in words) / sum(len(word.text) for word in words))
        gaps = [0, *((left.x1 + right.x0) // 2 + lead for left, right in pairwise(words)), len(profile)]
        for word, (start, end) in zip(words, pairwise(gaps), strict=True):
            inner = [thinnest(profile, character.x0 + lead, 2) for character in word.characters[1:]]
            # Spaces mark a word's ends, each with half of the gap there.
            cuts = [thinnest(profile, start, 6), *inner, thinnest(profile, end, 6)]
            last = len(cuts) - 1
            for first in range(last):
                for stop in range(first + 1, min(first + LONGEST_PIECE, last) + 1):
                    if word.characters[stop - 1].confidence < LEAST_CONFIDENCE:
                        break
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
def tools(model: str, text: Path) -> tuple[Recognizer, list[str]]:
    return Recognizer(model, greedy=True, threads=1), load_sentences(text)["en"]


def splice_page(args: argparse.Namespace, page: list[Row]) -> list[Row]:
    recognizer, english = tools(args.model, args.text)
    hand, name = Hand([(args.lines / row.image, row.text) for row in page], recognizer), page[0].page
    choices, rows = random.Random(f"{args.seed} {name}"), []
    for number in range(LINES_A_PAGE[page[0].source]):
        if written := hand.write(prose(english, choices, 3, 8), choices):
            image = save_line(written[1], args.lines, f"spliced-{args.seed}/{name}_{number}.jpg")
            rows.append(Row(image, written[0], "spliced", "en", name, name, "train"))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("lines", "text"):
        parser.add_argument(name, type=Path)
    parser.add_argument("model")
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    pages = defaultdict(list)
    for row in read_rows(args.lines / "train.tsv") + read_rows(args.lines / "paired-train.tsv"):
        if row.source in LINES_A_PAGE:
            pages[row.page].append(row)
    long_enough = [page for page in pages.values() if sum(len(row.text) for row in page) >= FEWEST_CHARACTERS]
    with ProcessPoolExecutor(available_cpus()) as pool:
        spliced = pool.map(partial(splice_page, args), long_enough)
        write_rows(args.lines / f"spliced-{args.seed}.tsv", (row for page in spliced for row in page))


if __name__ == "__main__":
    main()

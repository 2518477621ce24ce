"""Aligning transcripts and finding words, on pages of collections that the model has not seen, read from their images.

python benchmarks/finding.py CLONES [--split unseen-report]
python benchmarks/finding.py CLONES --split unseen-tune --fit    prints the weights for decode/index/chance.py
"""

import argparse
import os
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from rapidfuzz.fuzz import partial_ratio
from scipy.optimize import minimize
from timing import hardware, output_of

from htr.core.datasets import read_inputs
from htr.core.errors import HtrError
from htr.core.pages import Page
from htr.decode import Index, PageReading, Recognizer
from htr.decode.index import database
from htr.decode.index.adding import IndexWriter
from htr.decode.index.finding import Query, candidates
from htr.decode.index.frames import spelled
from htr.decode.readings import Box, Reading
from htr.decode.recognizer import ReadOptions
from htr.decode.transcripts.pages import PageTranscript

sys.path.append(str(Path(__file__).parents[1] / "data/training"))
import corpus
from convention import without_markup

SOURCES = ("fondue-fr18", "htromance-modern", "repertoires")
LARGE_INDEX = 100_000  # lines
_SHRINK = 4

Judged = list[tuple[str, float, bool]]  # each hit's query and score, and whether it is right


@dataclass
class TruePage:
    read: PageReading
    texts: list[str]
    masks: list[tuple[int, int, np.ndarray]]  # each line's polygon, and its corner

    @classmethod
    def of(cls, entry: corpus.CorpusPage, read: PageReading) -> "TruePage":
        lines = [line for line in Page.from_xml(entry.annotation, entry.image).lines if line.text and line.outline]
        masks = []
        for line in lines:
            points = np.array(line.polygon) // _SHRINK
            corner = points.min(axis=0)
            mask = Image.new("1", tuple((np.ptp(points, axis=0) + 1).astype(int)))
            ImageDraw.Draw(mask).polygon((points - corner).ravel().tolist(), fill=1)
            masks.append((int(corner[0]), int(corner[1]), np.asarray(mask)))
        return cls(read, [without_markup(line.text, entry.source).replace("&amp;", "&") for line in lines], masks)

    def line_at(self, box: Box) -> int | None:
        """Return the true line that covers most of a box."""
        left, top, right, bottom = (side // _SHRINK for side in box)
        areas = [
            mask[max(top - y, 0) : max(bottom + 1 - y, 0), max(left - x, 0) : max(right + 1 - x, 0)].sum()
            if top < y + len(mask) and y <= bottom
            else 0
            for x, y, mask in self.masks
        ]
        return int(np.argmax(areas)) if any(areas) else None

    def words(self) -> list[tuple[str, int]]:
        """Return each word of five letters or more with its line. One that a hyphen splits is on its first."""
        text, found = "\n".join(self.texts), []
        for match in re.finditer(r"(?:\w|(?<=\w)-\n)+", text):
            word = spelled(match[0].replace("-\n", ""))
            found += [(word, text.count("\n", 0, match.start()))] * (len(word) >= 5 and word.isalpha())
        return found


def score_aligning(pages: list[TruePage], recognizer: Recognizer) -> Counter[str]:
    """Each page's transcript is its true lines in one paragraph."""
    counts: Counter[str] = Counter()

    def align(page: TruePage, text: str) -> list[Reading] | None:
        transcript, info = PageTranscript(Path(), text), recognizer.session.info
        try:
            read = page.read
            return transcript.readings(read.id, read.page, read.posteriors, recognizer.transcriber, info)[0]
        except HtrError:
            return None

    for page, other in zip(pages, pages[1:] + pages[:1], strict=True):
        placed = {line.id: line for line in align(page, " ".join(page.texts)) or ()}
        counts["accepted"] += other is not page and align(page, " ".join(other.texts)) is not None
        counts["true"] += len(page.texts)
        reached = set()
        for line in page.read.page.lines:
            columns = np.linspace(0, line.size[0], 13)
            under = set(map(page.line_at, line.boxes(list(pairwise(columns))))) - {None}
            counts["found"] += bool(under)
            if reading := placed.get(line.id):
                there = " ".join(page.texts[number] for number in sorted(under))
                is_own = partial_ratio(reading.text, there) >= 75 and len(reading.text) <= 2 * len(there)
                counts.update(placed=1, placed_on_truth=bool(under), wrong=not is_own)
                reached |= under
        counts["reached"] += len(reached)
    return counts


def judge(hits: list[tuple[str, float, str, Box]], pages: dict[str, TruePage], truth: Counter) -> Judged:
    """Each true word makes one hit right: the best."""
    left, judged = truth.copy(), []
    for word, score, page, box in sorted(hits, key=lambda hit: -hit[1]):
        key = word, page, pages[page].line_at(box)
        judged.append((word, score, left[key] > 0))
        left[key] -= 1
    return judged


def average_precision(judged: Judged, true_words: int) -> float:
    """Of all queries' hits in one list. Hits with one score count together."""
    scores, right = (np.array(column) for column in list(zip(*judged, strict=True))[1:])
    last = np.searchsorted(-scores, -scores, side="right")
    return float((right * right.cumsum()[last - 1] / last).sum() / true_words)


def fit(sources: list[list[tuple[bool, tuple[float, ...], bool]]]) -> None:
    """Each source counts alike, or a badly read one with its many near misses would decide for all."""
    for is_read in (True, False):
        parts = [[sample for sample in source if sample[0] == is_read] for source in sources]
        x, y = (np.array([sample[column] for part in parts for sample in part], float) for column in (1, 2))
        share = np.array([len(x) / len(parts) / len(part) for part in parts for _ in part])

        def loss(weights: np.ndarray, x: np.ndarray = x, y: np.ndarray = y, share: np.ndarray = share) -> float:
            return float(share @ (np.logaddexp(0, x @ weights) - y * (x @ weights)) + 0.05 * weights @ weights)

        print(f"    {is_read}: {tuple(minimize(loss, np.zeros(x.shape[1])).x.round(2).tolist())},")


def samples_of(index: Path, pages: dict[str, TruePage], truth: Counter) -> list[tuple[bool, tuple[float, ...], bool]]:
    """Each true word makes one place right, as in `judge`: the cheapest."""
    left, samples = truth.copy(), []
    with database.opened(index) as file:
        for word in sorted({word for word, _, _ in truth}):
            for one in candidates(file, Query.parse(word, False), 40):
                key = word, (name := file.page(one.page).name), pages[name].line_at(one.parts[0].box)
                samples.append((one.evidence.is_read, one.evidence.features(), left[key] > 0))
                left[key] -= 1
    return samples


def time_large_index(small: Path, words: list[str]) -> None:
    large = Path(shutil.copy(small, small.with_name("large.htrindex")))
    with closing(sqlite3.connect(large)) as file, file:
        lines, pages = file.execute("SELECT count(*), max(page) FROM lines").fetchone()
        for copy in range(1, copies := -(-LARGE_INDEX // lines)):
            for table, columns in [
                ("pages", "randomblob(16), name, image, frame, width, height, is_corrected"),
                ("frames", "is_corrected, entries"),
                ("lines", "first, name, text, origin, words"),
            ]:
                file.execute(
                    f"INSERT INTO {table} SELECT page + {copy * pages}, {columns} FROM {table} WHERE page <= {pages}"
                )

    def cpu_seconds(index: Path, word: str) -> float:
        before = sum(os.times()[2:4])
        output_of("htr-find", index, word)
        return sum(os.times()[2:4]) - before

    start, query = (np.median([cpu_seconds(index, word) for word in words]) for index in (small, large))
    print(
        f"{lines * copies:,} lines: {large.stat().st_size / (lines * copies):.0f} bytes a line; a query takes ", end=""
    )
    print(f"{query:.2f} CPU-seconds, {query / start:.1f} times one on {lines} lines")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", type=Path)
    parser.add_argument("--split", default="unseen-report")
    parser.add_argument("--model")
    parser.add_argument("--lm")
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    if args.fit and args.split == "unseen-report":
        parser.error("nothing is fitted on unseen-report")
    recognizer, seconds = Recognizer(args.model, args.lm, threads=1), Counter[str]()
    everything: Judged = []
    samples = []
    print(hardware(), "\n")
    print(
        "| source | pages | found lines with text | true lines reached | another line's text | other pages accepted",
        end=" ",
    )
    print("| words | average precision | exact search |\n" + "|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for source in SOURCES:
            entries = [entry for entry in corpus.pages(args.clones, [source], [args.split]) if entry.image.exists()]
            if not entries:
                continue
            path, began = Path(folder) / f"{source}.htrindex", time.process_time()
            images = [entry.image for entry in entries]
            records = list(recognizer.read_items(read_inputs(images), ReadOptions("page", keep_posteriors=True)))
            seconds["reading"] += (read := time.process_time()) - began
            with IndexWriter(path, recognizer, [args.clones.absolute()]) as writer:
                records = list(writer.adding(records))
            seconds["indexing"] += time.process_time() - read
            with database.opened(path) as file:
                names = [file.page(number + 1).name for number in range(len(records))]
            pages = dict(zip(names, map(TruePage.of, entries, records), strict=True))
            truth = Counter((word, name, line) for name, page in pages.items() for word, line in page.words())
            queries = sorted({word for word, _, _ in truth})
            if args.fit:
                samples.append(samples_of(path, pages, truth))
                continue
            hits = [
                (word, hit.score, hit.page, hit.box) for word in queries for hit in Index(path).find(word, limit=100)
            ]
            exact = [
                (part, 1.0, name, word.box)
                for name, page in pages.items()
                for word in (word for line in page.read.lines for word in line.words)
                for part in spelled(word.text).split()
                if part in queries
            ]
            everything += (judged := judge(hits, pages, truth))
            found, plain = (average_precision(one, truth.total()) for one in (judged, judge(exact, pages, truth)))
            counts = score_aligning(list(pages.values()), recognizer)
            shares = ("placed_on_truth", "found"), ("reached", "true"), ("wrong", "placed")
            cells = [f"{counts[part] / max(counts[whole], 1):.1%} of {counts[whole]}" for part, whole in shares]
            cells += [str(counts["accepted"]), str(truth.total()), f"{found:.3f}", f"{plain:.3f}"]
            print(f"| {source} | {len(pages)} | {' | '.join(cells)} |", flush=True)
        if args.fit:
            return fit(samples)
        print()
        for middle in (0.5, 0.9):
            near = [(score, right) for _, score, right in everything if abs(score - middle) <= min(0.1, 0.95 - middle)]
            scores, right = np.mean(near or [(np.nan, np.nan)], axis=0)
            print(f"{len(near)} hits near {middle}: mean score {scores:.2f}, right {right:.2f}")
        print(f"Writing the index adds {seconds['indexing'] / seconds['reading']:.1%} to reading")
        time_large_index(
            max(Path(folder).glob("htr*.htrindex")), ["Marseille", "pour", "Jean Baptiste", "notair*", "Paris"]
        )


if __name__ == "__main__":
    main()

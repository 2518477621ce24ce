"""Scores readings against their transcriptions."""

import heapq
from collections import Counter, defaultdict
from dataclasses import asdict, astuple, dataclass
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from htr.core.alphabet import Alphabet
from htr.core.datasets import iam
from htr.core.lines import Line
from htr.core.metrics import ErrorCounts
from htr.core.text import normalize

WORST_LINES = 100
CONFUSIONS = 20
_BOOTSTRAP_DRAWS = 1000


@dataclass(frozen=True)
class ScoredLine:
    line: Line
    reading: str
    errors: ErrorCounts


class Evaluation:
    """Collects lines one at a time. Of most it keeps only four numbers."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.failed = 0
        self._alphabet = alphabet
        self._counts: list[ErrorCounts] = []
        self._by_source: defaultdict[str, list[ErrorCounts]] = defaultdict(list)
        self._confusions: Counter[tuple[str, str]] = Counter()
        self._characters: Counter[str] = Counter()
        self._conventions: set[str] = set()
        self._worst: list[tuple[int, int, ScoredLine]] = []

    def __len__(self) -> int:
        return len(self._counts)

    def add(self, line: Line, reading: str) -> None:
        reference = line.text or ""
        if line.convention == iam.CONVENTION and self._alphabet.separator == " ":
            reading = iam.tokenize(reading)  # the model writes prose, and IAM sets punctuation apart
        errors = ErrorCounts.of(reference, reading)
        self._counts.append(errors)
        if line.source:
            self._by_source[line.source].append(errors)
        if line.convention:
            self._conventions.add(line.convention)
        self._characters.update(reference)
        for edit in Levenshtein.editops(reference, reading):
            written = "" if edit.tag == "insert" else reference[edit.src_pos]
            self._confusions[written, "" if edit.tag == "delete" else reading[edit.dest_pos]] += 1
        if errors.character_errors:
            keep = heapq.heappush if len(self._worst) < WORST_LINES else heapq.heappushpop
            keep(self._worst, (errors.character_errors, -len(self), ScoredLine(line, reading, errors)))

    def worst_lines(self) -> list[ScoredLine]:
        """Return the lines with the most wrong characters, worst first."""
        return [scored for _, _, scored in sorted(self._worst, reverse=True)]

    def summary(self) -> dict[str, Any]:
        """Return the object that `htr-eval --json` prints."""
        cer_interval, wer_interval = bootstrap_intervals(self._counts)
        return _rates(self._counts) | {
            "cer_interval": cer_interval,
            "wer_interval": wer_interval,
            "failed": self.failed,
            "sources": {source: _rates(counts) for source, counts in sorted(self._by_source.items())},
            "confusions": [
                {"reference": reference, "reading": reading, "count": count}
                for (reference, reading), count in self._confusions.most_common(CONFUSIONS)
            ],
            "unknown_characters": {char: n for char, n in self._characters.most_common() if not self._can_write(char)},
            "conventions": sorted(self._conventions),
        }

    def _can_write(self, char: str) -> bool:
        return not self._alphabet.unknown(char) or not self._alphabet.unknown(normalize(char, "NFD"))


def _rates(counts: list[ErrorCounts]) -> dict[str, Any]:
    total = sum(counts, ErrorCounts())
    return {"cer": total.cer, "wer": total.wer, "lines": len(counts)} | asdict(total)


def bootstrap_intervals(counts: list[ErrorCounts]) -> list[list[float]]:
    """Return 95% intervals of the CER and of the WER, by drawing lines with replacement."""
    kinds, repeats = np.unique(np.array(list(map(astuple, counts))), axis=0, return_counts=True)
    random = np.random.default_rng(0)
    totals = np.array([random.multinomial(len(counts), repeats / len(counts)) @ kinds for _ in range(_BOOTSTRAP_DRAWS)])
    rates = totals[:, 0::2] / np.maximum(totals[:, 1::2], 1)
    return list(np.quantile(rates, [0.025, 0.975], axis=0).T.tolist())

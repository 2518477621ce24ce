"""From sentences to a model file."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from htr.core.console import log, progress_bar
from htr.core.files import atomic_path
from htr.decode.lm import pruning
from htr.decode.lm.arpa import arpa_text
from htr.decode.lm.corpus import Corpus
from htr.decode.lm.counting import Counts
from htr.decode.lm.kneser_ney import FIXED_DISCOUNTS, Estimator
from htr.decode.search.compiled import compile_model, write_model

COMPACT_SUFFIX = ".htrlm"
_COMPACT_SCORE_BITS = 8


@dataclass(frozen=True)
class Recipe:
    order: int
    shares: Sequence[float] = (1.0,)  # of the corpus's parts
    thresholds: Sequence[int] = (0,)
    max_ngrams: int | None = None


def build(corpus: Corpus, recipe: Recipe, out: Path) -> list[int]:
    """Write the model to `out`, and return how many n-grams it has of each length."""
    with progress_bar(desc="counting", total=sum(map(len, corpus.parts)), unit=" chunks") as bar:
        counts = Counts.of(corpus, recipe.order, bar.update)
    estimator = Estimator.of(counts, recipe.shares)
    fixed = sorted({n for part in estimator.discounts for n, own in enumerate(part, start=1) if own == FIXED_DISCOUNTS})
    if fixed:
        log.info(
            "Too few rare %s-grams to estimate their discounts, so 0.5, 1 and 1.5 are used. "
            "That is usual with little text, or with characters.",
            "-, ".join(map(str, fixed)),
        )
    kept = pruning.by_count(counts, recipe.thresholds)
    if recipe.max_ngrams:
        kept = pruning.by_gain(estimator, kept, recipe.max_ngrams)
    _write(arpa_text(estimator, kept, corpus.tokens), out)
    return [size for mask in kept if (size := int(np.count_nonzero(mask)))]


def _write(blocks: Iterable[str], out: Path) -> None:
    if out.suffix.lower() == COMPACT_SUFFIX:
        write_model(out, compile_model(_lines(blocks), str(out), _COMPACT_SCORE_BITS))
        return
    with atomic_path(out) as temporary, temporary.open("wb") as raw, _compressed(raw, out) as file:
        for block in blocks:
            file.write(block.encode(errors="replace"))


def _compressed(raw: BinaryIO, out: Path) -> BinaryIO | gzip.GzipFile:
    # With no name or time in it, the same text gives the same file.
    return gzip.GzipFile("", "wb", 4, raw, mtime=0) if out.suffix.lower() == ".gz" else raw


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    for block in blocks:
        yield from block.split("\n")[:-1]

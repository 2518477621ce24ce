"""Builds modified Kneser-Ney language models, from sentences to a file."""

import gzip
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from htr.core.console import log, progress_bar
from htr.decode.lm.build import pruning
from htr.decode.lm.build.arpa import arpa_text
from htr.decode.lm.build.corpus import Corpus
from htr.decode.lm.build.counting import Counts
from htr.decode.lm.build.kneser_ney import FIXED_DISCOUNTS, Estimator
from htr.decode.lm.compiled import compile_model

COMPACT_SUFFIX = ".htrlm"
_COMPACT_SCORE_BITS = 8


@dataclass(frozen=True)
class Recipe:
    order: int
    shares: Sequence[float] = (1.0,)  # of the corpus's parts
    thresholds: Sequence[int] = (0,)
    max_ngrams: int | None = None


def build(corpus: Corpus, recipe: Recipe, out: Path, suffix: str | None = None, quiet: bool = False) -> list[int]:
    """Write the model to `out`, in the format of `suffix` or of its own. Return its n-grams of each length."""
    with progress_bar(desc="counting", total=sum(map(len, corpus.parts)), unit=" chunks") as bar:
        counts = Counts.of(corpus, recipe.order, bar.update)
    estimator = Estimator.of(counts, recipe.shares)
    fixed = sorted({n for part in estimator.discounts for n, own in enumerate(part, start=1) if own == FIXED_DISCOUNTS})
    if fixed and not quiet:
        log.info(
            "Too few rare %s-grams to estimate their discounts, so 0.5, 1 and 1.5 are used. "
            "That is usual with little text, or with characters.",
            "-, ".join(map(str, fixed)),
        )
    kept = pruning.by_count(counts, recipe.thresholds)
    if recipe.max_ngrams:
        kept = pruning.by_gain(estimator, kept, recipe.max_ngrams)
    _write(arpa_text(estimator, kept, corpus.tokens), out, (out.suffix if suffix is None else suffix).lower())
    return [size for mask in kept if (size := int(np.count_nonzero(mask)))]


def _write(blocks: Iterable[str], out: Path, suffix: str) -> None:
    if suffix == COMPACT_SUFFIX:
        out.write_bytes(compile_model(_lines(blocks), str(out), _COMPACT_SCORE_BITS))
        return
    with out.open("wb") as raw, _compressed(raw, suffix) as file:
        for block in blocks:
            file.write(block.encode(errors="replace"))


def _compressed(raw: BinaryIO, suffix: str) -> BinaryIO | gzip.GzipFile:
    # With no name or time in it, the same text gives the same file.
    return gzip.GzipFile("", "wb", 4, raw, mtime=0) if suffix == ".gz" else raw


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    for block in blocks:
        yield from block.split("\n")[:-1]

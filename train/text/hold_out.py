"""Which lines to validate on, so that their score says how other pages will be read."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from htr.core.lines import Line
from htr.train.text.samples import Sample
from htr.train.text.store import as_floats

SHARE, MOST = 0.1, 500
LARGEST_SHARE = 1 / 3  # that one page or writer may take
MANY_WRITERS = 10  # with fewer, training misses a whole writer too much, so pages go first
# A rescaled or recompressed copy has other pixels, but the same text and look. Short texts look alike in any hand.
TELLING_LENGTH, LEAST_LIKENESS, THUMBNAIL = 12, 0.7, (64, 8)


def writings(lines: Sequence[Line], samples: Sequence[Sample]) -> list[int]:
    """Give each sample a number, which copies of the same writing share. `lines` are the samples' own."""
    first: dict[Hashable, int] = {}
    links: list[tuple[int, int]] = []
    by_text: dict[str, list[int]] = defaultdict(list)
    for number, (line, sample) in enumerate(zip(lines, samples, strict=True)):
        if len(sample.text) >= TELLING_LENGTH and sample.digest not in first:
            by_text[sample.text].append(number)
        links += [(number, first.setdefault(mark, number)) for mark in (line.copy_of, sample.digest) if mark]
    for numbers in (numbers for numbers in by_text.values() if len(numbers) > 1):
        looks = np.stack([_look(samples[number]) for number in numbers])
        for place in range(1, len(numbers)):
            likeness = looks[:place] @ looks[place]
            if likeness.max() > LEAST_LIKENESS:
                links.append((numbers[place], numbers[likeness.argmax()]))
    graph = coo_array((np.ones(len(links)), np.array(links, np.int32).reshape(-1, 2).T), shape=(len(lines),) * 2)
    return list(connected_components(graph, directed=False)[1].tolist())


def _look(sample: Sample) -> NDArray[np.float32]:
    """Return a thumbnail of length 1, without the dark band along its middle that every line has."""
    small = np.array(Image.fromarray(as_floats(sample.load()).mean(0)).resize(THUMBNAIL, Image.Resampling.BILINEAR))
    small -= small.mean(1, keepdims=True)
    return np.asarray(small.ravel() / max(float(np.linalg.norm(small)), 1e-6), np.float32)


def hold_out(lines: Sequence[Line], writing: Sequence[int], seed: int, share: float = SHARE) -> set[int]:
    """Return the places of whole writers or pages where the lines name them, and otherwise of single lines."""
    writers, pages = [line.source for line in lines], [line.page for line in lines]
    choices: list[Sequence[Hashable]] = [writers, pages] if len(set(writers)) >= MANY_WRITERS else [pages, writers]
    named = [names for names in choices if names.count(None) <= len(lines) / 2]
    wanted = min(round(len(lines) * share), MOST)
    tries = (_whole_groups(lines, names, writing, seed, wanted) for names in [*named, writing])
    return next(filter(None, tries), set())


def _whole_groups(
    lines: Sequence[Line], names: Sequence[Hashable], writing: Sequence[int], seed: int, wanted: int
) -> set[int]:
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for number, name in enumerate(names):
        if name is not None:
            groups[name].append(number)
    copies = Counter(writing)
    candidates = [fit for group in groups.values() if (fit := _fit_to_validate(group, lines, writing, copies))]
    held: set[int] = set()
    for place in np.random.default_rng(seed).permutation(len(candidates)):
        if len(held) < wanted and len(held) + len(candidates[place]) <= 1.5 * wanted:
            held.update(candidates[place])
    if 2 * len(held) >= wanted:
        return held
    smallest = min((group for group in candidates if len(group) > len(held) + wanted / 2), key=len, default=[])
    return set(smallest) if smallest and len(smallest) <= math.ceil(len(lines) * LARGEST_SHARE) else held


def _fit_to_validate(
    group: list[int], lines: Sequence[Line], writing: Sequence[int], copies: Counter[int]
) -> list[int]:
    """Return the lines of a group that have no copy outside it, and whose text is a person's."""
    inside = Counter(writing[number] for number in group if lines[number].text and lines[number].origin != "model")
    return [number for number in group if inside[writing[number]] == copies[writing[number]]]


def unit_held_out(train: Sequence[Line], val: Sequence[Line]) -> str | None:
    """Say which whole things the validation lines are. None if they are single lines."""
    for unit, name_of in (("writers", attrgetter("source")), ("pages", attrgetter("page"))):
        held = Counter(map(name_of, val))
        # Empty lines, copies and a model's own readings stay behind.
        if None not in held and sum(name_of(line) in held for line in train) < len(val):
            return unit
    return None

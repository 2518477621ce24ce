"""Lines made ready for training: read and prepared once."""

import hashlib
import multiprocessing
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from htr.core.alphabet import min_frames
from htr.core.console import log, progress_bar
from htr.core.cpus import available_cpus
from htr.core.errors import HtrError
from htr.core.lines import Line, Pixels
from htr.core.model_info import ModelInfo
from htr.train.batching import NAMED_IN_A_NOTICE, some
from htr.train.network import TextNetwork
from htr.train.signals import end_with_parent
from htr.train.text import kept_lines
from htr.train.text.kept_lines import KeptLines, Prepared
from htr.train.text.store import Bytes, PixelStore

LINES_PER_PROCESS = 1000  # about a second's work, beside which a fork costs little
# Elsewhere each process would import torch again, in turn, which takes longer than it saves.
FORKS = multiprocessing.get_all_start_methods()[0] == "fork"


@dataclass(frozen=True, slots=True)
class Sample:
    id: str
    text: str
    labels: Sequence[int] | None  # None if the text has a character that the model lacks
    height: int
    width: int
    load: Callable[[], Bytes | Pixels]
    number: int = 0  # its line's place among those that were prepared
    digest: bytes = b""  # of the image before its preparation; empty if it is read in place


def target_of(line: Line, info: ModelInfo) -> Sequence[str]:
    """Return the labels that the network should write for a line."""
    if line.labels is not None and (info.alphabet.separator == "|" or "|" not in line.labels):
        return line.labels
    return info.to_display(line.text or "")


def prepare(lines: Sequence[Line], info: ModelInfo, store: PixelStore, from_files: bool = False) -> list[Sample]:
    """Read every image once. Broken ones are named and left out; if most are, that is an error.

    `from_files` says that our own readers gave the lines, so that their pixels follow from their files alone.
    """
    samples, problems = [], []
    preparer, keeps = _Preparer(lines, info), from_files and len(lines) >= kept_lines.MIN_LINES
    results = enumerate(preparer.kept_or_new() if keeps else preparer.results(range(len(lines))))
    try:
        for number, result in progress_bar(iterable=results, total=len(lines), desc="preparing", unit="line"):
            if isinstance(result, HtrError):
                problems.append(str(result))
            else:
                samples.append(_sample(lines[number], number, result, info, store))
    except RuntimeError as error:
        if not str(error).startswith("DataLoader worker"):
            raise
        raise HtrError(
            "a process that prepared lines was ended, perhaps for lack of memory. Lower --threads."
        ) from error
    if len(problems) > len(samples):
        raise HtrError(f"{len(problems)} of {len(lines)} lines cannot be read. The first: {problems[0]}")
    if problems:
        shown = "\n  ".join(problems[:NAMED_IN_A_NOTICE])
        log.warning("Left out %d lines that cannot be read; htr-data check lists all:\n  %s", len(problems), shown)
    if samples:
        samples[0].load()  # feature files are read lazily, but one that cannot suit the model must not start a run
    return samples


class _Preparer(Dataset[Prepared | HtrError | None]):
    """Each line's prepared image, or why it has none. None stands for a line that is read when it is needed."""

    def __init__(self, lines: Sequence[Line], info: ModelInfo) -> None:
        self._lines, self._info = lines, info

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, number: int) -> Prepared | HtrError | None:
        if _is_read_in_place(line := self._lines[number]):
            return None
        try:
            with _named(line):
                image = line.load()
                pixels = self._info.preparation.apply(image).pixels
            return np.rint(pixels * 255).astype(np.uint8), hashlib.sha256(image.tobytes()).digest()[:12]
        except HtrError as error:
            return error

    def kept_or_new(self) -> Iterator[Prepared | HtrError | None]:
        with closing(KeptLines(self._info.preparation)) as kept:
            keys = [kept.key(line) for line in self._lines]
            firsts = {key: number for number, key in reversed(list(enumerate(keys)))}  # a list may repeat a line
            missing = {
                number for number, key in enumerate(keys) if not key or (firsts[key] == number and key not in kept)
            }
            new = self.results(sorted(missing))
            for number, key in enumerate(keys):
                if number not in missing and (found := kept.get(key)):
                    yield found
                    continue
                result = next(new) if number in missing else self[number]
                if key and isinstance(result, tuple):
                    kept.put(key, *result)
                yield result

    def results(self, numbers: Sequence[int]) -> Iterator[Prepared | HtrError | None]:
        count = sum(not _is_read_in_place(self._lines[number]) for number in numbers)
        processes = min(torch.get_num_threads(), available_cpus(), count // LINES_PER_PROCESS)
        loader = DataLoader(
            self,
            batch_size=16,
            sampler=numbers,
            num_workers=processes if FORKS and processes > 1 else 0,
            collate_fn=list,
            worker_init_fn=end_with_parent,
            generator=torch.Generator(),  # leaves the run's random numbers alone
        )
        return chain.from_iterable(loader)


def _is_read_in_place(line: Line) -> bool:
    return bool(line.ready and line.size)


def _sample(line: Line, number: int, prepared: Prepared | None, info: ModelInfo, store: PixelStore) -> Sample:
    index = info.alphabet.index
    target = target_of(line, info)
    labels = array("i", map(index.__getitem__, target)) if index.keys() >= set(target) else None
    load: Callable[[], Bytes | Pixels]
    if prepared is None:
        assert line.size
        (width, height), load, digest = line.size, partial(_load_prepared, line, info), b""
    else:
        pixels, digest = prepared
        (_, height, width), load = pixels.shape, store.add(pixels)
    return Sample(line.id, line.text or "", labels, height, width, load, number, digest)


def _load_prepared(line: Line, info: ModelInfo) -> Pixels:
    with _named(line):
        return info.preparation.apply(line.load()).pixels


@contextmanager
def _named(line: Line) -> Iterator[None]:
    try:
        yield
    except HtrError as error:
        raise HtrError(str(error) if line.id in str(error) else f"{line.id}: {error}") from error


def alignable(samples: Sequence[Sample], network: TextNetwork) -> list[Sample]:
    """Leave out, by name, the lines whose text has more labels than their image gives frames."""
    sizes = torch.tensor([(sample.height, sample.width) for sample in samples]).view(-1, 2)
    kept, too_long = [], []
    for sample, frames in zip(samples, network.frames(sizes).tolist(), strict=True):
        if sample.labels is not None and min_frames(sample.labels) <= frames:
            kept.append(sample)
        else:
            too_long.append(sample.id)
    remedy = "Check their transcriptions, or use a recipe with a greater height or less pooling across"
    if not kept:
        raise HtrError(f"every line's text is too long for its image. {remedy}.")
    if too_long:
        log.warning("Left out %d lines with text too long for the image. %s: %s", len(too_long), remedy, some(too_long))
    return kept

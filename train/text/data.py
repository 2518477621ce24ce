"""A run's lines: read, prepared, and parted into training and validation."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from htr.core.alphabet import describe_characters
from htr.core.console import log
from htr.core.datasets import read_lines
from htr.core.files import checksum
from htr.core.lines import Line
from htr.core.origin import persons_lines
from htr.train.batching import some
from htr.train.network import TextNetwork
from htr.train.recipe import Recipe
from htr.train.task import Fingerprint, Start, other_lines
from htr.train.text import release1
from htr.train.text.hold_out import hold_out, unit_held_out, writings
from htr.train.text.samples import Sample, alignable, prepare, target_of
from htr.train.text.store import PixelStore


@dataclass(frozen=True)
class Data:
    train: Sequence[Sample]
    val: Sequence[Sample]
    held_out: Sequence[int] = ()
    caveat: str = ""  # why the score on `val` is better than other pages will get
    unreadable: int = 0
    files: Sequence[Path] = ()
    fingerprint: Fingerprint = Fingerprint("", "")  # noqa: RUF009 (it is frozen)


def read(recipe: Recipe, start: Start) -> tuple[Sequence[Line], Sequence[Line]]:
    """Return the lines that were given for training, and for validation."""
    train = start.train or list(read_lines(recipe.train, transcribed=True))
    return train, start.val or list(persons_lines(read_lines(recipe.val, transcribed=True)) if recipe.val else [])


def load(lines: Sequence[Line], val_lines: Sequence[Line], network: TextNetwork, recipe: Recipe, start: Start) -> Data:
    _report_unknown_characters(val_lines, network)
    _report_unprepared_lines([*lines, *val_lines], network)
    store = PixelStore(start.folder)
    samples = prepare(lines, network.info, store, from_files=not start.train)
    val = prepare(val_lines, network.info, store, from_files=not start.val)
    readable = [lines[sample.number] for sample in samples] + [val_lines[sample.number] for sample in val]
    fingerprint = _fingerprint(lines, val_lines, readable, [*samples, *val])
    writing = writings(readable, [*samples, *val])
    held = set() if val_lines or not recipe.training.hold_out else _held_out(lines, samples, writing, recipe, start)
    train = [sample for sample in samples if sample.number not in held]
    if any(sample.labels is None for sample in train):  # a new run's alphabet has all their characters
        raise other_lines(start.folder, "these have new characters")
    train = alignable(train, network)
    val += [sample for sample in samples if sample.number in held]
    if start.sizes_hash:
        release1.check_lines(start, train, val, could_differ=not all(line.ready for line in readable))
    if val_lines:
        val, caveat = _without_training_lines(val, writing[len(samples) :], set(writing[: len(samples)]))
    else:
        caveat = _report_held_out(lines, held) if recipe.training.hold_out else ""
    files = {file.stat().st_mode: file for file in {line.file for line in readable} if file}.values()
    return Data(train, val, sorted(held), caveat, len(lines) + len(val_lines) - len(readable), [*files], fingerprint)


def _held_out(
    lines: Sequence[Line], samples: Sequence[Sample], writing: Sequence[int], recipe: Recipe, start: Start
) -> set[int]:
    if start.sizes_hash:
        return set(release1.held_out(lines, recipe.training.seed))
    if start.held_out is not None:
        return set(start.held_out) & set(range(len(lines)))
    places = hold_out([lines[sample.number] for sample in samples], writing, recipe.training.seed)
    return {samples[place].number for place in places}


def _report_held_out(lines: Sequence[Line], held: set[int]) -> str:
    if not held:
        log.warning("%d lines are too few to hold any out, so nothing shows whether training helps.", len(lines))
        return ""
    unit = unit_held_out([line for n, line in enumerate(lines) if n not in held], [lines[n] for n in held])
    kind = f"whole {unit}" if unit else "single lines, as the data names no page or writer that could be spared"
    log.info("No --val was given, so %d of the %d lines are held out to validate on: %s.", len(held), len(lines), kind)
    return "" if unit else "They are single lines from among the training lines, so other pages will score worse."


def _without_training_lines(val: list[Sample], writing: Sequence[int], trained: set[int]) -> tuple[list[Sample], str]:
    copies = [sample.id for sample, number in zip(val, writing, strict=True) if number in trained]
    if val and len(copies) == len(val):
        log.warning("Every validation line is a training line too, so their score says nothing about other lines.")
        return val, "They are all training lines too, so other lines will score worse."
    if copies:
        log.warning("Left out %d validation lines that are training lines too: %s", len(copies), some(copies))
    return [sample for sample, number in zip(val, writing, strict=True) if number not in trained], ""


def _fingerprint(
    train: Sequence[Line], val: Sequence[Line], readable: Sequence[Line], samples: Sequence[Sample]
) -> Fingerprint:
    of_file = cache(checksum)  # for the lines that are read in place

    def hashed(parts: Iterable[object]) -> str:
        return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()

    pixels = (
        sample.digest or (line.file and of_file(line.file)) for line, sample in zip(readable, samples, strict=True)
    )
    return Fingerprint(hashed([len(train), *(line.text for line in [*train, *val])]), hashed(pixels))


def _report_unknown_characters(lines: Sequence[Line], network: TextNetwork) -> None:
    known = network.info.alphabet.index
    if unknown := {
        char for line in lines for label in target_of(line, network.info) if label not in known for char in label
    }:
        log.warning("Only the validation text has these, which count as errors: %s", describe_characters(unknown))


def _report_unprepared_lines(lines: Sequence[Line], network: TextNetwork) -> None:
    preparation = network.info.preparation
    if (preparation.height or preparation.crop) and any(line.ready for line in lines):
        log.warning(
            "RETURNN's feature files are fed at their own size, but this model scales images, so it will read those "
            "badly. Train on the images, or use --net iam."
        )

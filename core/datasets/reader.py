"""Tells what kind of data a path holds, and hands it to that kind's reader."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from htr.core.console import log
from htr.core.datasets import iam
from htr.core.datasets.folders import walk
from htr.core.datasets.image_files import read_image_file
from htr.core.datasets.kinds import kind_of
from htr.core.datasets.tables import read_table
from htr.core.errors import HtrError
from htr.core.images import is_image_name
from htr.core.lines import Line


def read_lines(paths: Iterable[Path], *, transcribed: bool) -> Iterator[Line]:
    """Yield the lines in `paths`, in order. What cannot be read becomes a line whose `load` raises.

    With `transcribed`, every line has a text (empty if it is broken), and lines without one are left out and counted.
    A path that is missing or unusable as a whole then raises `HtrError`, as does finding no transcription at all.
    """
    paths = [Path(path) for path in paths]
    if transcribed:
        yield from _transcribed_lines(paths)
        return
    for path in paths:
        try:
            yield from _read_path(path, transcribed=False)
        except HtrError as error:
            yield Line.broken(str(path), error)


def _transcribed_lines(paths: list[Path]) -> Iterator[Line]:
    kept, left_out, example, problem = 0, 0, None, None
    for path in paths:
        for line in _read_path(path, transcribed=True):
            if line.text is not None:
                kept += 1
                yield line
            elif line.problem:
                problem = problem or line.problem
                yield replace(line, text="")
            else:
                left_out, example = left_out + 1, example or line.id
    if not kept:
        named = ", ".join(map(str, paths[:3])) + (", ..." if len(paths) > 3 else "")
        raise HtrError(
            problem
            or f"{named}: no line has a transcription. Put each image's text in NAME.gt.txt beside it, "
            "or name a TSV file of images and texts."
        )
    if left_out:
        log.warning("Left out %d lines that have no transcription, such as %s.", left_out, example)


def _read_path(path: Path, transcribed: bool) -> Iterator[Line]:
    try:
        yield from _read_folder(path, transcribed) if path.is_dir() else _read_file(path, transcribed)
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def _read_file(path: Path, transcribed: bool) -> Iterator[Line]:
    match kind_of(path):
        case "image":
            return read_image_file(path, transcribed)
        case "hdf5":
            from htr.core.datasets.hdf5 import read_hdf5

            return read_hdf5(path, transcribed)
        case "iam index":
            return iam.read_index(path)
        case "iam split":
            return iam.read_split(path)
        case _:
            return read_table(path)


def _read_folder(folder: Path, transcribed: bool) -> Iterator[Line]:
    empty = True
    for found in walk(folder, is_image_name):
        empty = False
        if isinstance(found, Line):
            yield found
        else:
            yield from read_image_file(found, transcribed)
    if empty:
        raise HtrError(f"{folder}: the folder holds no images. Check the path, or name a file in it.")

"""Tells what kind of data a path holds, and hands it to that kind's reader."""

import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from htr.core.console import log, require_extra
from htr.core.datasets import iam, pylaia
from htr.core.datasets.exports import Exports, is_xml_name
from htr.core.datasets.folders import walk
from htr.core.datasets.image_files import has_text_beside, read_image_file, with_transcription
from htr.core.datasets.json_lists import read_json_list
from htr.core.datasets.kinds import kind_of
from htr.core.datasets.tables import read_table
from htr.core.documents import is_document_name
from htr.core.errors import HtrError
from htr.core.files import text_lines
from htr.core.lines import Line
from htr.core.pages import Page
from htr.core.pages.markup import is_other_xml

_METADATA_NAMES = ("metadata.jsonl", "metadata.csv", "metadata.parquet")  # of a Hugging Face image folder


def read_lines(paths: Iterable[Path], *, transcribed: bool, pages: bool = False) -> Iterator[Line]:
    """Yield the lines in `paths`, in order. What cannot be read becomes a line whose `load` raises.

    With `transcribed`, every line has a text (empty if it is broken), and lines without one are left out and counted.
    A path that is missing or unusable as a whole then raises `HtrError`, as does finding no transcription at all.
    With `pages` too, an image or PDF that has a transcript beside it comes bare, for the caller to read that.
    """
    return _transcribed_lines(list(map(Path, paths)), pages) if transcribed else _lines_of(read_inputs(paths))


def read_inputs(paths: Iterable[Path]) -> Iterator[Line | Page]:
    """Like `read_lines` without `transcribed`, but yield each ALTO or PAGE file whole."""
    for path in map(Path, paths):
        try:
            yield from _read_path(path, transcribed=False)
        except HtrError as error:
            yield Line.broken(str(path), error)


def _lines_of(inputs: Iterable[Line | Page]) -> Iterator[Line]:
    for item in inputs:
        yield from item.lines if isinstance(item, Page) else [item]


def _transcribed_lines(paths: list[Path], pages: bool) -> Iterator[Line]:
    kept, left_out, example, problem = 0, 0, None, None
    for path in paths:
        for line in _lines_of(_read_path(path, transcribed=True)):
            if pages and has_text_beside(line):
                kept += 1
                yield from read_image_file(Path(line.id), transcribed=False)
            elif line.text is not None:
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
            "or name a list that has the columns 'image' and 'text'."
        )
    if left_out:
        log.warning("Left out %d lines that have no transcription, such as %s.", left_out, example)


def _read_path(path: Path, transcribed: bool) -> Iterator[Line | Page]:
    try:
        yield from _read_folder(path, transcribed) if path.is_dir() else _read_file(path, transcribed)
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def _read_file(path: Path, transcribed: bool) -> Iterator[Line | Page]:
    match kind_of(path):
        case "image":
            return read_image_file(path, transcribed)
        case "hdf5":
            from htr.core.datasets.hdf5 import read_hdf5

            return read_hdf5(path, transcribed)
        case "xml":
            return _read_page(path)
        case "iam index":
            return iam.read_index(path)
        case "iam split":
            return iam.read_split(path)
        case "parquet":
            require_extra("parquet", "pyarrow")
            from htr.core.datasets.parquet import read_parquet

            return read_parquet(path)
        case "xml list":
            return _read_xml_list(path)
        case "jsonl":
            return read_json_list(path)
        case "pylaia":
            return pylaia.read_table(path)
        case _:  # kraken lists its line images alone, and has their texts beside them
            return (
                with_transcription(line) if transcribed and line.text is None else line for line in read_table(path)
            )


def _read_xml_list(path: Path) -> Iterator[Line | Page]:
    """kraken takes the paths in such a list from the working folder."""
    for row in text_lines(path):
        if (name := row.strip().strip('"').replace("\\", "/")) and not name.startswith("#"):
            files = (path.parent / name, Path(name))
            yield from _read_page(next(filter(os.path.isfile, files), files[0]), path.parent)


def _read_page(path: Path, export: Path | None = None) -> Iterator[Line | Page]:
    try:
        yield Page.from_xml(path, export=export)
    except HtrError as error:
        yield Line.broken(str(path), error)


def _read_folder(folder: Path, transcribed: bool) -> Iterator[Line | Page]:
    index = next((file for name in iam.INDEX_NAMES if (file := folder / name).is_file()), None)
    if transcribed and index and kind_of(index) == "iam index":
        yield from iam.read_index(index)
        return
    empty, exports, stages = True, Exports(folder), []
    listed = lru_cache(maxsize=32)(lambda place: _listed_images(place) if transcribed else frozenset())
    for found in walk(folder, _is_wanted):
        if isinstance(found, Line):
            yield found
        elif is_document_name(found.name):
            places = (place for place in found.parents if place == folder or folder in place.parents)
            if any(found in listed(place) for place in places):
                continue
            described = exports.described_frames(found)
            if None in described or (described and transcribed):
                continue
            yield from (page for page in read_image_file(found, transcribed) if page.frame not in described)
        elif is_xml_name(found.name):
            if is_other_xml(found) or (transcribed and exports.is_second_copy(found)):
                continue
            if exports.is_earlier_stage(found):
                stages.append(found.parent.name)
                continue
            yield from _read_page(found, folder)
        elif found.name in _METADATA_NAMES and not (found == _metadata_file(found.parent) and listed(found.parent)):
            continue
        else:
            try:
                yield from _read_file(found, transcribed)
            except HtrError as error:
                yield Line.broken(str(found), error)
        empty = False
    if stages:
        log.info(
            "%s: each page is read once, so its files in %s are passed over.", folder, ", ".join(sorted(set(stages)))
        )
    if empty:
        raise HtrError(
            f"{folder}: the folder holds no images, PDFs, ALTO or PAGE. Check the path, or name a file in it."
        )


def _is_wanted(name: str) -> bool:
    is_data_set = name in _METADATA_NAMES or name.lower().endswith((".parquet", ".arrow"))
    return is_document_name(name) or is_xml_name(name) or is_data_set


def _metadata_file(folder: Path) -> Path | None:
    return next((file for name in _METADATA_NAMES if (file := folder / name).is_file()), None)


def _listed_images(folder: Path) -> frozenset[Path]:
    """Return the images whose texts a folder's metadata gives. An archive's own metadata.csv gives none."""
    if file := _metadata_file(folder):
        with suppress(HtrError) if file.suffix == ".csv" else nullcontext():
            lines = _lines_of(_read_file(file, transcribed=False))
            return frozenset(line.file for line in lines if line.file and line.text is not None)
    return frozenset()

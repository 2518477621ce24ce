"""Lists folders of any size in natural order, in constant memory."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from htr.core.lines import Line

_NUMBER = re.compile(r"0*([0-9]+)")
_SYSTEM_FOLDERS = {"__MACOSX", "@eaDir", "$RECYCLE.BIN"}


def natural_key(name: str) -> bytes:
    """Sort `line2` before `line10`, whatever the case."""
    return _NUMBER.sub(lambda number: f"{len(number[1]):03}{number[1]}", name.casefold()).encode(errors="replace")


def walk(folder: Path, wanted: Callable[[str], bool], above: frozenset[Path] = frozenset()) -> Iterator[Path | Line]:
    """Yield the files under `folder` with a `wanted` name, and a broken line for each folder that cannot be listed."""
    real = folder.resolve()
    if real in above:  # a link back up
        return
    try:
        for name, is_folder in _sorted_entries(folder, wanted):
            if is_folder:
                yield from walk(folder / name, wanted, above | {real})
            else:
                yield folder / name
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        yield Line.broken(str(folder), f"{folder}: cannot be listed ({cause}). Check its permissions and TMPDIR.")


def _sorted_entries(folder: Path, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bool]]:
    # An unnamed SQLite database stays in memory while it is small and moves to a temporary file when it is not.
    with closing(sqlite3.connect("", check_same_thread=False)) as names:
        names.execute("PRAGMA cache_size = -1024")
        names.execute("CREATE TABLE entries (key, name, is_folder)")
        with os.scandir(folder) as entries:
            names.executemany(
                "INSERT INTO entries VALUES (?, ?, ?)",
                (
                    (natural_key(entry.name), os.fsencode(entry.name), entry.is_dir())
                    for entry in entries
                    if not is_hidden(entry.name) and (entry.is_dir() or (wanted(entry.name) and _is_file(entry)))
                ),
            )
        for name, is_folder in names.execute("SELECT name, is_folder FROM entries ORDER BY key, name"):
            yield os.fsdecode(name), bool(is_folder)


def _is_file(entry: os.DirEntry[str]) -> bool:
    """A dead link counts, so that it is reported. A pipe does not: opening it would wait for ever."""
    return entry.is_file() or not Path(entry).exists()


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _SYSTEM_FOLDERS

"""What an unfinished run has done so far, so that the same command can carry on.

It is an SQLite file beside the output, which holds each item's part of the output until the run is complete. A later
run takes the part of each item whose files are unchanged and that had no problem, and reads the others.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import output_mode

FORMAT_VERSION = 2  # the first was no database

_SET_UP = f"""
PRAGMA locking_mode = EXCLUSIVE;  -- so that the log needs no shared memory, which network file systems lack
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE IF NOT EXISTS runs (run INTEGER PRIMARY KEY, settings, inputs);
CREATE TABLE IF NOT EXISTS parts (item, stamp, run, lines, part, sketch);
CREATE INDEX IF NOT EXISTS by_item ON parts (item, run);
"""


@dataclass(frozen=True)
class Entry:
    item: str
    stamp: str | None  # changes with the item's files; None if they are gone, and nothing better can be read


@dataclass(frozen=True)
class Part:
    """What an item adds to the output."""

    data: bytes = b""
    lines: int = 0
    sketch: str | None = None  # for the report, if there is one


class Journal:
    def __init__(self, path: Path, database: sqlite3.Connection, settings: str, inputs: list[Path]) -> None:
        self._database = database
        self.carries_on, self.is_complete = self.has_parts(), False
        names = sorted(map(str, inputs))
        if self.carries_on:
            old_settings, old_names = database.execute("SELECT settings, inputs FROM runs ORDER BY -run").fetchone()
            # A typing slip must not undo days of work.
            if old_settings != settings or set(names).isdisjoint(json.loads(old_names)):
                difference = "other inputs" if old_settings == settings else "another model or other options"
                raise HtrError(
                    f"--out holds an unfinished run with {difference}. Repeat that run's command to finish it, "
                    f"choose another --out, or delete {path} to start afresh."
                )
        self._run = database.execute("INSERT INTO runs VALUES (NULL, ?, ?)", (settings, json.dumps(names))).lastrowid

    def find(self, entry: Entry) -> int | None:
        """Return the number of a part that an earlier run made for `entry`, and that this one has not used yet."""
        if not self.carries_on:
            return None
        query = (
            "SELECT rowid FROM parts WHERE item = :item AND run < :run AND lines IS NOT NULL "
            "AND (:stamp IS NULL OR stamp = :stamp) LIMIT 1"
        )
        for (number,) in self._database.execute(query, vars(entry) | {"run": self._run}).fetchall():
            self._database.execute("UPDATE parts SET run = ? WHERE rowid = ?", (self._run, number))
            return int(number)
        return None

    def get(self, number: int) -> Part:
        row = self._database.execute("SELECT part, lines, sketch FROM parts WHERE rowid = ?", (number,)).fetchone()
        return Part(*row)

    def add(self, entry: Entry, part: Part, is_whole: bool) -> None:
        """Unless `is_whole`, the item had a problem, and is to be tried again."""
        row = entry.item, entry.stamp, self._run, part.lines if is_whole else None, part.data, part.sketch
        self._database.execute("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)", row)

    def distrust_parts(self) -> None:
        """Have every item read again, by a later run too if this one stops."""
        self._database.execute("UPDATE parts SET lines = NULL")

    def has_parts(self) -> bool:
        return bool(self._database.execute("SELECT 1 FROM parts LIMIT 1").fetchone())

    def parts(self) -> Iterator[bytes]:
        return (part for (part,) in self._database.execute("SELECT part FROM parts"))


def discard_if_unusable(path: Path) -> bool:
    """Delete a journal that is damaged or another release's, and tell whether there was one."""
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            version, state = (
                database.execute(f"PRAGMA {key}").fetchone()[0] for key in ("user_version", "quick_check")
            )
        if version in (0, FORMAT_VERSION) and state == "ok":
            return False
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):  # the disk's fault, which opening it will name
            return False
    log.warning("%s is damaged or from another release, so the run starts again.", path)
    path.unlink()
    return True


@contextmanager
def open_journal(path: Path, settings: str, inputs: list[Path]) -> Iterator[Journal]:
    """Yield the journal of a run. It is deleted if the run `is_complete`, or if it holds nothing."""
    path.touch(output_mode(path, inputs))
    is_needed = True
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.executescript(_SET_UP)
            journal = Journal(path, database, settings, inputs)
            try:
                yield journal
            finally:
                is_needed = not journal.is_complete and journal.has_parts()
    except sqlite3.OperationalError as error:
        raise HtrError(f"{path}: cannot be written ({error}). Free some space or choose another place.") from error
    finally:
        if not is_needed:
            path.unlink()

"""The index's SQLite file. A page is written whole or not at all."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any

import numpy as np

from htr.core.errors import HtrError
from htr.core.files import atomic_path, check_version, output_mode
from htr.decode.index.records import WORD, StoredLine, StoredPage

FORMAT_VERSION = 1
_APPLICATION = b"HTRX"
_APPLICATION_AT = slice(68, 72)  # in SQLite's header
_BYTES_A_BATCH = 1 << 20

_TABLES = f"""
PRAGMA page_size = 4096;
PRAGMA application_id = {int.from_bytes(_APPLICATION)};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE script (backwards);
CREATE TABLE pages (page INTEGER PRIMARY KEY, key UNIQUE, name, image, frame, width, height, is_corrected);
CREATE TABLE frames (page INTEGER PRIMARY KEY, is_corrected, entries);
CREATE TABLE lines (page, first, name, text, origin, words, PRIMARY KEY (page, first)) WITHOUT ROWID;
"""
# Only writing needs these, so an index that lacks them gets them then.
_FOR_WRITING = """
CREATE TABLE IF NOT EXISTS scans (page INTEGER PRIMARY KEY, stamp);
CREATE INDEX IF NOT EXISTS pages_by_image ON pages (image);
"""
_PAGE = "SELECT name, image, frame, width, height, is_corrected FROM pages"


def is_index(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(_APPLICATION_AT.stop)[_APPLICATION_AT] == _APPLICATION
    return False


def create(path: Path, backwards: bool, made_from: Iterable[Path]) -> None:
    with atomic_path(path, made_from) as temporary, _translating(path):
        for end in ("-wal", "-shm", "-journal"):  # SQLite would apply a deleted index's log to this one
            Path(f"{path}{end}").unlink(missing_ok=True)
        connection = sqlite3.connect(temporary)
        try:
            connection.executescript(f"PRAGMA journal_mode = OFF; {_TABLES} INSERT INTO script VALUES ({backwards:d});")
        finally:
            connection.close()


@contextmanager
def opened(path: Path, writing: bool = False) -> Iterator["Database"]:
    """Yield the index at `path`. One that is only read stays as it is now until the block ends."""
    if not path.is_file():
        raise HtrError(f"{path}: there is no such index. Make one with htr-decode --index.")
    if not is_index(path):
        path.open("rb").close()
        raise HtrError(f"{path}: this is not an index. Make one with htr-decode --index.")
    with _translating(path):
        connection = sqlite3.connect(path, timeout=30)
        try:
            connection.execute("PRAGMA trusted_schema = OFF")
            check_version(path, connection.execute("PRAGMA user_version").fetchone()[0], FORMAT_VERSION)
            # With a log, a page costs no wait for the disk, and others can search meanwhile.
            settings = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON"
            connection.executescript(f"{settings}; {_FOR_WRITING}" if writing else "BEGIN")
            yield Database(path, connection)
        finally:
            if writing:
                with suppress(sqlite3.Error):  # unless someone is searching, it becomes one file again
                    connection.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")
            connection.close()


@contextmanager
def _translating(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise HtrError(f"{path}: cannot be used ({error}). Check its permissions and the free space.") from error
    except sqlite3.DatabaseError as error:
        raise HtrError(f"{path}: the index is damaged ({error}). Copy or make it again.") from error


class Database:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path, self._connection = path, connection
        self.backwards = bool(connection.execute("SELECT max(backwards) FROM script").fetchone()[0])

    def keep_private(self, sources: Iterable[Path]) -> None:
        """Close the index to whoever may not read `sources`."""
        mode = output_mode(self._path, sources)
        for end in ("", "-wal", "-shm"):
            with suppress(OSError):  # some file systems have no modes
                Path(f"{self._path}{end}").chmod(mode)

    def page_with(self, key: bytes) -> StoredPage | None:
        row = self._connection.execute(f"{_PAGE} WHERE key = ?", (key,)).fetchone()
        return StoredPage(*map(_decoded, row)) if row else None

    def stamp_of(self, key: bytes) -> str | None:
        query = "SELECT stamp FROM scans JOIN pages USING (page) WHERE key = ?"
        return next((stamp for (stamp,) in self._connection.execute(query, (key,))), None)

    def pages_of(self, image: str) -> dict[bytes, int | None]:
        """Return the key and the `frame` of each page that comes from one file."""
        return dict(self._connection.execute("SELECT key, frame FROM pages WHERE image = ?", (_encoded(image),)))

    def remove(self, keys: Iterable[bytes]) -> None:
        with self._connection:
            for key in keys:
                self._delete(key)

    def put(self, key: bytes, page: StoredPage, entries: bytes, lines: Sequence[StoredLine], stamp: str | None) -> None:
        """Add a page, in place of the one that has the same `key`. `stamp` tells its image from another of its name."""
        with self._connection as run:
            self._delete(key)
            row = key, *map(_encoded, astuple(page))
            number = run.execute("INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
            run.execute("INSERT INTO frames VALUES (?, ?, ?)", (number, page.is_corrected, entries))
            if stamp:
                run.execute("INSERT INTO scans VALUES (?, ?)", (number, stamp))
            run.executemany(
                "INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (number, line.first, _encoded(line.name), line.text, line.origin, line.words.tobytes())
                    for line in lines
                ),
            )

    def frames(self) -> Iterator[list[tuple[int, bool, bytes]]]:
        """Yield each page's number, whether it is corrected, and its entries, some pages at a time."""
        batch, size = [], 0
        for row in self._connection.execute("SELECT page, is_corrected, CAST(entries AS BLOB) FROM frames"):
            batch.append(row)
            if (size := size + len(row[2])) > _BYTES_A_BATCH:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def page(self, number: int) -> StoredPage:
        return StoredPage(*map(_decoded, self._one(f"{_PAGE} WHERE page = ?", number)))

    def lines(self, page: int, start: int, end: int) -> list[StoredLine]:
        """Return the lines that hold the entries from `start` to `end` of a page."""
        query = (
            "SELECT first, name, text, origin, words FROM lines WHERE page = :page AND first <= :end AND first >= "
            "(SELECT coalesce(max(first), 0) FROM lines WHERE page = :page AND first <= :start) ORDER BY first"
        )
        rows = self._connection.execute(query, {"page": page, "start": start, "end": end})
        try:
            return [StoredLine(row[0], _decoded(row[1]), row[2], row[3], np.frombuffer(row[4], WORD)) for row in rows]
        except (ValueError, TypeError) as error:
            raise sqlite3.DatabaseError(error) from error

    def _delete(self, key: bytes) -> None:
        for table in ("lines", "frames", "scans", "pages"):
            self._connection.execute(f"DELETE FROM {table} WHERE page = (SELECT page FROM pages WHERE key = ?)", (key,))

    def _one(self, query: str, value: object) -> tuple[object, ...]:
        if (row := self._connection.execute(query, (value,)).fetchone()) is None:
            raise sqlite3.DatabaseError("a page is missing")
        return tuple(row)


def _encoded(value: Any) -> Any:
    """A file's name need not be UTF-8, which SQLite's text must be."""
    return value.encode(errors="surrogateescape") if isinstance(value, str) else value


def _decoded(value: Any) -> Any:
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value

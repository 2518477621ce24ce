"""Prepared lines in the user's cache, so that a large corpus is prepared once and not at every start."""

import sqlite3
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import PIL

from htr.core import documents, images, polarity, preparation
from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import cache_folder, checksum
from htr.core.lines import Line
from htr.core.pages import PageLine, cutting
from htr.train.text.store import Bytes

FORMAT_VERSION = 1
MIN_LINES = 2000  # fewer are prepared in seconds, and need leave no copies behind
MAX_BYTES = 6 * 2**30  # about 250,000 lines. The oldest go first

Prepared = tuple[Bytes, bytes]  # and the digest of the image before its preparation
_HEADER = struct.Struct("<3I12s")


class KeptLines:
    """Knows a line by its file's place and state, and so in any list. If the cache fails, it holds nothing."""

    def __init__(self, steps: preparation.Preparation) -> None:
        # Any change to the code that makes the pixels makes new keys.
        code = [checksum(Path(str(part.__file__))) for part in (documents, images, cutting, polarity, preparation)]
        self._method = steps, code, PIL.__version__
        self._database: sqlite3.Connection | None = None
        with self._guarded():
            self._database = sqlite3.connect(cache_folder("lines") / f"prepared-{FORMAT_VERSION}.db", timeout=60)
            self._execute("PRAGMA synchronous = OFF")
            self._execute("CREATE TABLE IF NOT EXISTS lines (key TEXT UNIQUE, crc INTEGER, content BLOB)")

    def key(self, line: Line) -> str | None:
        if line.file is None or line.ready or line.problem:
            return None
        try:
            status = line.file.stat()
        except OSError:
            return None
        state = line.file.name, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        part = line.outline if isinstance(line, PageLine) else line.id.rpartition(line.file.name)[2]
        return checksum(ascii((self._method, state, line.frame, part)).encode())

    def __contains__(self, key: str | None) -> bool:
        return bool(self._execute("SELECT 1 FROM lines WHERE key = ?", key))

    def get(self, key: str | None) -> Prepared | None:
        for crc, content in self._execute("SELECT crc, content FROM lines WHERE key = ?", key):
            if isinstance(content, bytes) and zlib.crc32(content) == crc:
                *shape, digest = _HEADER.unpack_from(content)
                return np.frombuffer(content, np.uint8, offset=_HEADER.size).reshape(shape), digest
        return None

    def put(self, key: str, pixels: Bytes, digest: bytes) -> None:
        content = _HEADER.pack(*pixels.shape, digest) + pixels.tobytes()
        self._execute("INSERT OR REPLACE INTO lines VALUES (?, ?, ?)", key, zlib.crc32(content), content)

    def close(self) -> None:
        while self._execute(
            "SELECT 1 FROM pragma_page_count, pragma_freelist_count, pragma_page_size "
            "WHERE (page_count - freelist_count) * page_size > ? AND EXISTS (SELECT 1 FROM lines)",
            MAX_BYTES,
        ):
            self._execute("DELETE FROM lines WHERE rowid IN (SELECT rowid FROM lines ORDER BY rowid LIMIT 1000)")
        if self._database:
            self._database.close()

    def _execute(self, statement: str, *values: object) -> list[tuple[object, ...]]:
        with self._guarded():
            if self._database:
                with self._database:  # committed at once, so that another run is never kept waiting
                    return self._database.execute(statement, values).fetchall()
        return []

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, HtrError) as error:
            self._database = None
            log.warning("Prepared lines are not kept (%s). Empty the cache's folder `lines`, or set HTR_CACHE.", error)

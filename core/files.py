"""Reading text as people save it, and writing files so that a crash never leaves half of one."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from htr.core.errors import HtrError

_GZIP_MAGIC = b"\x1f\x8b"


def text_lines(path: Path) -> Iterator[str]:
    """Yield the lines of a UTF-8 or UTF-16 file, gzipped or not, without its BOM or line ends."""
    try:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
            is_utf16 = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            encoding = "utf-16" if is_utf16 else "utf-8-sig"
            with io.TextIOWrapper(stream, encoding=encoding, errors="surrogateescape") as text:
                for number, line in enumerate(text, start=1):
                    if not _is_text(line):
                        raise HtrError(f"{path}, line {number}: this is not UTF-8 text. Save the file as UTF-8.")
                    yield line.removesuffix("\n")
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise HtrError(f"{path}: the file is damaged or cut short ({error}). Copy or make it again.") from error
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def _is_text(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return "\0" not in line


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to, which replaces `path` only if the block succeeds."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (these two never raise)
        raise HtrError(f"{path}: cannot be written, as it is a folder or a device. Name a file.")
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        with temporary.open("r+b") as written:
            os.fsync(written.fileno())
        temporary.replace(path)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise HtrError(f"{path}: cannot be written ({cause}). Free some space or choose another place.") from error
    finally:
        if temporary.is_file():
            temporary.unlink()


@contextmanager
def atomic_hdf5(path: Path) -> Iterator[Any]:
    """Yield a new HDF5 file, which replaces `path` only if the block succeeds."""
    import h5py

    # With its own file driver or a chunk cache, HDF5 crashes the process when the disk is full.
    with (
        atomic_path(path) as temporary,
        temporary.open("w+b") as stream,
        h5py.File(stream, "w", rdcc_nbytes=0) as file,
    ):
        yield file

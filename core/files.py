"""Reading text as people save it, and writing files so that a crash never leaves half of one."""

import gzip
import hashlib
import io
import os
import re
import stat
import sys
import time
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

import webencodings

from htr.core.errors import HtrError

_GZIP_MAGIC = b"\x1f\x8b"
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_LONGEST_NAME = 200  # bytes; leaves room for a suffix within the usual 255
_ENTRIES_TO_INSPECT = 100
_PAUSES_FOR_READERS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)  # seconds


def text_lines(path: Path, *, strict: bool = True) -> Iterator[str]:
    """Yield the lines of a UTF-8 or UTF-16 file, gzipped or not, without its BOM or line ends.

    Unless `strict`, a line in another encoding is yielded too, for the caller to pass to `check_text`.
    """
    with reading(path) as stream:
        _, encoding = webencodings.iter_decode([stream.peek(3)], "utf-8")  # unless a mark names another
        for number, row in enumerate(io.TextIOWrapper(stream, encoding.name, "surrogateescape"), start=1):
            line = row.removeprefix("\ufeff").removesuffix("\n")  # files that were joined have a mark each
            yield check_text(line, path, number) if strict else line


@contextmanager
def reading(path: Path) -> Iterator[io.BufferedReader | gzip.GzipFile]:
    """Open a file, gzipped or not, and turn a failure to read it into one message."""
    try:
        with path.open("rb") as raw:
            yield gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP_MAGIC) else raw
    except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeError) as error:
        raise HtrError(f"{path}: the file is damaged or cut short ({error}). Copy or make it again.") from error
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def first_bytes(path: Path) -> bytes:
    """Return the start of a file that will be opened again."""
    if path.is_fifo() or path.is_char_device():
        raise HtrError(f"{path}: a pipe or device cannot be read twice. Save its content to a file.")
    with reading(path), path.open("rb") as file:
        return file.read(1024)


def check_text(line: str, path: Path, number: int) -> str:
    if _NOT_TEXT.search(line):
        raise HtrError(f"{path}, line {number}: this is not UTF-8 text. Save the file as UTF-8.")
    return line


@contextmanager
def atomic_path(path: Path, made_from: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield an empty temporary file to write to, which replaces `path` only if the block succeeds.

    Writers of one path take turns, so they share one temporary name, and each clears what a killed one left.
    """
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 (these two never raise)
        raise HtrError(f"{path}: cannot be written, as it is a folder or a device. Name a file.")
    temporary = hidden_beside(path, ".tmp")
    with writing(path), locked(hidden_beside(path, ".tmp.lock"), wait=True):
        try:
            temporary.unlink(missing_ok=True)
            temporary.touch(exist_ok=False, mode=0o600)
            yield temporary
            with temporary.open("r+b") as written:
                os.fsync(written.fileno())
            with suppress(OSError):  # some file systems have no modes
                temporary.chmod(output_mode(path, made_from))
            _replace(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)


def _replace(temporary: Path, path: Path) -> None:
    if sys.platform != "win32":
        temporary.replace(path)
        return
    # Windows refuses while anyone has either file open, as a virus scanner or another thread does for a moment.
    for pause in _PAUSES_FOR_READERS:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(pause)
    temporary.chmod(0o600)  # it cannot be deleted if it is read-only
    cause = PermissionError(None, "another program has it open, or it is read-only")
    raise HtrError(
        f"{path}: cannot be replaced, as {cause.strerror}. Close it there, or choose another name."
    ) from cause


@contextmanager
def atomic_hdf5(path: Path, made_from: Iterable[Path] = ()) -> Iterator[Any]:
    """Yield a new HDF5 file, which replaces `path` only if the block succeeds."""
    import h5py

    # With its own file driver or a chunk cache, HDF5 crashes the process when the disk is full.
    with (
        atomic_path(path, made_from) as temporary,
        temporary.open("w+b") as stream,
        h5py.File(stream, "w", rdcc_nbytes=0) as file,
    ):
        yield file


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into one message."""
    try:
        yield
    except BrokenPipeError:
        raise  # a file is no pipe, so this is about something that the block printed
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise HtrError(f"{path}: cannot be written ({cause}). Free some space or choose another place.") from error


def hidden_beside(path: Path, suffix: str) -> Path:
    name = os.fsencode(path.name)
    return path.with_name(f".{path.name if len(name) <= _LONGEST_NAME else checksum(name)}{suffix}")


@contextmanager
def locked(lock_file: Path, *, wait: bool) -> Iterator[None]:
    """Hold a lock that ends with the process. Unless `wait`, raise `TimeoutError` if another holds it."""
    from filelock import FileLock

    lock_file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(lock_file, timeout=-1 if wait else 0):
        try:
            yield
        finally:
            with suppress(OSError):  # on Windows it goes when the lock is released
                lock_file.unlink()


def output_mode(path: Path, made_from: Iterable[Path] = ()) -> int:
    """Return the mode that `path` has, or a new file's, closed to the group and to others if an input is."""
    mode = stat.S_IMODE(path.stat().st_mode if path.exists() else _new_file_mode(path.parent))
    for source in made_from:
        for source_mode in _modes(source):
            mode &= ~(0 if source_mode & stat.S_IRGRP else stat.S_IRWXG)
            mode &= ~(0 if source_mode & stat.S_IROTH else stat.S_IRWXO)
    return mode


def _modes(source: Path) -> Iterator[int]:
    """Yield the mode of a file, or of a folder and the first entries in it."""
    with suppress(OSError):  # its reader reports an input that is missing
        yield source.stat().st_mode
        with os.scandir(source) as entries:
            shown = (entry for entry in entries if not entry.name.startswith("."))
            yield from (entry.stat().st_mode for entry in islice(shown, _ENTRIES_TO_INSPECT))


def _new_file_mode(folder: Path) -> int:
    """Make a file to see what it gets: the umask cannot be read without changing it, and a folder may overrule it."""
    probe = folder / f".{uuid.uuid4().hex}.tmp"
    folder.mkdir(parents=True, exist_ok=True)
    probe.touch()
    try:
        return probe.stat().st_mode
    finally:
        probe.unlink()


def cache_folder(*parts: str) -> Path:
    """Return a folder in the user's cache that only they can read. Raise `OSError` if it cannot be made."""
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("HTR_CACHE") or user_cache_path("mdlstm-htr", appauthor=False))
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    for part in ("", *parts):
        folder /= part
        folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def checksum(content: bytes | memoryview | Path) -> str:
    """Return the SHA-256 of some bytes or of a file, in hex."""
    if not isinstance(content, Path):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_checksum(name: object, actual: object, stated: object | None) -> None:
    """Refuse a file that has changed since it was written. One that states no checksum passes."""
    if stated is not None and stated != actual:
        raise HtrError(f"{name}: the file is damaged (its checksum does not match). Copy or make it again.")


def check_version(name: object, found: int, newest: int) -> None:
    """Refuse a file in a format newer than this release's `newest`."""
    if found > newest:
        raise HtrError(f"{name}: it was written by a newer release (format {found}). Upgrade mdlstm-htr.")


def shareable(name: str | Path, folders: Iterable[Path] = ()) -> str:
    """Return a path or a line's id without the user's own folders, for a file that others may be given.

    An absolute path becomes relative to the working folder or the first of `folders` that holds it. Otherwise it
    keeps its last folder and its name.
    """
    path = Path(name)
    if not path.is_absolute():
        return str(name) if not PureWindowsPath(name).is_absolute() else "/".join(PureWindowsPath(name).parts[1:][-2:])
    for folder in (Path.cwd(), *map(Path.absolute, folders)):
        if folder in path.parents and folder not in Path.home().parents and folder != folder.parent:
            return path.relative_to(folder).as_posix()
    return "/".join(path.parts[1:][-2:])


def shareable_message(message: str, folders: Iterable[Path] = ()) -> str:
    """Return a message whose paths begin below the folders that `shareable` leaves out, or below the home folder."""
    for folder in (Path.cwd(), *map(Path.absolute, folders), Path.home()):
        if folder != folder.parent:
            message = re.sub(rf"(?<![\w.]){re.escape(f'{folder}{os.sep}')}", "", message)
    return message

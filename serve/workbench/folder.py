"""The folder on disk. Every path is checked here before it is opened, so that none leads outside."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from htr.core.errors import HtrError
from htr.core.files import atomic_path
from htr.core.pages.page import read_xml
from htr.serve.responses import CannotWriteError

_NOTES_VERSION = 1


class Folder:
    def __init__(self, path: Path) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
            os.scandir(path).close()
        except OSError as error:
            cause = "it is a file" if path.is_file() else error.strerror
            raise HtrError(f"{path}: cannot be used as a folder ({cause}). Name a folder of scans.") from error
        self.root = path.resolve()
        self.private()

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def shortened(self, message: str) -> str:
        return message.replace(f"{self.root}{os.sep}", "")

    def inside(self, path: Path) -> Path:
        """Return where `path` leads, unless that is outside, or to something that could not be read to its end."""
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.root):
            raise HtrError(f"{self.name_of(path)}: it links to a place outside the folder. Copy it in instead.")
        if os.path.exists(real) and not (real.is_file() or real.is_dir()):  # noqa: PTH110 (it never raises)
            raise HtrError(f"{self.name_of(path)}: it is a pipe or a device, not a file. Remove it.")
        return real

    def private(self, *parts: str) -> Path:
        """Return a place for what can be made again. Things there get deleted, so no link is followed."""
        path = self.root.joinpath(".htr", *parts)
        if self.inside(path) != path:
            raise HtrError(f"{self.name_of(path)}: nothing in .htr may be a link. Delete .htr; no correction is lost.")
        return path

    def read_xml(self, path: Path) -> bytes | None:
        real = self.inside(path)
        return read_xml(real) if os.path.lexists(real) else None

    @contextmanager
    def replacing(self, path: Path, made_from: Path | None = None) -> Iterator[Path]:
        """Yield a temporary file that becomes `path` if the block succeeds. A new file is as private as `made_from`."""
        real = self.inside(path)
        is_new = not os.path.lexists(real)
        try:
            if not (is_new or os.access(real, os.W_OK)):  # renaming would get round that
                raise self._cannot_write(path, "it is read-only")
            with atomic_path(real, [made_from] if made_from and is_new else []) as temporary:
                yield temporary
        except HtrError as error:
            if isinstance(cause := error.__cause__, OSError):
                raise self._cannot_write(path, cause.strerror or str(cause)) from error
            raise

    def _cannot_write(self, path: Path, cause: str) -> CannotWriteError:
        return CannotWriteError(
            f"{self.name_of(path)} cannot be saved ({cause}). Check that the folder and the file may be written to, "
            "and that the disk has room."
        )

    def note(self, *parts: str) -> dict[str, Any]:
        """Return what was noted in `.htr`. One that is lost, damaged or of another release says nothing."""
        with suppress(HtrError, OSError, ValueError):
            note = json.loads(self.private(*parts).read_bytes())
            if isinstance(note, dict) and note.pop("version", None) == _NOTES_VERSION:
                return note
        return {}

    def save_note(self, note: dict[str, Any], *parts: str) -> None:
        with self.replacing(self.private(*parts), self.root) as temporary:
            temporary.write_text(json.dumps({"version": _NOTES_VERSION} | note))


def stamp_of(path: Path | str) -> tuple[int, ...]:
    """Return what changes when the file does."""
    try:
        status = os.stat(path)  # noqa: PTH116 (thousands are looked at every few seconds)
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino

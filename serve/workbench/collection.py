"""The pages of the folder, and how far each has come. The files are the truth: this only remembers what they said."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.pages import Page
from htr.core.pages.editing import WrittenLine, edited, written_lines
from htr.serve.responses import CannotWriteError, ConflictError, NotFoundError
from htr.serve.workbench.folder import Folder, stamp_of
from htr.serve.workbench.lines import Figures
from htr.serve.workbench.listing import Lister
from htr.serve.workbench.scans import Scan

_PAGES_KEPT_PARSED = 8

Stamp = tuple[tuple[int, ...], ...]  # of an image, its XML file and its transcript


class Note(BaseModel):
    """What the background has done with a page. It is kept in `.htr`."""

    model: str = ""  # that last read its unchecked lines
    digest: str | None = None  # of its XML file when its lines were last read
    index: str | None = None  # the edition of the index that has that file's text
    made: str | None = None  # the digest of its first reading
    image_bytes: int = 0  # of its scan then; unlike the time, that is the same in a copy of the folder
    transcript: str | None = None  # the digest of the one that was beside it then
    notices: list[str] = []  # from finding its lines
    problems: list[str] = []  # from reading them


@dataclass(eq=False)
class Entry:
    scan: Scan
    stamp: Stamp | None = None  # of its files when they were last looked at, on which the next four fields rest
    digest: str | None = None  # of its XML file, if it has one
    transcript: str | None = None  # the digest of that, likewise
    figures: Figures | None = None
    problem: str | None = None
    edited_at: float | None = None
    is_reading: bool = False
    note: Note = field(default_factory=Note)
    unsaved: bytes | None = None  # a first reading that could not be written
    cursor: int = 0

    @property
    def image_bytes(self) -> int:
        return self.stamp[0][0] if self.stamp and self.stamp[0] else 0

    @property
    def is_untouched(self) -> bool:
        """Its file is a first reading of ours, which nobody has changed."""
        return self.digest is not None and self.digest == self.note.made

    @property
    def has_new_source(self) -> bool:
        """Its first reading is of another scan, or lacks the transcript that is there now."""
        has_new_transcript = self.transcript not in (None, self.note.transcript)
        return self.is_untouched and (self.note.image_bytes != self.image_bytes or has_new_transcript)

    @property
    def has_unread_lines(self) -> bool:
        return self.figures is None or (bool(self.figures.unread) and self.note.digest != self.digest)

    def summary(self) -> dict[str, Any]:
        has_text = self.figures is not None and self.figures.unread < self.figures.lines
        state = "ready" if has_text or not self.has_unread_lines else "reading" if self.is_reading else "waiting"
        return {
            "id": self.scan.id,
            "name": self.scan.name,
            "state": "failed" if self.problem else state,
            "problem": self.problem,
            **{name: getattr(self.figures, name, None) for name in ("lines", "checked", "words", "errors")},
            "revision": checksum(ascii((self.digest, self.stamp)).encode())[:12],
        }


class Collection:
    def __init__(self, folder: Folder) -> None:
        self.folder, self._lister = folder, Lister(folder)
        self.problem: str | None = None  # why readings cannot be saved
        self._entries: dict[str, Entry] = {}
        self.writing = threading.RLock()  # held from reading a page's file until it is replaced
        self._listing, self._announcing = threading.Lock(), threading.RLock()
        # A browser's cursor from before a restart is then older than every page.
        self._cursor = self._order_cursor = time.time_ns() // 1000
        self._parsed = lru_cache(_PAGES_KEPT_PARSED)(self._parse)
        self.rescan()

    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    def entry(self, page_id: str) -> Entry:
        if entry := self._entries.get(page_id):
            return entry
        raise NotFoundError("There is no such page. Its file may have been moved or removed.")

    def changes(self, since: int) -> dict[str, Any]:
        with self._announcing:
            since = since if since <= self._cursor else 0
            return {
                "folder": self.folder.root.name or str(self.folder.root),
                "cursor": self._cursor,
                "problem": self.problem,
                "order": list(self._entries) if self._order_cursor > since else None,
                "pages": [entry.summary() for entry in self._entries.values() if entry.cursor > since],
            }

    def announce(self, entry: Entry) -> None:
        with self._announcing:
            entry.cursor = self._cursor = self._cursor + 1

    def rescan(self) -> None:
        """Take up the files that have come or gone."""
        with self._listing:
            scans, entries = self._in_chosen_order(list(map(self._with_corrected_file, self._lister.scans()))), {}
            with self._announcing:
                for scan in scans:
                    entry = entries[scan.id] = self._entries.get(scan.id) or Entry(scan)
                    if entry.scan != scan or not entry.cursor:
                        entry.scan, entry.stamp, entry.problem = scan, None, scan.problem
                        self.announce(entry)
                if list(entries) != list(self._entries):
                    self._order_cursor = self._cursor = self._cursor + 1
                self._entries = entries

    def reorder(self, page_ids: Sequence[str]) -> None:
        self.folder.save_note({"pages": [name for name in page_ids if name in self._entries]}, "order.json")
        self.rescan()

    def stay_with_file(self, entry: Entry) -> None:
        """Note the file that a page's corrections are in, so that no other file of that page takes its place."""
        note = {"file": self.folder.name_of(entry.scan.xml)}
        if self.folder.note("corrected", f"{entry.scan.id}.json") != note:
            with suppress(HtrError):  # the correction itself is on disk
                self.folder.save_note(note, "corrected", f"{entry.scan.id}.json")

    def _with_corrected_file(self, scan: Scan) -> Scan:
        if not scan.spare:
            return scan
        corrected = self.folder.note("corrected", f"{scan.id}.json").get("file")
        xml, *spare = sorted((scan.xml, *scan.spare), key=lambda file: self.folder.name_of(file) != corrected)
        return replace(scan, xml=xml, spare=tuple(spare))

    def _in_chosen_order(self, scans: list[Scan]) -> list[Scan]:
        """A page that has come since follows the one that is before it by name."""
        ranks, rank = {str(name): rank for rank, name in enumerate(self.folder.note("order.json").get("pages", ()))}, -1
        places = {scan.id: (rank := ranks.get(scan.id, rank)) for scan in scans}
        return sorted(scans, key=lambda scan: places[scan.id])

    def survey(self, entry: Entry) -> None:
        """Bring the entry up to date, if its files have changed."""
        if entry.stamp != _stamp(entry.scan):
            with suppress(HtrError):
                self.open(entry)

    def open(self, entry: Entry) -> tuple[Page, list[WrittenLine]]:
        """Return the page as it is on disk now. One with no file yet has no format and no lines."""
        with self.writing:
            stamp, content, lines, problem = _stamp(entry.scan), None, None, None
            try:
                if entry.scan.problem:
                    raise HtrError(entry.scan.problem)
                content = self.folder.read_xml(entry.scan.xml)
                content = entry.unsaved if content is None else content
                page, parsed = self._parsed(entry.scan, content, stamp[0])
                lines = list(parsed)
                return page, lines
            except HtrError as error:
                problem = self.folder.shortened(str(error))
                raise HtrError(problem) from error
            finally:
                digest = None if content is None else checksum(content)
                if (stamp, digest) != (entry.stamp, entry.digest):
                    if entry.note == Note():
                        with suppress(ValueError):
                            entry.note = Note(**self.folder.note("pages", f"{entry.scan.id}.json"))
                    entry.figures = Figures.of(lines) if content and lines is not None else None
                    entry.transcript = self._transcript_digest(entry.scan)
                    entry.problem, entry.digest, entry.stamp = problem, digest, stamp
                    self.announce(entry)

    def _transcript_digest(self, scan: Scan) -> str | None:
        with suppress(HtrError, OSError):  # the first reading names the cause
            if scan.transcript:
                return _digest(self.folder.inside(scan.transcript), stamp_of(scan.transcript))
        return None

    def _parse(self, scan: Scan, content: bytes | None, image_stamp: object) -> tuple[Page, tuple[WrittenLine, ...]]:
        """`image_stamp` is for the cache, without which a save would parse its file five times."""
        page = scan.page(self.folder, content)
        return page, tuple(written_lines(page))

    def change(self, entry: Entry, edit: Callable[[Page, list[WrittenLine]], Sequence[WrittenLine]]) -> bytes:
        """Store the lines that `edit` makes of those that are on disk now. Return the file."""
        with self.writing:
            page, old = self.open(entry)
            if (new := list(edit(page, old))) == old:
                return page.content
            self.write(entry, content := edited(page, new), instead_of=page.content or None)
            return content

    def write(self, entry: Entry, content: bytes, instead_of: bytes | None) -> None:
        """Replace the page's file, unless someone else has since it was read."""
        scan = entry.scan
        with self.writing:
            self._parsed(scan, content, stamp_of(scan.image))  # nothing is written that could not be opened again
            with self.folder.replacing(scan.xml, scan.image) as temporary:
                temporary.write_bytes(content)
                with temporary.open("r+b") as written:  # now, so that little time passes between checking and renaming
                    os.fsync(written.fileno())
                if self.folder.read_xml(scan.xml) != (None if instead_of == entry.unsaved else instead_of):
                    raise ConflictError(f"{scan.name} has just been changed by another program. Look at it again.")
            entry.unsaved = None
            self.survey(entry)

    def keep_note(self, entry: Entry, note: Note) -> None:
        entry.note = note
        if not entry.unsaved:
            with suppress(HtrError):  # the page would only be read again
                self.folder.save_note(note.model_dump(), "pages", f"{entry.scan.id}.json")

    def give_way(self, entry: Entry) -> None:
        """Remove an untouched reading of ours if the page has been given a file of its own since."""
        with self.writing, suppress(HtrError, OSError):
            self.survey(entry)
            if entry.scan.spare and entry.is_untouched:
                self.folder.inside(entry.scan.xml).unlink()
                self.keep_note(entry, Note())
                self.rescan()

    def write_first(self, entry: Entry, content: bytes, instead_of: bytes | None) -> None:
        """Store a first reading. If the folder does not take it, it can still be looked at."""
        with self.writing:
            try:
                self.write(entry, content, instead_of)
                self.problem = None
            except CannotWriteError as error:
                self.problem, entry.unsaved = str(error), content
                self.open(entry)

    def retry_writing(self) -> None:
        """Store the readings that the folder did not take, as far as it now does."""
        for entry in self.entries():
            if content := entry.unsaved:
                try:
                    self.write_first(entry, content, content)
                except HtrError:  # it has a file by now, or no image any more
                    entry.unsaved = None
                if entry.unsaved:
                    return
        self.problem = None


@lru_cache(_PAGES_KEPT_PARSED)
def _digest(file: Path, stamp: object) -> str:
    """`stamp` is for the cache, without which each page of a PDF would read the whole transcript."""
    return checksum(file)


def _stamp(scan: Scan) -> Stamp:
    return tuple(stamp_of(path) for path in (scan.image, scan.xml, scan.transcript) if path)

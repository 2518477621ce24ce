"""Keeps the collection read and indexed, beginning with the page on screen."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from starlette.requests import ClientDisconnect

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.pages import Page
from htr.core.pages.editing import WrittenLine
from htr.decode.page_reading import PageReading
from htr.serve.responses import CannotWriteError, ConflictError
from htr.serve.workbench import reading
from htr.serve.workbench.collection import Collection, Entry
from htr.serve.workbench.folder import stamp_of
from htr.serve.workbench.learning import Learner
from htr.serve.workbench.lines import is_models
from htr.serve.workbench.search import Search
from htr.serve.workers import Job, Workers

_LOOK_SECONDS = 2  # between looks at the folder, or more if a look takes long
_LOOKING_SHARE = 0.02  # of the time
_SETTLING_SECONDS = 10  # after a correction, before the page is indexed again
_BEHIND_REQUESTS = 60  # seconds

# The note of a page says with which `model` it was last read, and the `digest` of its file then, which is what the
# index has. `made` and `image` tell a first reading that nobody has touched, and whether its scan was replaced since.


class Background:
    def __init__(self, collection: Collection, workers: Workers, search: Search, learner: Learner) -> None:
        self._collection, self._workers, self._search, self._learner = collection, workers, search, learner
        self._on_screen: Entry | None = None
        self._ending = threading.Event()
        loops = [self._watch, *[self._work] * max(1, workers.threads // 2)]
        self._threads = [threading.Thread(target=loop, name="htr-background") for loop in loops]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._ending.set()
        self._wake()
        for thread in self._threads:
            thread.join()

    def show(self, entry: Entry) -> None:
        """Read this page next, and then those after it. One that has failed gets another try."""
        if entry is not self._on_screen and entry.problem:
            entry.stamp = None
        self._on_screen = entry
        self._wake()

    def hurry_index(self) -> int:
        """Index corrected pages without waiting for more corrections. Return how many pages the index lacks."""
        behind = [entry for entry in self._collection.entries() if not (entry.problem or self._is_indexed(entry))]
        for entry in behind:
            entry.edited_at = 0
        self._wake()
        return len(behind)

    def _wake(self) -> None:
        with self._collection.changed:
            self._collection.changed.notify_all()

    def _watch(self) -> None:
        collection, spent = self._collection, 0.0
        while not self._ending.is_set():
            for entry in collection.entries():
                if self._ending.is_set():
                    return
                collection.survey(entry)
            self._retry_writing()
            self._search.notice_loss()
            if self._ending.wait(max(_LOOK_SECONDS, spent / _LOOKING_SHARE)):
                return
            start = time.thread_time()
            collection.rescan()
            spent = time.thread_time() - start

    def _retry_writing(self) -> None:
        for entry in self._collection.entries():
            if entry.unsaved:
                try:
                    self._collection.write_first(entry, entry.unsaved, entry.unsaved)
                except HtrError:  # it has a file by now, or no image any more
                    entry.unsaved = None
                return
        self._collection.problem = None

    def _work(self) -> None:
        while not self._ending.is_set():
            with self._collection.changed:
                if not (entry := self._next()):
                    self._collection.changed.wait(_LOOK_SECONDS)
                    continue
                entry.is_reading = True
                self._collection.announce(entry)
            try:
                self._attend(entry)
            except (ClientDisconnect, ConflictError):
                pass  # the server is ending, or the page's new file gets its own turn
            except Exception as error:
                if not isinstance(error, HtrError | MemoryError):
                    log.exception("%s could not be read.", entry.scan.name)
                self._fail(entry, error)
            finally:
                entry.is_reading = False
                self._collection.announce(entry)

    def _fail(self, entry: Entry, error: Exception) -> None:
        problem = str(error) if isinstance(error, HtrError) else f"{entry.scan.name}: reading it failed ({error!r})."
        if isinstance(error, CannotWriteError):  # its text is still worth showing
            entry.note = {"model": self._learner.model, "digest": entry.digest, "index": self._search.edition}
            entry.note["problems"] = [problem]
        else:
            entry.problem = self._collection.folder.shortened(problem)

    def _next(self) -> Entry | None:
        entries, shown = self._collection.entries(), self._on_screen
        if shown in entries:
            entries = entries[entries.index(shown) :] + entries[: entries.index(shown)]
        if self._collection.problem or self._learner.is_running:  # no use, or the cores are better spent
            entries = [entry for entry in entries[:1] if entry is shown]
        free = [entry for entry in entries if not (entry.is_reading or entry.problem or entry.stamp is None)]
        settled = time.monotonic() - _SETTLING_SECONDS
        wishes: list[Callable[[Entry], bool]] = [
            lambda entry: entry is shown and self._lacks_text(entry),
            lambda entry: entry.digest is not None and not entry.edited_at and self._is_corrected_since(entry),
            self._lacks_text,
            lambda entry: not self._is_indexed(entry) and (not entry.edited_at or entry.edited_at < settled),
        ]
        return next((entry for wish in wishes for entry in free if wish(entry)), None)

    def _lacks_text(self, entry: Entry) -> bool:
        if entry.figures is None or self._has_new_scan(entry):
            return True
        has_unread = bool(entry.figures.unread) and entry.note.get("digest") != entry.digest
        return has_unread or entry.note.get("model", "") != self._learner.model

    def _is_corrected_since(self, entry: Entry) -> bool:
        return entry.note.get("digest", entry.digest) != entry.digest

    def _is_indexed(self, entry: Entry) -> bool:
        is_current = entry.digest is not None and entry.note.get("digest") == entry.digest
        made_with = entry.note.get("index"), entry.note.get("model")
        return is_current and made_with == (self._search.edition, self._learner.model)

    def _has_new_scan(self, entry: Entry) -> bool:
        return entry.note.get("made") == entry.digest and entry.note.get("image") != _bytes_of(entry)

    def _attend(self, entry: Entry) -> None:
        collection, scan = self._collection, entry.scan
        model, recognizer = self._learner.current()
        job = Job(self._workers, recognizer, self._ending, lambda: _BEHIND_REQUESTS * (entry is not self._on_screen))
        page, _ = collection.open(entry)
        is_new = page.format is None or self._has_new_scan(entry)
        note = entry.note | {"model": model, "image": _bytes_of(entry)}
        with reading.pixels(job, collection.folder, scan, page, is_page=True) as image:
            if is_new:
                content, record = reading.first_reading(job, collection.folder, scan, image)
                collection.write_first(entry, content, page.content or None)
                note |= {"notices": list(record.notices), "made": entry.digest, "digest": None}
            else:
                readings, record = reading.read_lines(job, page, image)
                content = self._fill_in(entry, page, readings, is_again=entry.note.get("model", "") != model)
                note |= {"problems": record.problems}
            if record.page and record.origin == "model":
                note |= self._index(job, entry, record, content)
        entry.note = note
        with suppress(HtrError):  # it would only be read again
            if not entry.unsaved:
                collection.folder.save_note(note, "pages", f"{scan.id}.json")

    def _fill_in(self, entry: Entry, read: Page, readings: dict[str, WrittenLine], is_again: bool) -> bytes | None:
        """Give the readings to the lines that still want them. Return the file, unless someone changed it meanwhile."""
        is_unchanged = False

        def fill(page: Page, lines: list[WrittenLine]) -> list[WrittenLine]:
            nonlocal is_unchanged
            is_unchanged = page.content == read.content
            wanted = [line for line in lines if (is_models(line) if is_again else line.origin is None)]
            new = {line.id: readings[line.id] for line in wanted if line.id in readings}
            return [new[line.id] if line.id in new and new[line.id].outline == line.outline else line for line in lines]

        content = self._collection.change(entry, fill)
        return content if is_unchanged else None

    def _index(self, job: Job, entry: Entry, record: PageReading, content: bytes | None) -> dict[str, str]:
        if content is None:
            return {}
        page = entry.scan.page(self._collection.folder, content)
        job.compute(lambda: self._search.add(replace(record, item=page, page=page), job.recognizer))
        return {"digest": checksum(content), "index": self._search.edition}


def _bytes_of(entry: Entry) -> int:
    """Unlike its time, a file's size is the same in a copy of the folder."""
    return next(iter(stamp_of(entry.scan.image)), 0)

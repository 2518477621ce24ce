"""Keeps the collection read and indexed, beginning with the page on screen."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from starlette.requests import ClientDisconnect

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.pages import Page
from htr.core.pages.editing import WrittenLine
from htr.serve.mismatch import mismatch
from htr.serve.responses import CannotWriteError, ConflictError
from htr.serve.workbench import reading
from htr.serve.workbench.collection import Collection, Entry
from htr.serve.workbench.learning import Learner
from htr.serve.workbench.lines import is_models
from htr.serve.workbench.search import Search
from htr.serve.workers import Job, Workers

_LOOK_SECONDS = 2.0  # between looks at the folder, or more if a look takes long
_LOOKING_SHARE = 0.02  # of the time
_SETTLING_SECONDS = 10  # after a correction, before the page is indexed again
_BEHIND_REQUESTS = 60  # seconds


class Background:
    def __init__(self, collection: Collection, workers: Workers, search: Search, learner: Learner) -> None:
        self._collection, self._workers, self._search, self._learner = collection, workers, search, learner
        self._on_screen: Entry | None = None
        self._is_index_wanted = True  # it is left alone after a failure, until someone searches
        self._ending, self._choosing = threading.Event(), threading.Condition()
        loops = [self._watch, *[self._work] * max(1, workers.threads // 2)]
        self._threads = [threading.Thread(target=loop, name="htr-background") for loop in loops]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._ending.set()
        self._wake()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def show(self, entry: Entry) -> None:
        """Read this page next, and then those after it. One that has failed gets another try."""
        if entry is not self._on_screen and entry.problem:
            entry.stamp = None
        self._on_screen = entry
        self._collection.survey(entry)
        self._wake()

    def hurry_index(self) -> int:
        """Index corrected pages without waiting for more corrections. Return how many pages the index lacks."""
        self._search.notice_loss()
        behind = [entry for entry in self._collection.entries() if not (entry.problem or self._is_indexed(entry))]
        for entry in behind:
            entry.edited_at = None
        self._is_index_wanted = True
        self._wake()
        return len(behind)

    def _wake(self) -> None:
        with self._choosing:
            self._choosing.notify_all()

    def _watch(self) -> None:
        collection, spent = self._collection, 0.0
        while True:
            self._search.notice_loss()
            for entry in collection.entries():
                if not self._ending.is_set():
                    with self._failing_alone(entry):
                        collection.survey(entry)
                        if entry.scan.spare:
                            collection.give_way(entry)
            self._wake()
            if self._ending.wait(max(_LOOK_SECONDS, spent / _LOOKING_SHARE)):
                return
            start = time.thread_time()
            try:
                collection.retry_writing()
                collection.rescan()
            except Exception:  # the next look may succeed
                log.exception("The folder could not be looked through.")
            spent = time.thread_time() - start

    def _work(self) -> None:
        while True:
            with self._choosing:
                if self._ending.is_set():
                    return
                if not (entry := self._next()):
                    self._choosing.wait(_LOOK_SECONDS)
                    continue
                entry.is_reading = True
            self._collection.announce(entry)
            with self._failing_alone(entry):
                self._attend(entry)
            entry.is_reading = False
            self._collection.announce(entry)

    @contextmanager
    def _failing_alone(self, entry: Entry) -> Iterator[None]:
        """One page must not end the reading of all others."""
        try:
            yield
        except (ClientDisconnect, ConflictError):
            pass  # the server is ending, or the page's new file gets its own turn
        except HtrError as error:
            entry.problem = self._collection.folder.shortened(str(error))
        except Exception as error:
            log.exception("%s could not be read.", entry.scan.name)
            entry.problem = f"{entry.scan.name}: reading it failed ({error!r})."
            self._collection.announce(entry)

    def _next(self) -> Entry | None:
        entries, shown = self._collection.entries(), self._on_screen
        if shown and shown in entries:
            entries = entries[entries.index(shown) :] + entries[: entries.index(shown)]
        if self._collection.problem or self._learner.is_running:  # it is of no use, or the cores are better spent
            entries = [entry for entry in entries[:1] if entry is shown]
        free = [entry for entry in entries if entry.stamp and not (entry.is_reading or entry.problem)]
        wishes: list[Callable[[Entry], bool]] = [
            lambda entry: entry is shown and self._lacks_text(entry),
            lambda entry: entry.note.digest not in (None, entry.digest) and self._may_index(entry),
            self._lacks_text,
            lambda entry: not self._is_indexed(entry) and self._may_index(entry),
        ]
        return next((entry for wish in wishes for entry in free if wish(entry)), None)

    def _lacks_text(self, entry: Entry) -> bool:
        return entry.has_unread_lines or entry.has_new_source or self._reader_of(entry) != self._learner.model

    def _reader_of(self, entry: Entry) -> str:
        """Readings that came with the folder may be better than ours, so they stay until something is learnt."""
        return entry.note.model or self._learner.first_model

    def _may_index(self, entry: Entry) -> bool:
        is_settled = entry.edited_at is None or entry.edited_at + _SETTLING_SECONDS < time.monotonic()
        return is_settled and self._is_index_wanted

    def _is_indexed(self, entry: Entry) -> bool:
        note, wanted = entry.note, (entry.digest, self._search.edition, self._learner.model)
        return entry.stamp is not None and (note.digest, note.index, note.model) == wanted

    def _attend(self, entry: Entry) -> None:
        """One reading serves both the page's file and the index."""
        collection, scan = self._collection, entry.scan
        model, recognizer = self._learner.current()
        job = Job(self._workers, recognizer, self._ending, lambda: _BEHIND_REQUESTS * (entry is not self._on_screen))
        page, _ = collection.open(entry)
        note = entry.note.model_copy(update={"model": model, "digest": None, "index": None})
        with reading.pixels(job, collection.folder, scan, page, is_page=True) as image:
            if page.format is None or entry.has_new_source:
                note.transcript = entry.transcript
                content, record = reading.first_reading(job, collection.folder, scan, image)
                note.made, note.image_bytes, note.notices = checksum(content), entry.image_bytes, list(record.notices)
                collection.write_first(entry, content, page.content or None)
            else:
                readings, record = reading.read_lines(job, page, image)
                note.problems = [*record.problems, *mismatch(record)]
                try:
                    content = self._fill_in(entry, page, readings, is_again=self._reader_of(entry) != model)
                except CannotWriteError as error:  # its text is still worth showing
                    content, note.problems = page.content, [*note.problems, str(error)]
        if content and record.page and record.origin == "model":  # or else its lines get a turn of their own
            stored = scan.page(collection.folder, content)
            note.digest = checksum(content)
            note.index = job.compute(lambda: self._search.add(replace(record, item=stored, page=stored), recognizer))
            self._is_index_wanted = note.index is not None
        collection.keep_note(entry, note)

    def _fill_in(self, entry: Entry, read: Page, readings: dict[str, WrittenLine], is_again: bool) -> bytes:
        """Give the readings to the lines that still want them. Return the file, or nothing if it changed meanwhile."""

        def filled(line: WrittenLine) -> WrittenLine:
            new = readings.get(line.id, line)
            is_wanted = is_models(line) if is_again else line.origin is None
            return new if is_wanted and new.outline == line.outline else line

        with self._collection.writing:
            is_unchanged = self._collection.open(entry)[0].content == read.content
            content = self._collection.change(entry, lambda _, lines: list(map(filled, lines)))
        return content if is_unchanged else b""

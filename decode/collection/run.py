"""One run over many items: each is read, or taken from the journal of a stopped run, and goes to the destination."""

import errno
import json
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.lines import Line
from htr.core.outputs import check_output
from htr.decode.collection.destinations import Destination, Folder
from htr.decode.collection.journal import Entry, Journal, Part, discard_if_unusable, open_journal
from htr.decode.opening import Item, LineGroup, item_files, item_id
from htr.decode.page_reading import PageReading

if TYPE_CHECKING:
    from htr.decode.report import Report
    from htr.decode.report.sketch import Sketch

Read = Callable[[Iterable[Item]], Iterable[PageReading]]

_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


@dataclass(frozen=True, slots=True)
class _Turn:
    """An item that waits for its place in the output."""

    file: Path | None
    entry: Entry | None = None  # if it is being read
    done: int | None = None  # its part's number in the journal, if not


class Run:
    def __init__(self, destination: Destination, journal: Journal | None, report: "Report | None") -> None:
        self.items = self.done = self.lines = self.problems = 0
        self._destination, self._journal, self._report = destination, journal, report
        self._last_problem = ""
        self._turns: deque[_Turn] = deque()

    def deliver(self, items: Iterable[Item], read: Read) -> Iterator[PageReading | None]:
        """Yield each item's record once it is in the output, or None if an earlier run read it."""
        for page in chain(read(self._unread(items)), [None]):
            while self._turns and (done := self._turns[0].done):
                assert self._journal
                self._add(self._turns.popleft(), self._journal.get(done))
                self.done += 1
                yield None
            if page:
                self._take(self._turns.popleft(), page)
                yield page
        with self._counting_failure() if isinstance(self._destination, Folder) else nullcontext():
            self._destination.end_file(None)

    def _unread(self, items: Iterable[Item]) -> Iterator[Item]:
        destination = self._destination
        for item in items:
            if destination.holds(item):
                continue
            file = destination.file_for(item)
            entry = _entry(item, file) if self._journal else None
            may_skip = destination.may_skip(file)
            if self._journal and entry and may_skip and (done := self._journal.find(entry)):
                self._turns.append(_Turn(file, done=done))
                continue
            self._turns.append(_Turn(file, entry))
            try:
                if file:
                    check_output(file, item_files(item), destination.force)
            except HtrError as error:  # not worth reading
                item = Line.broken(item_id(item), error)
            yield item

    def _take(self, turn: _Turn, page: PageReading) -> None:
        for notice in page.notices:
            log.warning("%s", notice)
        before, data, lines = self.problems, b"", 0
        for problem in page.problems:
            self._fail(problem)
        with self._counting_failure(known=page.problems):
            data, lines = self._destination.take(page, turn.file), len(page.readings)
            self.done += not page.is_unread
        part = Part(data, lines, _sketch_type().of(page).to_json() if self._report else None)
        if self._journal and turn.entry and (data.strip() or self.problems == before):
            self._journal.add(turn.entry, part, is_whole=self.problems == before)
        self._add(turn, part)

    def _add(self, turn: _Turn, part: Part) -> None:
        with self._counting_failure():
            self._destination.end_file(turn.file)
        self._destination.add(part.data, turn.file)
        if self._report and part.sketch:
            self._report.add(_sketch_type().from_json(part.sketch))
        self.items += 1
        self.lines += part.lines

    def _fail(self, problem: str) -> None:
        if problem != self._last_problem:  # such as a refused file, for each of its pages
            log.error("%s", problem)
        self.problems, self._last_problem = self.problems + 1, problem

    @contextmanager
    def _counting_failure(self, known: Iterable[str] = ()) -> Iterator[None]:
        """Go on after a page or file that cannot be made, but not once the disk fails."""
        try:
            yield
        except HtrError as error:
            if getattr(error.__cause__, "errno", None) in _DISK_FAULTS:
                raise
            if str(error) not in known:
                self._fail(str(error))


def _entry(item: Item, file: Path | None) -> Entry:
    key = json.dumps([item_id(item), item.text if isinstance(item, Line) else None, str(file)])
    if isinstance(item, LineGroup):
        return Entry(key, str([zlib.crc32(line.log_probs.tobytes()) for line in item.posteriors]))
    try:
        return Entry(key, str([(status.st_size, status.st_mtime_ns) for status in map(Path.stat, item_files(item))]))
    except (OSError, ValueError):
        return Entry(key, None)


@contextmanager
def open_run(
    destination: Destination, settings: str, report: "Report | None" = None, *, afresh: bool = False
) -> Iterator[Run]:
    """Yield a run, with the output to itself. `settings` stands for all but the inputs that decides the output."""
    with ExitStack() as stack:
        stack.enter_context(destination.claim())
        journal = None
        if journal_path := destination.journal_path:
            if discard_if_unusable(journal_path):
                destination.set_aside()
            journal = stack.enter_context(open_journal(journal_path, settings, destination.inputs))
        destination.begin(journal.parts() if journal else ())
        if journal and afresh:
            journal.distrust_parts()
        elif journal and journal.carries_on:
            log.info("Carrying on an earlier run. Inputs that have changed, or that failed, are read again.")
        run, complete = Run(destination, journal, report), False
        try:
            yield run
            complete = run.done > 0 or not run.problems
        finally:
            destination.close(complete)
        if journal:
            journal.is_complete = complete


def _sketch_type() -> "type[Sketch]":
    from htr.decode.report.sketch import Sketch  # a run with no report starts sooner without it

    return Sketch

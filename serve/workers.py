"""Computes on a fixed number of threads, in small steps, so that a page does not hold up everyone else."""

import asyncio
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TypeVar

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from htr.decode.opening import Item
from htr.decode.page_reading import PageReading
from htr.decode.parallel import in_order
from htr.decode.recognizer import ReadOptions, Recognizer
from htr.serve.limits import Limits
from htr.serve.turns import Lane

T = TypeVar("T")
R = TypeVar("R")

_QUICK_PIXELS = 30_000_000  # what is held beside the pages, for cut lines and for pictures to show
_QUICK_PLACES_A_THREAD = 3
_OTHER_REQUESTS = 64  # that may wait beside those of the queue


class Workers:
    def __init__(self, recognizer: Recognizer, limits: Limits) -> None:
        self.recognizer = recognizer  # the workbench replaces it when it has learnt
        self.limits, self.threads = limits, recognizer.threads
        self.computing = ThreadPoolExecutor(self.threads, thread_name_prefix="htr")
        # Finding a page's lines is one long step. With a page to a thread, a line never waits for more than one.
        self.pages = Lane(limits.pixels, self.threads)
        self.quick = Lane(_QUICK_PIXELS, self.threads * _QUICK_PLACES_A_THREAD)
        self._requests = ThreadPoolExecutor(limits.queue + _OTHER_REQUESTS)

    async def run(self, work: Callable[["Job"], R], receive: Receive) -> R:
        """Do the work of a request whose body has been read. It stops within a step once the client has gone."""
        job = Job(self, self.recognizer)
        watch = asyncio.ensure_future(_until_disconnected(receive))
        watch.add_done_callback(lambda _: job.gone.set())
        try:
            return await asyncio.wrap_future(self._requests.submit(work, job))
        finally:
            watch.cancel()

    def close(self) -> None:
        self._requests.shutdown()
        self.computing.shutdown()


@dataclass(frozen=True)
class Job:
    """The work for one request, or for one page in the background. Its own thread only waits and hands out steps."""

    workers: Workers
    recognizer: Recognizer
    gone: threading.Event = field(default_factory=threading.Event)
    delay: Callable[[], float] = float  # the seconds for which it lets others go first

    def check(self) -> None:
        if self.gone.is_set():
            raise ClientDisconnect

    def turn(self, pixels: int, *, is_page: bool) -> AbstractContextManager[None]:
        """Wait until there is room for so many pixels. `is_page` says that reading them takes a page's time."""
        lane = self.workers.pages if is_page or pixels > _QUICK_PIXELS else self.workers.quick
        return lane.turn(pixels, self.check, self.delay)

    def each(self, function: Callable[[T], R], tasks: Iterable[T], /) -> Iterator[R]:
        """Queue only a few tasks at a time, so that those of other jobs come in between."""

        def submit(task: T) -> Future[R]:
            self.check()
            return self.workers.computing.submit(function, task)

        return in_order(submit, tasks, lambda: self.workers.threads + 1)

    def compute(self, function: Callable[[], R]) -> R:
        return next(self.each(lambda _: function(), [None]))

    def read(self, items: Iterable[Item], options: ReadOptions) -> list[PageReading]:
        return list(self.recognizer.read_items(items, options, each=self.each))


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass

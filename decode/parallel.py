"""Work done side by side, with its results in order and its memory bounded."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

_TASKS_PER_THREAD = 8  # enough that one slow task leaves no thread idle


class Pending(Protocol[R_co]):
    def result(self) -> R_co: ...

    def done(self) -> bool: ...


def in_order(submit: Callable[[T], Pending[R]], tasks: Iterable[T], ahead: Callable[[], int]) -> Iterator[R]:
    """Yield the results of `tasks` in order, keeping at most `ahead()` of them submitted."""
    pending: deque[Pending[R]] = deque()
    for task in tasks:
        pending.append(submit(task))
        while pending and (len(pending) >= ahead() or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def thread_map(function: Callable[[T], R], tasks: Iterable[T], threads: int) -> Generator[R, None, None]:
    """Like `map`, on `threads` threads."""
    if threads == 1:
        yield from map(function, tasks)
        return
    pool = ThreadPoolExecutor(threads, thread_name_prefix="htr")
    try:
        yield from in_order(lambda task: pool.submit(function, task), tasks, lambda: threads * _TASKS_PER_THREAD)
    finally:
        pool.shutdown(cancel_futures=True)


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk

"""Whose turn it is to hold pixels. All requests and the workbench share one budget, which bounds the memory."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_PIXELS_A_SECOND = 5e6  # a page lets smaller ones pass that come within the time that it is likely to take
_CHECK_SECONDS = 0.1


@dataclass(eq=False)
class _Ticket:
    due: float
    pixels: int


class Lane:
    """Admits `places` holders at a time, of `pixels` together. One that has more goes alone."""

    def __init__(self, pixels: int, places: int) -> None:
        self._pixels, self._places = pixels, places
        self._waiting: list[_Ticket] = []
        self._holding: list[_Ticket] = []
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, pixels: int, check: Callable[[], None], delay: Callable[[], float] = float) -> Iterator[None]:
        """Wait for a turn, or until `check` raises. Those who come within `delay()` seconds go first."""
        due = time.monotonic() + pixels / _PIXELS_A_SECOND
        ticket = _Ticket(due + delay(), pixels)
        try:
            with self._changed:
                self._waiting.append(ticket)
                while not self._is_next(ticket):
                    self._changed.wait(_CHECK_SECONDS)
                    check()
                    ticket.due = due + delay()
                self._waiting.remove(ticket)
                self._holding.append(ticket)
                self._changed.notify_all()
            yield
        finally:
            with self._changed:
                (self._holding if ticket in self._holding else self._waiting).remove(ticket)
                self._changed.notify_all()

    def _is_next(self, ticket: _Ticket) -> bool:
        held = sum(other.pixels for other in self._holding)
        fits = len(self._holding) < self._places and held + ticket.pixels <= self._pixels
        return (fits or not self._holding) and ticket is min(self._waiting, key=lambda other: other.due)

"""Lets a run finish its step and save before it stops."""

import os
import signal
from types import FrameType
from typing import Any

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class StopRequest:
    """Within the block, the first Ctrl-C or SIGTERM only makes `is_set` true; a second Ctrl-C stops at once."""

    def __init__(self, follow_parent: bool) -> None:
        """With `follow_parent`, the death of the launcher counts as SIGTERM."""
        self.signal: int | None = None
        self._parent = os.getppid() if follow_parent else None

    def is_set(self) -> bool:
        if self._parent is not None and os.getppid() != self._parent:
            self.signal = signal.SIGTERM
        return self.signal is not None

    def __enter__(self) -> "StopRequest":
        self._previous = {number: signal.signal(number, self._handle) for number in _SIGNALS}
        return self

    def __exit__(self, *_: Any) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    def _handle(self, number: int, _: FrameType | None) -> None:
        # A launcher forwards the terminal's Ctrl-C, so its workers get every one twice.
        if self.signal == number == signal.SIGINT and self._parent is None:
            raise KeyboardInterrupt
        self.signal = number

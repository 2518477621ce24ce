"""Lets a run finish its step and save before it stops, and leave no process behind."""

import multiprocessing
import os
import signal
import threading
import time
from types import FrameType
from typing import Any

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def _has_launcher() -> bool:
    return "TORCHELASTIC_RUN_ID" in os.environ


def follow_launcher() -> None:
    """Under torchrun, take the launcher's death for SIGTERM from now on."""

    def watch(launcher: int) -> None:
        while os.getppid() == launcher:
            time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGTERM)

    if _has_launcher():
        threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()


def end_with_parent(_worker: int) -> None:
    """Call in a loader's worker. Otherwise it waits for ever to hand over results, and keeps the run locked."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class StopRequest:
    """Within the block, the first Ctrl-C or SIGTERM only makes `is_set` true; a second Ctrl-C stops at once."""

    signal: int | None = None

    def is_set(self) -> bool:
        return self.signal is not None

    def __enter__(self) -> "StopRequest":
        numbers = _SIGNALS if threading.current_thread() is threading.main_thread() else ()  # no other thread may
        self._previous = {number: signal.signal(number, self._handle) for number in numbers}
        return self

    def __exit__(self, *_: Any) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    def _handle(self, number: int, _: FrameType | None) -> None:
        # A launcher forwards the terminal's Ctrl-C, so its workers get every one twice.
        if self.signal == number == signal.SIGINT and not _has_launcher():
            raise KeyboardInterrupt
        self.signal = number

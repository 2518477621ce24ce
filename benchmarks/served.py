"""Starts htr-serve on loopback, for the benchmarks."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import httpx
import psutil

T = TypeVar("T")


@contextmanager
def server(*options: object) -> Iterator[tuple[httpx.Client, psutil.Popen]]:
    command = ["htr-serve", "--port", "0", *map(str, options)]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(row.split()[-1] for row in process.stderr if row.startswith("Serving on"))
            with httpx.Client(base_url=f"{url}/v1", trust_env=False, timeout=600) as client:
                yield client, process
        finally:
            if process.poll() is None:
                process.terminate()


def wait_for(condition: Callable[[], T], pause: float = 0.05, seconds: float = 1800) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(pause)
    return result

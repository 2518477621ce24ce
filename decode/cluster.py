"""Runs a job on a Dask cluster whose workers see the same files."""

import io
import pickle
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from distributed import Client, KilledWorker
from distributed.comm.addressing import get_address_host_port

from htr.core.console import log
from htr.core.errors import HtrError
from htr.decode.jobs import Job, Output
from htr.decode.parallel import chunks, in_order
from htr.decode.pipeline import Item, Pipeline

ITEMS_PER_TASK = 32  # Dask spends about a millisecond on a task
_TASKS_PER_THREAD = 3
_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5

_loading = threading.Lock()


def connect(address: str) -> Client:
    try:
        get_address_host_port(address)  # a client that is given a malformed address hangs as it is deleted
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise HtrError(f"{address}: no Dask scheduler answers there ({error}). Check the address.") from error
    if not client.nthreads():
        log.warning("The cluster has no workers yet. Waiting for one.")
    return client


def run_on_cluster(client: Client, job: Job, items: Iterable[Item]) -> Iterator[Output]:
    """Yield each item's output, in order. Dask repeats the tasks of a worker that dies."""
    run_id, packed_job = uuid4().hex, _pack(job)

    @lru_cache(maxsize=1)
    def worker_threads(_period: float) -> int:
        return max(sum(client.nthreads().values()), 1)

    def submit(some: list[Item]) -> Any:
        return client.submit(_run_task, run_id, packed_job, _pack(some), key=f"htr-decode-{uuid4().hex}")

    def ahead() -> int:
        return _TASKS_PER_THREAD * worker_threads(time.monotonic() // _RECOUNT_SECONDS)

    try:
        for outputs in in_order(submit, chunks(items, ITEMS_PER_TASK), ahead):
            yield from outputs
    except (CancelledError, KilledWorker, OSError) as error:
        raise HtrError(f"the cluster stopped working ({error}). With --out, the same command carries on.") from error


def _run_task(run_id: str, packed_job: bytes, packed_items: bytes) -> list[Output]:
    with _loading:
        job, pipeline = _load(run_id, packed_job)
    return list(job.run(pipeline, pickle.loads(packed_items), threads=1))


@lru_cache(maxsize=2)
def _load(_run_id: str, packed_job: bytes) -> tuple[Job, Pipeline]:
    """Load once per worker and run: by the next run, the model's file may have changed."""
    job: Job = pickle.loads(packed_job)
    return job, job.load()


class _AbsolutePathPickler(pickle.Pickler):
    """Workers have their own working folders. Ids are strings, and so stay as the user wrote them."""

    def reducer_override(self, value: Any) -> Any:
        return (Path, (str(value.absolute()),)) if isinstance(value, Path) else NotImplemented


def _pack(value: object) -> bytes:
    buffer = io.BytesIO()
    _AbsolutePathPickler(buffer).dump(value)
    return buffer.getvalue()

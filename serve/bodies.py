"""Receives a request's body whole before it takes a place in the queue, so that slow uploads keep nobody out."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from fastapi import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive

_DRAIN_SECONDS = 5
_LEAST_BYTES_A_SECOND = 1000
_CHECK_SECONDS = 1
_CHUNK_BYTES = 1 << 18


class Patience:
    """How long uploads may take."""

    def __init__(self, stall_seconds: float) -> None:
        self.stall_seconds, self.last_moment = stall_seconds, float("inf")

    def end_soon(self) -> None:
        self.last_moment = min(self.last_moment, time.monotonic() + _DRAIN_SECONDS)


def too_large(limit: int) -> HTTPException:
    return HTTPException(
        413, f"The request is over {limit:,} bytes. Send fewer or smaller images, or raise --max-megabytes."
    )


@contextmanager
def spool(bytes_in_memory: int) -> Iterator[IO[bytes]]:
    file = SpooledTemporaryFile(bytes_in_memory)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing tries again to write what a full disk refused
            file.close()


async def receive_body(receive: Receive, file: IO[bytes], limit: int, patience: Patience) -> None:
    """Enforce the limits as the body arrives: a chunked one does not state its length."""
    deadline = time.monotonic() + patience.stall_seconds
    while True:
        if (left := min(deadline, patience.last_moment) - time.monotonic()) <= 0:
            raise HTTPException(408, "The upload stalled. Send it again.", {"Connection": "close"})
        try:
            async with asyncio.timeout(min(left, _CHECK_SECONDS)):
                message = await receive()
        except TimeoutError:
            continue
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body, is_whole = message.get("body", b""), not message.get("more_body")
        try:
            _append(file, body, limit)
        except HTTPException:
            if not is_whole:
                await drain(receive)
            raise
        if is_whole:
            return
        deadline = min(deadline + len(body) / _LEAST_BYTES_A_SECOND, time.monotonic() + patience.stall_seconds)


def _append(file: IO[bytes], body: bytes, limit: int) -> None:
    if file.tell() + len(body) > limit:
        raise too_large(limit)
    try:
        file.write(body)
        file.flush()
    except OSError as error:
        raise HTTPException(507, f"The upload cannot be held ({error.strerror}). Free some space.") from None


def replay(file: IO[bytes], receive: Receive) -> Receive:
    """Return what gives the body that was written to `file`, and after it the client's leaving."""
    size, is_whole = file.tell(), False
    file.seek(0)

    async def receive_again() -> Message:
        nonlocal is_whole
        if is_whole:
            return await receive()
        body = file.read(_CHUNK_BYTES)
        is_whole = not body or file.tell() >= size
        return {"type": "http.request", "body": body, "more_body": not is_whole}

    return receive_again


async def drain(receive: Receive) -> None:
    """Discard the body: most clients read no answer until they have sent it all."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_SECONDS):
            while (await receive()).get("more_body"):
                pass

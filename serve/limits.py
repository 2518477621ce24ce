"""What the server refuses before it reads a request: a stranger, a wrong key, too many bytes, a full queue."""

import hmac
from dataclasses import dataclass

from fastapi import HTTPException
from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from htr.serve.bodies import Patience, drain, receive_body, replay, spool, too_large
from htr.serve.origins import Origins

GONE = 499  # the status of a request whose client has left, which only the metrics see

_BYTES_IN_MEMORY = 1 << 18  # of an unfinished upload
_MOST_UPLOADS = 500  # unfinished ones: each takes a socket and a file
_LARGEST_REQUESTS_IN_QUEUE = 8


@dataclass(frozen=True)
class Limits:
    bytes: int  # of a request
    pixels: int  # of all its images together, and of all pages that are being read
    queue: int  # requests that are waiting or being read
    images: int = 1000
    stall_seconds: float = 30  # by which an upload may fall behind a crawl


@dataclass
class Queue:
    patience: Patience
    length: int = 0
    bytes: int = 0
    uploads: int = 0  # that have yet to join it


class Gate:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, limits: Limits, queue: Queue, api_key: str | None, origins: Origins) -> None:
        self._app, self._limits, self._queue, self._api_key, self._origins = app, limits, queue, api_key, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        refusal = self._stranger(scope, headers) or self._excess(scope, int(headers.get("content-length", 0)))
        if refusal and "expect" not in headers:
            await drain(receive)
        elif not refusal and scope["method"] not in ("POST", "PUT"):
            return await self._app(scope, receive, send)
        if refusal := refusal or await self._with_body(scope, receive, send):
            await JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)(scope, receive, send)

    async def _with_body(self, scope: Scope, receive: Receive, send: Send) -> HTTPException | None:
        queue = self._queue
        with spool(_BYTES_IN_MEMORY) as body:
            queue.uploads += 1
            try:
                await receive_body(receive, body, self._limits.bytes, queue.patience)
            except (HTTPException, ClientDisconnect) as error:
                return error if isinstance(error, HTTPException) else HTTPException(GONE, "The upload was cut short.")
            finally:
                queue.uploads -= 1
            if refusal := self._excess(scope, size := body.tell()):
                return refusal
            queue.length, queue.bytes = queue.length + 1, queue.bytes + size
            try:
                await self._app(scope, replay(body, receive), send)
            finally:
                queue.length, queue.bytes = queue.length - 1, queue.bytes - size
        return None

    def _stranger(self, scope: Scope, headers: Headers) -> HTTPException | None:
        has_key = bool(self._api_key and _has_key(headers, self._api_key))
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        if not (has_key or self._origins.is_own_host(host)):
            return HTTPException(403, f"{host} is not this server's name. To add it, use --allow-origin http://{host}")
        if origin is not None and not self._origins.may_call(origin, host):
            return HTTPException(403, f"Pages of {origin} may not call this server. To let them, use --allow-origin.")
        if _is_public(scope["path"]):
            return None
        # A browser sends no Origin for an image, a script or a link, but says whose page it is on.
        if origin is None and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return HTTPException(403, "Other sites may not embed or link to this. Open the server's own page.")
        if self._api_key and not has_key:
            detail = "Send the server's API key, in the header 'Authorization: Bearer KEY'."
            return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        return None

    def _excess(self, scope: Scope, size: int) -> HTTPException | None:
        limits, queue = self._limits, self._queue
        if size > limits.bytes:
            return too_large(limits.bytes)
        is_crowded = queue.length >= limits.queue or queue.uploads >= _MOST_UPLOADS
        is_heavy = size > _BYTES_IN_MEMORY and queue.bytes + size > _LARGEST_REQUESTS_IN_QUEUE * limits.bytes
        if is_heavy or (is_crowded and scope["method"] == "POST"):  # a correction, which is a PUT, always gets in
            detail = f"The queue is full, with {queue.length + queue.uploads} requests. Try again shortly."
            return HTTPException(503, detail, {"Retry-After": "1"})
        return None


def _is_public(path: str) -> bool:
    return path in ("/", "/health", "/openapi.json") or path.startswith("/web/")


def _has_key(headers: Headers, key: str) -> bool:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    offered = token.strip() if scheme.lower() == "bearer" else headers.get("x-api-key", "")
    return hmac.compare_digest(offered.encode("latin-1"), key.encode())

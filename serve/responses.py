"""How answers and refusals are sent."""

import json
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from htr.core.errors import HtrError
from htr.core.images import ImageTooLargeError
from htr.serve.limits import GONE
from htr.serve.schemas import Problem

_MEANINGS = {
    401: "The API key is missing or wrong",
    403: "The Host or the Origin is not the server's own",
    404: "There is no such page, or the server has no folder",
    408: "The upload stalled",
    409: "It would replace what someone else has written",
    413: "Too many bytes, pixels or images",
    422: "A field or file cannot be used",
    503: "The queue is full",
    507: "The folder is read-only, or the disk is full",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


class RefusalError(HtrError):
    status = 422


class NotFoundError(RefusalError):
    status = 404


class ConflictError(RefusalError):
    status = 409


class CannotWriteError(RefusalError):
    status = 507


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # A file's name need not be UTF-8.
        return json.dumps(content, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode(errors="replace")


class SafeHeaders:
    """ASGI middleware that tells browsers to keep every answer from other sites."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._app(scope, receive, send_with_headers)


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """Describe them for OpenAPI, with those that any route may give."""
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in (401, 403, 422, *statuses)}


def explain_errors(app: FastAPI) -> None:
    for kind in (HtrError, MemoryError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _refusal)


async def _refusal(_: Request, error: Exception) -> Response:
    match error:
        case ClientDisconnect():
            return Response(status_code=GONE)
        case MemoryError():
            return Json({"detail": "The server's memory ran out. Send smaller images, or try again shortly."}, 503)
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}" for fault in error.errors()[:3])
            return Json({"detail": "; ".join(faults)}, 422)
        case RefusalError():
            return Json({"detail": str(error)}, error.status)
    return Json({"detail": str(error)}, 413 if isinstance(error, ImageTooLargeError) else 422)

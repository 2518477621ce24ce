"""The application, and the routes that need no folder."""

import json
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from htr.decode.recognizer import Recognizer
from htr.serve import recognition, schemas
from htr.serve.bodies import Patience
from htr.serve.limits import Gate, Limits, Queue
from htr.serve.metrics import Metrics, RecordRequests
from htr.serve.origins import Origins
from htr.serve.responses import Json, SafeHeaders, explain_errors, refusals
from htr.serve.uploads import parse_form, read_form
from htr.serve.workbench import routes
from htr.serve.workbench.bench import Workbench
from htr.serve.workbench.folder import Folder
from htr.serve.workers import Workers

_WEB = Path(__file__).with_name("web")
# Windows may call these text/plain, which browsers neither run nor apply.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}


def create_app(
    recognizer: Recognizer,
    limits: Limits,
    api_key: str | None,
    origins: Origins,
    folder: Folder | None = None,
    load: Callable[[Path], Recognizer] = Recognizer,
) -> FastAPI:
    """`load` gives the recognizer of a model that was learnt in the `folder`."""
    workers, queue = Workers(recognizer, limits), Queue(Patience(limits.stall_seconds))
    workbench, metrics = Workbench(folder, workers, load) if folder else None, Metrics(queue)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        if workbench:
            workbench.background.start()
        try:
            yield
        finally:
            if workbench:
                workbench.close()
            workers.close()

    # FastAPI's own documentation pages are off because they load scripts from the internet.
    app = FastAPI(title="htr-serve", version=version("mdlstm-htr"), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.workers, app.state.workbench, app.state.queue = workers, workbench, queue
    app.add_middleware(Gate, limits=limits, queue=queue, api_key=api_key, origins=origins)
    app.add_middleware(
        CORSMiddleware, allow_origins=origins.allowed, allow_methods=["*"], allow_headers=["*"], expose_headers=["*"]
    )
    app.add_middleware(SafeHeaders)
    app.add_middleware(RecordRequests, metrics=metrics)
    explain_errors(app)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/web", StaticFiles(directory=_WEB))

    @app.post(
        "/v1/recognize",
        response_model=schemas.Answer,
        responses=refusals(408, 413, 503),
        openapi_extra={"requestBody": schemas.request_body()},
    )
    async def recognize(request: Request) -> Response:
        """Read images of lines or pages, TIFFs and PDFs, or one page with its ALTO or PAGE file."""
        fields = await read_form(request, limits.images)
        try:
            defaults = [("invert", str(workers.recognizer.invert))]
            form = parse_form([*defaults, *request.query_params.multi_items(), *fields.multi_items()])
            answer = await workers.run(partial(recognition.answer, form), request.receive)
        finally:
            await fields.close()
        metrics.lines.inc(len(answer["lines"]))
        return Json(answer)

    @app.get("/v1/model")
    async def model() -> dict[str, Any]:
        """The model's metadata, the search, and the limits on requests."""
        return _describe(workers.recognizer) | {"limits": asdict(limits)}

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/metrics", response_class=Response)
    async def prometheus() -> Response:
        """Counters in Prometheus's text format."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_WEB / "index.html")

    app.include_router(routes.router)
    return app


def _describe(recognizer: Recognizer) -> dict[str, Any]:
    network, summary = recognizer.session, recognizer.transcriber.summary()
    search = {key: summary[key] for key in ("engine", "language_models", "lexicon", "weights")}
    return {"name": network.path.name, "device": network.device, **json.loads(network.info.to_json()), "search": search}

"""The workbench's routes. FastAPI runs those that are not `async` on threads, as they may wait for the disk."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from htr.core.files import checksum
from htr.serve.responses import ConflictError, Json, NotFoundError, refusals
from htr.serve.workbench import adding, downloads, pictures, schemas
from htr.serve.workbench.bench import Workbench
from htr.serve.workbench.collection import Entry
from htr.serve.workers import Job, Workers

router = APIRouter(prefix="/v1", tags=["workbench"], responses=refusals(404))

_NO_PAGES: dict[str, Any] = {"folder": None, "cursor": 0, "problem": None, "order": [], "pages": []}
_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
_GIVES_FILE: dict[str, Any] = {"response_class": Response, "responses": {200: _FILE}}
_GIVES_PICTURE: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"image/*": {}}}}}
_WRITES = refusals(409, 413, 507)


async def _bench(request: Request) -> Workbench:
    bench: Workbench | None = request.app.state.workbench
    if bench is None:
        raise NotFoundError("The server has no folder. To correct pages, start it as: htr-serve FOLDER")
    return bench


Bench = Annotated[Workbench, Depends(_bench)]


async def _entry(page: str, bench: Bench) -> Entry:
    return bench.collection.entry(page)


PageEntry = Annotated[Entry, Depends(_entry)]


async def _run(request: Request, work: Callable[[Job], Response]) -> Response:
    workers: Workers = request.app.state.workers
    return await workers.run(work, request.receive)


@router.get("/pages", response_model=schemas.Pages)
def list_pages(request: Request, since: int = 0) -> Response:
    """The pages with their state, progress and expected errors. With no folder, `folder` is null."""
    if bench := request.app.state.workbench:
        return Json(bench.collection.changes(since) | {"learning": bench.learner.status()})
    return Json(_NO_PAGES | {"learning": schemas.Learning().model_dump()})


@router.put("/order", status_code=204, responses=_WRITES)
def order_pages(pages: list[str], bench: Bench) -> None:
    """Put the pages in this order."""
    bench.collection.reorder(pages)


@router.get("/pages/{page}", response_model=schemas.Page)
def show_page(entry: PageEntry, bench: Bench) -> Response:
    """A page with its lines. If it has yet to be read, it is read next."""
    bench.background.show(entry)
    return Json(bench.page(entry))


@router.put("/pages/{page}", response_model=schemas.Page, responses=_WRITES)
def correct_page(correction: schemas.Correction, entry: PageEntry, bench: Bench) -> Response:
    """Store all lines of a page. They are on disk when it answers. A conflict's answer has the stored `page`."""
    try:
        return Json(bench.correct(entry, correction))
    except ConflictError as error:
        return Json({"detail": str(error), "page": bench.page(entry)}, error.status)


@router.post("/pages/{page}/read", response_model=schemas.Lines)
async def read_lines(request: Request, drawn: schemas.Drawn, entry: PageEntry, bench: Bench) -> Response:
    """Read lines of any shape on a page. Nothing is stored."""
    return await _run(request, lambda job: Json(bench.read(job, entry, drawn)))


@router.post("/pages/{page}/find", response_model=schemas.Lines)
async def find_lines(request: Request, turned: schemas.Turned, entry: PageEntry, bench: Bench) -> Response:
    """Find and read the lines anew with the page turned, except under a person's text. Nothing is stored."""
    return await _run(request, lambda job: Json(bench.find(job, entry, turned.turn)))


async def _picture(request: Request, make: Callable[[Job], pictures.Picture]) -> Response:
    def work(job: Job) -> Response:
        content, media_type = make(job)
        return Response(content, media_type=media_type)

    return await _run(request, work)


@router.get("/pages/{page}/image", **_GIVES_PICTURE)
async def page_image(request: Request, entry: PageEntry, bench: Bench) -> Response:
    """The page's image. A large one is scaled down."""
    return await _picture(request, partial(pictures.page_image, collection=bench.collection, entry=entry))


@router.get("/pages/{page}/thumbnail", **_GIVES_PICTURE)
async def thumbnail(request: Request, entry: PageEntry, bench: Bench) -> Response:
    return await _picture(request, partial(pictures.thumbnail, collection=bench.collection, entry=entry))


@router.get("/pages/{page}/cutout", **_GIVES_PICTURE)
async def cut_out(
    request: Request,
    box: Annotated[str, Query(pattern=r"^([0-9]{1,6},){3}[0-9]{1,6}$")],
    entry: PageEntry,
    bench: Bench,
) -> Response:
    """A box of the page, given as left,top,right,bottom, with what lies around it."""
    left, top, right, bottom = map(int, box.split(","))
    return await _picture(request, lambda job: pictures.cut(job, bench.collection, entry, (left, top, right, bottom)))


@router.put("/files/{name:path}", response_model=schemas.Added, responses=_WRITES, openapi_extra={"requestBody": _FILE})
async def add_file(request: Request, name: str, bench: Bench) -> Response:
    """Save an image, a PDF, an ALTO or PAGE file or a transcript into the folder. Send an image after its text."""
    content = await request.body()
    return await _run(request, lambda _: Json({"pages": adding.add_file(bench.collection, name, content)}))


@router.post("/imports", response_model=schemas.Added, responses=_WRITES)
def import_document(document: schemas.Document, bench: Bench) -> Response:
    """Save what a browser has kept into `imported/`. Sending it again changes nothing."""
    collection, digest = bench.collection, checksum(document.model_dump_json().encode())
    images = list(adding.add_document(collection.folder, document, f"imported/{adding.stem_of(document)}_{digest[:8]}"))
    collection.rescan()
    return Json({"pages": [entry.scan.id for entry in collection.entries() if entry.scan.image in images]})


@router.get("/search", response_model=schemas.Hits)
def search(
    q: Annotated[str, Query(min_length=1, max_length=200)],
    bench: Bench,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Response:
    """Find a word or phrase, even where the text has it wrong."""
    pending = bench.background.hurry_index()
    return Json({"hits": bench.search.find(q, limit), "pending": pending, "problem": bench.search.problem})


@router.get("/download", **_GIVES_FILE)
async def download(request: Request, format: schemas.Download, bench: Bench, page: str | None = None) -> Response:
    """One page or all. The header X-Pages-Left-Out counts those that are unread or have failed."""
    entries = [bench.collection.entry(page)] if page else bench.collection.entries()
    return await _run(request, lambda job: downloads.of_pages(job, bench.collection, entries, format))


@router.post("/download", **_GIVES_FILE)
async def download_documents(
    request: Request, format: schemas.Download, sent: schemas.Documents, images: bool = False
) -> Response:
    """The same for what a browser holds. It needs no folder, and nothing is kept. `images` go beside XML files."""
    return await _run(request, lambda job: downloads.of_documents(job, sent.documents, format, images))


@router.get("/learning", response_model=schemas.Learning)
def learning(bench: Bench) -> Response:
    return Json(bench.learner.status())


@router.post("/learning", response_model=schemas.Learning, responses=refusals(507))
def start_learning(bench: Bench) -> Response:
    """Run htr-adapt on the folder. If its model is better, the unchecked lines are read again."""
    bench.learner.start()
    return learning(bench)


@router.delete("/learning", response_model=schemas.Learning)
def stop_learning(bench: Bench) -> Response:
    bench.learner.stop()
    return learning(bench)


@router.post("/learning/restore", response_model=schemas.Learning, responses=refusals(409, 507))
def restore_model(bench: Bench) -> Response:
    """Go back one model, and read the unchecked lines again."""
    bench.learner.restore()
    return learning(bench)

"""From a multipart form to lines and pages. No path that a client names is ever opened."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from fastapi import HTTPException, Request
from pydantic import ValidationError
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from htr.core.documents import document_pages, page_size
from htr.core.errors import HtrError
from htr.core.images import ImageTooLargeError
from htr.core.pages import Page
from htr.decode.opening import Item
from htr.serve.limits import Limits
from htr.serve.schemas import MAX_HOT_WORDS, Fields

NO_IMAGE = "Send an image in the multipart field 'image'. With curl: -F image=@line.png"

_BYTES_A_PIXEL = 4
_HIGHEST_WORD = 400  # pixels


@dataclass(frozen=True)
class Form:
    images: list[UploadFile]
    xml: UploadFile | None
    fields: Fields


@dataclass(frozen=True)
class Sheet:
    """An image, or a page of a document, that is still in its upload."""

    file: UploadFile
    name: str
    frame: int | None
    cost: int  # the memory that reading it takes, in pixels
    may_be_page: bool
    is_last: bool  # of its upload


class _FormParser(MultiPartParser):
    """Starlette's own takes a body that was cut short for a whole one."""

    ended = False

    def on_end(self) -> None:
        self.ended = True


async def read_form(request: Request, max_files: int) -> FormData:
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise HTTPException(422, NO_IMAGE)
    parser = _FormParser(request.headers, request.stream(), max_files=max_files, max_fields=2 * MAX_HOT_WORDS)
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(413 if error.message.startswith("Too many") else 422, error.message) from None
    except (ValueError, LookupError) as error:
        raise HTTPException(422, f"The body is not whole multipart form data ({error}).") from None
    if not parser.ended:
        await form.close()
        raise HTTPException(422, "The multipart body ends before its closing boundary. Send it again, whole.")
    return form


def parse_form(fields: Iterable[tuple[str, str | UploadFile]]) -> Form:
    files: dict[str, list[UploadFile]] = {"image": [], "xml": []}
    values: dict[str, str] = {}
    hot_words: list[str] = []
    for name, value in fields:
        if name not in files and name not in Fields.model_fields:
            raise HtrError(f"There is no field {name!r}. The fields are {', '.join([*files, *Fields.model_fields])}.")
        if not ((value.filename or value.size) if isinstance(value, UploadFile) else value):
            continue  # as forms send what was left blank
        if isinstance(value, UploadFile) and name in files:
            files[name].append(value)
        elif isinstance(value, UploadFile):
            raise HtrError(f"The field '{name}' takes text, not a file.")
        elif name in files:
            raise HtrError(f"The field '{name}' takes a file with a file name. With curl: -F {name}=@FILE")
        elif name == "hot_words":
            hot_words += value.replace(",", " ").split()
        else:
            values[name] = value
    if not files["image"]:
        raise HtrError(NO_IMAGE)
    if files["xml"] and len(files["xml"]) + len(files["image"]) > 2:
        raise HtrError("An XML file describes one image. Send each such pair in a request of its own.")
    try:
        options = Fields.model_validate({**values, "hot_words": hot_words})
    except ValidationError as error:
        raise HtrError("; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())) from None
    return Form(files["image"], next(iter(files["xml"]), None), options)


def measure_uploads(form: Form, limits: Limits) -> list[Sheet]:
    """Return the pages of all uploads, undecoded. The pixels of single images count together."""
    sheets: list[Sheet] = []
    pixels = 0
    for number, file in enumerate(form.images, start=1):
        name, data = file.filename or f"image {number}", file.file.read()
        pages = list(document_pages(data, name, limits.pixels))
        if pages[0].problem:
            raise HtrError(pages[0].problem)
        if len(sheets) + len(pages) > limits.images:
            raise _too_much(name, f"{limits.images:,} pages")
        if form.xml and pages[0].frame is not None:
            raise HtrError(f"{name}: an XML file describes one image. Send that page as an image of its own.")
        for page in pages:
            width, height = _size(data, page.frame, limits)
            if page.frame is None and (pixels := pixels + width * height) > limits.pixels:
                raise _too_much(name, f"{limits.pixels:,} pixels")
            is_line = form.fields.layout == "line" or (form.fields.layout == "auto" and _is_line_shaped(width, height))
            cost = width * height + len(data) // _BYTES_A_PIXEL
            sheets.append(Sheet(file, name, page.frame, cost, bool(form.xml) or not is_line, page is pages[-1]))
    return sheets


def open_sheets(form: Form, sheets: Iterable[Sheet], limits: Limits) -> list[Item]:
    items: list[Item] = []
    for (file, name), members in groupby(sheets, lambda sheet: (sheet.file, sheet.name)):
        file.file.seek(0)
        data = file.file.read()
        if form.xml:
            return [Page.from_xml(form.xml.file.read(), data, form.xml.filename or "xml")]
        pages = list(document_pages(data, name, limits.pixels))
        items += [pages[sheet.frame or 0] for sheet in members]
    return items


def _too_much(name: str, excess: str) -> HtrError:
    return ImageTooLargeError(f"{name}: with it, the request has over {excess}. Send fewer or smaller images.")


def _size(document: bytes, frame: int | None, limits: Limits) -> tuple[int, int]:
    try:
        return page_size(document, frame)
    except ImageTooLargeError:
        return limits.pixels + 1, 1
    except HtrError:  # reading it names the cause
        return 0, 0


def _is_line_shaped(width: int, height: int) -> bool:
    return height < _HIGHEST_WORD or width > 3 * height

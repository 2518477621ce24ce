"""From a multipart form to lines and pages. No path that a client names is ever opened."""

from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image, ImageOps
from pydantic import ValidationError
from starlette.datastructures import UploadFile

from htr.core.errors import HtrError
from htr.core.images import ImageTooLargeError, count_pages, load_image
from htr.core.lines import Line
from htr.core.pages import Page
from htr.decode.pipeline import inverted, is_page
from htr.serve.schemas import Options

NO_IMAGE = "Send an image in the multipart field 'image'. With curl: -F image=@line.png"


@dataclass(frozen=True)
class Form:
    images: list[UploadFile]
    xml: UploadFile | None
    options: Options


@dataclass(frozen=True)
class Upload:
    """One image, and the lines on it, all with dark ink."""

    image: Image.Image
    lines: tuple[Line, ...]
    page: Page | None = None


def parse_form(fields: Iterable[tuple[str, str | UploadFile]]) -> Form:
    files: dict[str, list[UploadFile]] = {"image": [], "xml": []}
    values: dict[str, str] = {}
    hot_words: list[str] = []
    for name, value in fields:
        if name not in files and name not in Options.model_fields:
            raise HtrError(f"There is no field {name!r}. The fields are {', '.join([*files, *Options.model_fields])}.")
        if not ((value.filename or value.size) if isinstance(value, UploadFile) else value):
            continue  # as forms send what was left blank
        if isinstance(value, UploadFile) and name in files:
            files[name].append(value)
        elif isinstance(value, UploadFile):
            raise HtrError(f"The field '{name}' takes text, not a file.")
        elif name in files:
            raise HtrError(f"The field '{name}' takes a file with a file name. With curl: -F {name}=@FILE")
        elif name == "hot_words":
            hot_words += value.split()
        else:
            values[name] = value
    if not files["image"]:
        raise HtrError(NO_IMAGE)
    if files["xml"] and len(files["xml"]) + len(files["image"]) > 2:
        raise HtrError("An XML file describes one image. Send each such pair in a request of its own.")
    try:
        options = Options.model_validate({**values, "hot_words": hot_words})
    except ValidationError as error:
        raise HtrError("; ".join(f"{fault['loc'][0]}: {fault['msg']}" for fault in error.errors())) from None
    return Form(files["image"], next(iter(files["xml"]), None), options)


def open_uploads(form: Form, max_pixels: int) -> list[Upload]:
    """Decode the images, which together may have `max_pixels`, and find the lines of pages."""
    uploads = []
    pixels_left = max_pixels
    for number, file in enumerate(form.images, start=1):
        name, data = file.filename or f"image {number}", file.file.read()
        try:
            image = _load(data, name, pixels_left)
        except ImageTooLargeError:
            raise ImageTooLargeError(
                f"{name}: with it, the request has over {max_pixels:,} pixels. Send fewer or smaller images."
            ) from None
        pixels_left -= image.width * image.height
        options = form.options
        uploads.append(_with_xml(image, data, form.xml, options) if form.xml else _find_lines(image, name, options))
    return uploads


def _load(data: bytes, name: str, max_pixels: int) -> Image.Image:
    image = load_image(data, page=0, name=name, max_pixels=max_pixels)
    if data.startswith((b"II", b"MM")) and (pages := count_pages(data)) > 1:
        raise HtrError(f"{name}: this TIFF has {pages} pages. Send each as an image of its own.")
    return image


def _with_xml(image: Image.Image, data: bytes, xml: UploadFile, options: Options) -> Upload:
    page = Page.from_xml(xml.file.read(), image=data, name=xml.filename or "xml")
    if page.size != image.size:  # the file's coordinates ignore the image's EXIF orientation
        image = load_image(data, upright=False)
    if options.invert:
        return Upload(ImageOps.invert(image), tuple(map(inverted, page.lines)), page)
    return Upload(image, page.lines, page)


def _find_lines(image: Image.Image, name: str, options: Options) -> Upload:
    if options.invert:
        image = ImageOps.invert(image)
    line = Line(name, lambda: image, may_be_page=True)
    if not is_page(line, image, options.layout):
        return Upload(image, (line,))
    page = Page.from_image(image, name)
    return Upload(image, page.lines, page)

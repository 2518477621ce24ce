"""The pages of an image, a TIFF or a PDF, each decoded only when it is asked for."""

import io
import math
import os
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from htr.core.errors import HtrError
from htr.core.images import (
    MAX_IMAGE_PIXELS,
    ImageSource,
    ImageTooLargeError,
    count_pages,
    image_size,
    is_image_name,
    load_image,
)
from htr.core.jpeg import check_jpeg
from htr.core.lines import Line

MAX_PAGES = 20_000
PDFIUM_LOCK = threading.Lock()  # threads crash pdfium, even on separate documents

_DRAWN_PIXELS_PER_POINT = 300 / 72  # for a page that is no scan
_LONGEST_DRAWN_SIDE = 7000  # pixels
_PDF_MARK_WITHIN = 64  # bytes; some programs write a few before it
_INSET = 0.05  # pixels
_MOST_BYTES_A_PIXEL = 8


def is_document_name(name: str) -> bool:
    return is_image_name(name) or name.lower().endswith(".pdf")


def is_pdf(source: ImageSource) -> bool:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                return is_pdf(file.read(_PDF_MARK_WITHIN))
        except OSError:  # which loading it will name
            return False
    return isinstance(source, bytes) and b"%PDF-" in source[:_PDF_MARK_WITHIN]


def document_pages(source: ImageSource, name: str, max_pixels: int = MAX_IMAGE_PIXELS) -> Iterator[Line]:
    """Yield each page as an image that may hold one line or many. Those of a PDF or a multi-page TIFF are `name#n`."""
    file = Path(source) if isinstance(source, str | os.PathLike) else None
    pdf = _as_pdf(source)
    try:
        count = page_count(source, name)
    except HtrError as error:
        yield Line.broken(name, error)
        return
    if not count:
        yield Line.broken(name, f"{name}: it has no pages. Save or scan it again.")
    if count > MAX_PAGES:
        yield Line.broken(name, f"{name}: its {count:,} pages are over the limit of {MAX_PAGES:,}. Split the file.")
        return
    for frame in range(count) if pdf or count > 1 else [None]:
        page_id = name if frame is None else f"{name}#{frame + 1}"
        load = partial(_render, pdf) if pdf else partial(load_image, file or source)
        load = partial(load, page=frame, name=page_id, max_pixels=max_pixels)
        yield Line(page_id, load, may_be_page=True, file=file, frame=frame)


def load_page(source: ImageSource, frame: int | None, *, upright: bool = True) -> Image.Image:
    """Return the page of an image, a TIFF or a PDF that has this `Line.frame`."""
    if frame is not None and (pdf := _as_pdf(source)):
        return _render(pdf, frame, _page_name(pdf, frame), MAX_IMAGE_PIXELS)
    return load_image(source, page=frame, upright=upright)


def page_size(source: ImageSource, frame: int | None, *, upright: bool = True) -> tuple[int, int]:
    """Return the size of what `load_page` gives, without decoding it."""
    if frame is not None and (pdf := _as_pdf(source)):
        with _opened(pdf, _page_name(pdf, frame)) as document:
            return _measure(document[frame])[0]
    return image_size(source, page=frame, upright=upright)


def page_count(source: ImageSource, name: str) -> int:
    if not (pdf := _as_pdf(source)):
        return count_pages(source, name)
    with _opened(pdf, name) as document:
        return len(document)


def _as_pdf(source: ImageSource) -> Path | bytes | None:
    if isinstance(source, str | os.PathLike):
        return Path(source) if is_pdf(source) else None
    return source if isinstance(source, bytes) and is_pdf(source) else None


def _page_name(pdf: Path | bytes, frame: int) -> str:
    return f"{pdf if isinstance(pdf, Path) else 'the PDF'}#{frame + 1}"


@contextmanager
def _opened(source: Path | bytes, name: str) -> Iterator[Any]:
    """Open a PDF for one page's work: pdfium keeps all that it has read until the file is closed."""
    import pypdfium2

    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(source)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise HtrError(f"{name}: the PDF is encrypted. Save a copy that opens without a password.") from error
        raise _damaged(name) from error
    except OSError as error:
        raise HtrError(f"{name}: cannot be read. Check the path.") from error


def _damaged(name: str) -> HtrError:
    return HtrError(f"{name}: the PDF is damaged or cut short. Copy or scan it again.")


def _render(source: Path | bytes, page: int, name: str, max_pixels: int) -> Image.Image:
    """Draw a page as a viewer shows it, at its scan's resolution. Extracting the scan would miss turns and masks."""
    from pypdfium2 import PdfBitmap, raw

    with _opened(source, name) as document:
        sheet = document[page]
        points, ((width, height), images, is_scan) = sheet.get_size(), _measure(sheet)
        if max([width * height, *(math.prod(image.get_px_size()) for image in images)]) > max_pixels:
            raise ImageTooLargeError(f"{name}: it has more than the limit of {max_pixels:,} pixels. Scale it down.")
        # pdfium draws what is damaged as white paper, with no error.
        if not (all(map(_is_whole, images)) if images else _has_whole_content(source, page)):
            raise _damaged(name)
        with closing(PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            # Annotations would hide a scan's ink, but are the writing on a page from a tablet.
            flags = raw.FPDF_REVERSE_BYTE_ORDER | (0 if is_scan else raw.FPDF_ANNOT)
            # pdfium rounds an image's edges outwards, and resamples the whole scan if that adds a pixel.
            across, down = (width - 2 * _INSET) / points[0], (height - 2 * _INSET) / points[1]
            matrix, clip = raw.FS_MATRIX(across, 0, 0, down, _INSET, _INSET), raw.FS_RECTF(0, 0, width, height)
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, sheet, matrix, clip, flags)
            image: Image.Image = bitmap.to_pil()
            return image


def _measure(sheet: Any) -> tuple[tuple[int, int], list[Any], bool]:
    """Return the pixels to draw a page with, the images on it, and whether it is a scan."""
    from pypdfium2 import raw

    images, points = list(sheet.get_objects([raw.FPDF_PAGEOBJ_IMAGE])), sheet.get_size()
    scan_scale = _scan_scale(images, math.prod(points))
    scale = scan_scale or min(_DRAWN_PIXELS_PER_POINT, _LONGEST_DRAWN_SIDE / max(points))
    width, height = (max(round(side * scale), 1) for side in points)
    return (width, height), images, scan_scale is not None


def _scan_scale(images: list[Any], page_area: float) -> float | None:
    """Return the pixels per point of the finest layer or strip of a scan, or None if the page is no scan."""
    areas = list(map(_area, images))
    if sum(areas) < page_area / 4:
        return None
    layers = [(image, area) for image, area in zip(images, areas, strict=True) if area >= max(areas) / 4]
    return max(math.sqrt(math.prod(image.get_px_size()) / area) for image, area in layers)


def _area(part: Any) -> float:
    """Return the square points that an image covers, through all the forms that it lies in."""
    a, b, c, d, _, _ = part.get_matrix().get()
    return float(abs(a * d - b * c)) * (_area(part.container) if part.container else 1)


def _is_whole(image: Any) -> bool:
    filters, (width, height) = image.get_filters(), image.get_px_size()
    try:
        if {"DCTDecode", "JPXDecode"} & set(filters):
            check_jpeg(data := bytes(image.get_data(decode_simple=True)))
            with Image.open(io.BytesIO(data), formats=["JPEG", "JPEG2000"]) as decoded:
                decoded.draft("L", (1, 1))  # reads all the data, but computes few pixels
                return decoded.load() is not None
        if filters[:1] == ["FlateDecode"]:  # which ends with a checksum
            stream = zlib.decompressobj()
            stream.decompress(image.get_data(), (width + 1) * height * _MOST_BYTES_A_PIXEL)
            return stream.eof
        return image.get_bitmap() is not None
    except MemoryError:
        raise
    except Exception:  # decoders raise many kinds on a damaged file
        return False


def _has_whole_content(source: Path | bytes, page: int) -> bool:
    """Tell a blank or drawn page from one whose scan, or the instruction to draw it, was lost."""
    import pikepdf

    try:
        with pikepdf.open(source if isinstance(source, Path) else io.BytesIO(source)) as pdf:
            pdf.get_warnings()  # forget those about other parts of the file
            sheet = pdf.pages[page]
            drawn = [str(step.operands[0]) for step in pikepdf.parse_content_stream(sheet, "Do")]
            kinds = [sheet.Resources.XObject[name].Subtype for name in drawn]
            return "/Image" not in kinds and not pdf.get_warnings()
    except (pikepdf.PdfError, LookupError, AttributeError, TypeError):
        return False

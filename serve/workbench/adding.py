"""Saves files into the folder: those dropped on the page, and what a browser has kept. Nobody's work is replaced."""

import base64
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from htr.core.datasets.exports import is_xml_name
from htr.core.datasets.folders import is_hidden
from htr.core.documents import is_document_name, load_page, page_size
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.pages import Page, box_polygon, markup
from htr.core.pages.editing import WrittenLine, edited, written_lines
from htr.core.pages.geometry import Outline, Points
from htr.core.pages.layout import PlacedWord
from htr.core.text import normalize
from htr.serve.responses import ConflictError
from htr.serve.workbench.collection import Collection, Entry
from htr.serve.workbench.folder import Folder
from htr.serve.workbench.lines import words_of
from htr.serve.workbench.listing import is_transcript_name
from htr.serve.workbench.schemas import Document, DocumentLine

_NOT_IN_NAMES = re.compile(r"[\x00-\x1f\\:]")
_LONGEST_NAME = 230  # bytes, which leaves room for a page's number and `.xml`
_SUFFIXES = {"data:image/jpeg;base64": ".jpg", "data:image/png;base64": ".png"}


def add_file(collection: Collection, name: str, content: bytes) -> list[str]:
    """Return the ids of the pages that the file belongs to."""
    folder = collection.folder
    path = folder.root / _checked(name)
    if not content:
        raise HtrError(f"{name}: the file is empty. Copy or scan it again.")
    if is_xml_name(name):
        markup.parse(content, name)
    with collection.writing:
        is_new = not folder.inside(path).exists()
        if is_new or folder.inside(path).is_dir() or checksum(folder.inside(path)) != checksum(content):
            with folder.replacing(path, folder.root) as temporary:
                temporary.write_bytes(content)
                if not is_new:
                    _make_way(collection, path, content)
        corrected = {entry: entry.scan.xml for entry in collection.entries() if entry.figures and entry.figures.checked}
        collection.rescan()
        for entry in _entries_of(collection, path):
            if is_new and corrected.get(entry, entry.scan.xml) != entry.scan.xml:
                path.unlink()
                collection.rescan()
                raise ConflictError(f"{name}: its page has corrections in {corrected[entry].name}. Remove that first.")
            collection.give_way(entry)
    return [entry.scan.id for entry in _entries_of(collection, path)]


def _checked(name: str) -> PurePosixPath:
    parts = name.split("/")
    if _NOT_IN_NAMES.search(name) or any(not part or is_hidden(part) for part in parts):
        raise HtrError(f"{name!r} is no name for a file in the folder. Rename it.")
    if max(len(os.fsencode(part)) for part in parts) > _LONGEST_NAME or len(name) > 1000:
        raise HtrError(f"{name}: the name is too long. Rename it.")
    if not (is_document_name(name) or is_xml_name(name) or is_transcript_name(name)):
        raise HtrError(f"{name}: only images, PDFs, ALTO, PAGE and .txt transcripts are taken.")
    return PurePosixPath(name)


def _entries_of(collection: Collection, path: Path) -> list[Entry]:
    return [entry for entry in collection.entries() if path in (entry.scan.image, entry.scan.xml, *entry.scan.spare)]


def _make_way(collection: Collection, path: Path, content: bytes) -> None:
    """Only our own untouched reading gives way, or an image that could not be read, which is kept beside the new."""
    entries = _entries_of(collection, path)
    for entry in entries:
        collection.survey(entry)
    if is_xml_name(path.name):
        if entries and entries[0].scan.xml == path and entries[0].is_untouched:
            entries[0].scan.page(collection.folder, content)  # refuses one of another size
            return
    elif entries and all(entry.problem and not entry.digest for entry in entries):
        path.rename(path.with_name(f"{path.name}.{checksum(path)[:8]}.unread"))
        return
    raise ConflictError(f"The folder already has another {collection.folder.name_of(path)}. Rename one of the two.")


def add_document(folder: Folder, document: Document, stem: str) -> Iterator[Path]:
    """Save it as an image with its ALTO file, or one such pair for each line that has no page. Yield the images."""
    sheets = [(document.page.image, document.lines)] if document.page else [(x.image, [x]) for x in document.lines]
    for number, (url, lines) in enumerate(sheets, start=1):
        suffix, content = _decoded(url or "", document.name)
        image = folder.root / f"{stem}{f'-{number}' * (number > 1)}{suffix}"
        xml = _alto(image.name, content, lines, is_page=bool(document.page))
        # The XML first, or the image could be read as a bare one. Where they are there, they may have been corrected.
        for path, data in ((image.with_suffix(".xml"), xml), (image, content)):
            if not os.path.lexists(path):
                with folder.replacing(path, folder.root) as temporary:
                    temporary.write_bytes(data)
        yield image


def stem_of(document: Document) -> str:
    name = re.sub(r"\.\w{1,5}(?=(#\d+)?$)", "", document.name)
    return re.sub(r"[^\w -]+", "-", name[-50:]).strip("_- ") or "page"


def _decoded(url: str, name: str) -> tuple[str, bytes]:
    kind, _, data = url.partition(",")
    try:
        return _SUFFIXES[kind], base64.b64decode(data, validate=True)
    except (KeyError, ValueError):
        raise HtrError(f"{name}: its image is not the data URL of a PNG or JPEG file.") from None


def _alto(name: str, image: bytes, lines: list[DocumentLine], is_page: bool) -> bytes:
    size = page_size(image, None)

    def outline(line: DocumentLine) -> Outline:
        polygon: Points = tuple(line.polygon) if is_page and line.polygon else box_polygon(0, 0, *size)
        return Outline(polygon, tuple(line.baseline or ()) if is_page else ())

    page = Page.from_regions(name, size, partial(load_page, image, None), [list(map(outline, lines))])
    if problem := next(filter(None, (line.problem for line in page.lines)), None):
        raise HtrError(problem)
    return edited(page, list(map(_with_text, written_lines(page), lines)))


def _with_text(empty: WrittenLine, line: DocumentLine) -> WrittenLine:
    words = tuple(PlacedWord(word.text, word.confidence, word.box) for word in line.words if word.box)
    origin = line.origin
    if line.checked or line.edited:  # what was typed is never replaced, even if its mark was taken off
        origin = "aligned" if line.checked is False else "person"
    written = replace(empty, text=normalize(line.text), origin=origin, words=words)
    return replace(written, words=words_of(written))

"""Adds pages to an index as they are read."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import numpy as np

from htr.core.console import log
from htr.core.documents import document_pages
from htr.core.errors import HtrError
from htr.core.files import checksum, shareable
from htr.core.lines import Line
from htr.core.outputs import check_output, claim
from htr.decode.index import database, places
from htr.decode.index.records import StoredPage
from htr.decode.index.writing import PageCoder
from htr.decode.opening import item_files
from htr.decode.page_reading import PageReading
from htr.decode.recognizer import Recognizer

_STAMPED_BYTES = 1 << 20


class IndexWriter(ExitStack):
    """Has an index to itself while it is entered. The file is made when there is a page for it."""

    def __init__(self, path: Path, recognizer: Recognizer, inputs: Collection[Path], force: bool = False) -> None:
        super().__init__()
        check_output(path, inputs, force, database.is_index)
        self._path, self._inputs, self._coder = path, inputs, PageCoder(recognizer)
        self._folders = list(dict.fromkeys(source.parent for source in inputs))
        self._database: database.Database | None = None
        self._modes: set[int] = set()
        self._last_image: str | None = None

    def __enter__(self) -> "IndexWriter":
        with ExitStack() as stack:
            stack.enter_context(claim(self._path))
            if database.is_index(self._path):
                self._database = stack.enter_context(database.opened(self._path, writing=True))
                if self._database.backwards != self._coder.backwards:
                    raise HtrError(f"{self._path}: its script runs the other way than this model's. Start a new index.")
            self.push(stack.pop_all())
        return self

    def adding(self, pages: Iterable[PageReading]) -> Iterator[PageReading]:
        """Yield each page, which was read with `keep_posteriors`, once it is safely in the index."""
        for page in pages:
            if not page.is_unread:
                self._add(page)
            yield page

    def _add(self, page: PageReading) -> None:
        file, frame, size = _source(page)
        image = places.name_of(file, self._path.parent) if file else None
        name = shareable(page.id, self._folders)
        # A page is known by its image, so that a corrected XML file replaces what was read from the scan.
        is_whole_file = file and (page.page or page.id.removesuffix(f"#{(frame or 0) + 1}") == str(file))
        key = hashlib.sha256(ascii([image, frame, None if is_whole_file else name]).encode()).digest()[:16]
        entries, lines = self._coder.code(page, size)
        stored = StoredPage(name, image, frame, *size, any(line.origin != "model" for line in lines))
        index = self._opened(item_files(page.item))
        old, is_xml = index.page_with(key), page.page and page.page.format
        if file and image and is_whole_file and not is_xml:
            self._drop_lost_pages(index, file, image, frame)
        if old and old.is_corrected and not stored.is_corrected and not (is_xml and old.name == name):
            if index.stamp_of(key) in (None, _stamp(file)):
                log.info("%s: the index keeps the corrected text that it has from %s.", page.id, old.name)
                return
            log.warning("%s: its image has changed, so the index drops the corrected text from %s.", page.id, old.name)
        index.put(key, stored, entries, lines, _stamp(file) if stored.is_corrected else None)

    def _drop_lost_pages(self, index: database.Database, file: Path, image: str, frame: int | None) -> None:
        """Forget the pages that a PDF or TIFF no longer has. Its pages come in a row, so it is counted once."""
        if image == self._last_image:
            return
        self._last_image = image
        if others := {key: own for key, own in index.pages_of(image).items() if own != frame}:
            pages = list(document_pages(file, str(file)))
            if not any(page.problem for page in pages):
                frames = {page.frame for page in pages}
                index.remove(key for key, own in others.items() if own not in frames)

    def _opened(self, sources: list[Path]) -> database.Database:
        if self._database is None:
            database.create(self._path, self._coder.backwards, [*self._inputs, *sources])
            self._database = self.enter_context(database.opened(self._path, writing=True))
        if not (modes := {source.stat().st_mode for source in sources if source.exists()}) <= self._modes:
            self._database.keep_private([*self._inputs, *sources])
            self._modes |= modes
        return self._database


def _stamp(file: Path | None) -> str | None:
    """Return what tells a scan from another: its size and a part of it, since a whole PDF may be large."""
    if file:
        with suppress(OSError), file.open("rb") as scan:
            size = scan.seek(0, os.SEEK_END)
            scan.seek(max(size - _STAMPED_BYTES, 0) // 2)
            return f"{size} {checksum(scan.read(_STAMPED_BYTES))[:16]}"
    return None


def _source(page: PageReading) -> tuple[Path | None, int | None, tuple[int, int]]:
    """Return the file of a page's pixels, its page in that, and its size."""
    if page.page:
        return page.page.image_path, page.page.frame, page.page.size
    line = page.item
    assert isinstance(line, Line)
    if line.size:
        return line.file, line.frame, line.size
    image = line.load()
    return line.file, line.frame, (image.shape[2], image.shape[1]) if isinstance(image, np.ndarray) else image.size

"""Makes files of the pages as they are stored. No model runs, so nothing waits for unread pages."""

import io
import mimetypes
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import quote
from zipfile import ZipFile

from fastapi import Response
from fastapi.responses import StreamingResponse
from PIL import Image

from htr.core.errors import HtrError
from htr.core.pages import Page, PageFormat
from htr.core.pages.editing import WrittenLine, converted
from htr.core.pages.markup import unique_id
from htr.serve.responses import CannotWriteError
from htr.serve.workbench.adding import add_document, stem_of
from htr.serve.workbench.collection import Collection, Entry
from htr.serve.workbench.folder import Folder
from htr.serve.workbench.lines import words_of
from htr.serve.workbench.reading import pixels
from htr.serve.workbench.scans import Scan
from htr.serve.workbench.schemas import Document, Download
from htr.serve.workers import Job

_Stored = tuple[Scan, Page, list[WrittenLine]]


_CHUNK_BYTES = 1 << 20


def of_pages(job: Job, collection: Collection, entries: Sequence[Entry], format: Download) -> Response:
    return _Packer(job, collection, entries).response(format)


def of_documents(job: Job, documents: Sequence[Document], format: Download, with_images: bool) -> Response:
    with TemporaryDirectory(prefix="htr-") as scratch:
        folder, taken = Folder(Path(scratch, "pages")), set[str]()
        stems = (unique_id(stem_of(document), taken) for document in documents)
        images = [
            image for one, stem in zip(documents, stems, strict=True) for image in add_document(folder, one, stem)
        ]
        collection = Collection(folder)
        entries = {entry.scan.image: entry for entry in collection.entries()}
        with_images |= any("#" in document.name for document in documents)
        return _Packer(job, collection, [entries[image] for image in images], with_images).response(format)


@dataclass
class _Packer:
    job: Job
    collection: Collection
    entries: Sequence[Entry]
    with_images: bool = False  # beside all XML files, not only those of a PDF's or TIFF's pages
    left_out: int = 0  # pages that are unread or have failed

    def response(self, format: Download) -> Response:
        scratch = TemporaryDirectory(prefix="htr-")  # which also goes if the client does
        try:
            name = self._write(format, out := Path(scratch.name, "download"))
        except OSError as error:
            raise CannotWriteError(f"The download cannot be made ({error.strerror}). Free some space.") from error

        def chunks() -> Iterator[bytes]:
            with scratch, out.open("rb") as file:
                yield from iter(partial(file.read, _CHUNK_BYTES), b"")

        headers = {
            "Content-Disposition": f"attachment; filename*=utf-8''{quote(name, safe='', errors='replace')}",
            "Content-Length": str(out.stat().st_size),
            "X-Pages-Left-Out": str(self.left_out),
        }
        return StreamingResponse(chunks(), headers=headers, media_type=mimetypes.guess_type(name)[0])

    def _write(self, format: Download, out: Path) -> str:
        """Return the name to give the file."""
        is_one = len(self.entries) == 1
        stem = self.entries[0].scan.stems[0] if is_one else self.collection.folder.root.name
        if format == "text":
            texts = ("".join(f"{line.text}\n" for line in lines) for _, _, lines in self._pages())
            out.write_bytes("\n".join(texts).encode())
            return f"{stem}.htr.txt"
        if format == "pdf":
            self._write_pdf(out)
            return f"{stem}.htr.pdf"
        files = self._training_lines() if format == "lines" else self._xml_files(format)
        if is_one and format != "lines" and not self._needs_image(self.entries[0].scan):
            out.write_bytes(b"".join(content for _, content in files))
            return f"{stem}.xml"
        with ZipFile(out, "w") as archive:
            for name, content in files:
                archive.writestr(name.encode(errors="replace").decode(), content)
            if not archive.namelist():
                raise HtrError("No line has been checked yet, so there is nothing to train on.")
        return "corrections.zip" if format == "lines" else f"{stem}.{format}.zip"

    def _pages(self) -> Iterator[_Stored]:
        problem = "No page has been read yet. Try again shortly."
        for entry in self.entries:
            self.job.check()
            try:
                page, lines = self.collection.open(entry)
                if page.format:
                    yield entry.scan, page, lines
                    continue
            except HtrError as error:
                problem = str(error)
            self.left_out += 1
        if self.left_out == len(self.entries):
            raise HtrError(problem)

    def _write_pdf(self, out: Path) -> None:
        from htr.decode.formats.pdf import PdfPage, write_pdf

        def pages() -> Generator[PdfPage, None, None]:
            for scan, page, lines in self._pages():
                words = [[(word.text, word.box) for word in words_of(line)] for line in lines]
                with self.job.turn(page.size[0] * page.size[1], is_page=False):
                    yield PdfPage(self.collection.folder.inside(scan.image), scan.frame, page.size, words)

        with closing(pages()) as taken:
            write_pdf(out, taken)

    def _needs_image(self, scan: Scan) -> bool:
        return self.with_images or scan.frame is not None

    def _named_pages(self) -> Iterator[tuple[str, _Stored]]:
        taken: set[str] = set()
        for stored in self._pages():
            scan = stored[0]
            yield unique_id(str(PurePosixPath(scan.name).with_name(scan.stems[0])), taken), stored

    def _xml_files(self, format: PageFormat) -> Iterator[tuple[str, bytes]]:
        for stem, (scan, page, lines) in self._named_pages():
            image_name = scan.image.name
            if self._needs_image(scan):  # other tools take only single images
                image_name = f"{PurePosixPath(stem).name}.png"
                with pixels(self.job, self.collection.folder, scan, page, is_page=False) as image:
                    content = self.job.compute(partial(_png, image))
                yield f"{stem}.png", content
            yield f"{stem}.xml", converted(page, lines, format, image_name)

    def _training_lines(self) -> Iterator[tuple[str, bytes]]:
        for stem, (scan, page, _) in self._named_pages():
            checked = [n for n, line in enumerate(page.lines) if line.origin == "person" and line.text and line.outline]
            if not checked:
                continue
            with pixels(self.job, self.collection.folder, scan, page, is_page=False) as image:
                cuts = list(self.job.each(partial(_line_png, page.with_image(image)), checked))
            for number, cut in zip(checked, cuts, strict=True):
                yield f"corrections/{stem}_{number + 1}.png", cut
                yield f"corrections/{stem}_{number + 1}.gt.txt", f"{page.lines[number].text}\n".encode()


def _png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()


def _line_png(page: Page, number: int) -> bytes:
    image = page.lines[number].load()
    assert isinstance(image, Image.Image)
    return _png(image)

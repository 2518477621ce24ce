"""Finds the pages in the folder, and the ALTO or PAGE file of each. It opens few files, and those only once."""

import os
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple, TypeVar

from htr.core.datasets.exports import is_xml_name
from htr.core.datasets.folders import is_hidden, natural_key
from htr.core.datasets.image_files import find_transcript
from htr.core.documents import document_pages, is_document_name
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.pages.locating import IMAGE_FOLDER_NAMES, page_stem
from htr.core.pages.markup import is_other_xml, parse, stated_image
from htr.core.pages.page import read_xml
from htr.serve.workbench.folder import Folder, stamp_of
from htr.serve.workbench.scans import Scan, stems_of

T = TypeVar("T")
Sheet = tuple[Path, int | None]  # an image, and the page in it

_XML_FOLDERS = {"page": 0, "alto": 2, "xml": 3}  # of a page's copies the first is taken; 1 is beside the image
_MAY_HAVE_PAGES = (".pdf", ".tif", ".tiff")
_SNIFFED_BYTES = 512


class _Listed(NamedTuple):
    frame: int | None
    problem: str | None


class Lister:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._known: dict[tuple[Any, Path], tuple[tuple[int, ...], Any]] = {}

    def scans(self) -> list[Scan]:
        """Return the pages in natural order. What cannot be a page, but looks like one, comes with its problem."""
        images, files, refused = list[Path](), list[Path](), list[Scan]()
        with_text = set[Path]()  # folders; looking beside every image would take too long
        for path, problem in self._walk(self._folder.root):
            if is_transcript_name(path.name):
                with_text.add(path.parent)
            elif problem:
                refused.append(self._refused(path, problem))
            elif is_document_name(path.name):
                images.append(path)
            elif self._once(_is_page_file, path):
                files.append(path)
        damaged = {image: problem for image in images if (problem := self._pages(image)[0].problem)}
        sheets = [(image, page.frame) for image in images if image not in damaged for page in self._pages(image)]
        pairs, unpaired = self._pair(sheets, files)
        taken = {str(file).casefold() for file in files}
        scans = [self._scan(*sheet, pairs.get(sheet) or [_new_name(*sheet, taken)]) for sheet in sheets]
        scans = [replace(s, transcript=find_transcript(s.image)) if s.image.parent in with_text else s for s in scans]
        refused += [self._refused(image, problem.removeprefix(f"{image.name}: ")) for image, problem in damaged.items()]
        refused += [self._refused(file, self._why_unpaired(file, damaged)) for file in unpaired]
        return sorted(scans + refused, key=lambda scan: (natural_key(scan.name.replace("/", "\0")), scan.name))

    def _walk(self, folder: Path) -> Iterator[tuple[Path, str | None]]:
        try:
            with os.scandir(folder) as listed:
                entries = [entry for entry in listed if not is_hidden(entry.name)]
        except OSError as error:
            yield folder, f"cannot be listed ({error.strerror}). Check its permissions."
            return
        for entry in entries:
            path, is_wanted = folder / entry.name, is_document_name(entry.name) or is_xml_name(entry.name)
            if entry.is_dir(follow_symlinks=False):
                yield from self._walk(path)
            elif is_transcript_name(entry.name) or (is_wanted and entry.is_file(follow_symlinks=False)):
                yield path, None
            elif is_wanted or os.path.isdir(path):  # noqa: PTH112 (it never raises)
                try:
                    if not self._folder.inside(path).is_dir():  # which is listed under its own name
                        yield path, None
                except HtrError as error:
                    yield path, str(error)

    def _pages(self, image: Path) -> list[_Listed]:
        return self._once(_pages, image) if image.name.lower().endswith(_MAY_HAVE_PAGES) else [_Listed(None, None)]

    def _why_unpaired(self, file: Path, damaged: Iterable[Path]) -> str:
        stated = self._once(_stated_image, file).name
        if any(image.name == stated for image in damaged):
            return f"its image {stated} cannot be read. Replace that."
        return self._once(_fault_of, file) or "its image is missing. Put it beside the file."

    def _pair(self, sheets: list[Sheet], files: list[Path]) -> tuple[dict[Sheet, list[Path]], list[Path]]:
        """Pair by the file's own name, else by the name that it states."""
        by_name: dict[tuple[str, str], list[Sheet]] = defaultdict(list)
        for sheet in sheets if files else ():
            for home in _homes(sheet[0], IMAGE_FOLDER_NAMES):
                for stem in stems_of(*sheet):
                    by_name[home, stem.casefold()].append(sheet)
        pairs: dict[Sheet, list[Path]] = defaultdict(list)
        strays, unpaired = [], []
        for file in sorted(files, key=lambda file: (_XML_FOLDERS.get(file.parent.name, 1), file.name)):
            keys = [(home, page_stem(file).casefold()) for home in _homes(file, _XML_FOLDERS)]
            rivals = next(filter(None, map(by_name.get, keys)), [])
            if len(rivals) > 1:
                wanted = self._once(_stated_image, file).name
                rivals = sorted(rivals, key=lambda sheet: (sheet[0].name != wanted, sheet[0].name))
            if rivals:
                pairs[rivals[0]].append(file)
            else:
                strays.append(file)
        for file in strays:
            stated = self._once(_stated_image, file)
            places = (file.parent / stated.parent.as_posix(), file.parent.parent / stated.parent.as_posix())
            homes = [*_homes(file, _XML_FOLDERS), *map(os.path.normpath, places)]
            if named := next(filter(None, (by_name.get((home, stated.name.casefold())) for home in homes)), None):
                pairs[named[0]].append(file)
            else:
                unpaired.append(file)
        return pairs, unpaired

    def _scan(self, image: Path, frame: int | None, files: list[Path], problem: str | None = None) -> Scan:
        name = self._folder.name_of(image) + ("" if frame is None else f"#{frame + 1}")
        return Scan(checksum(os.fsencode(name))[:16], name, image, frame, files[0], problem, tuple(files[1:]))

    def _refused(self, path: Path, problem: str) -> Scan:
        name = self._folder.name_of(path)
        return self._scan(path, None, [path], f"{name}: {problem.removeprefix(f'{name}: ')}")

    def _once(self, look: Callable[[Path], T], path: Path) -> T:
        stamp, known = stamp_of(path), self._known.get((look, path))
        if known is None or known[0] != stamp:
            known = self._known[look, path] = stamp, look(path)
        result: T = known[1]
        return result


def _homes(path: Path, subfolders: Container[str]) -> list[str]:
    """An export may keep its images, or its XML files, in a subfolder."""
    folder = path.parent
    return [str(folder), str(folder.parent)] if folder.name in subfolders else [str(folder)]


def _new_name(image: Path, frame: int | None, taken: set[str]) -> Path:
    short, long = stems_of(image, frame)
    file = image.with_name(f"{short}.xml")
    if str(file).casefold() in taken or os.path.lexists(file):
        return image.with_name(f"{long}.xml")
    taken.add(str(file).casefold())
    return file


def is_transcript_name(name: str) -> bool:
    return name.lower().endswith(".txt")


def _pages(image: Path) -> list[_Listed]:
    return [_Listed(page.frame, page.problem) for page in document_pages(image, image.name)]


def _fault_of(file: Path) -> str | None:
    try:
        parse(read_xml(file), file.name)
    except HtrError as error:
        return str(error).removeprefix(f"{file.name}: ").removeprefix(f"{file}: ")
    return None


def _stated_image(file: Path) -> PureWindowsPath:
    return PureWindowsPath(stated_image(file))


def _is_page_file(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            start = opened.read(_SNIFFED_BYTES)  # ten times as fast as a parser
    except OSError:
        return True  # so that its page says why it cannot be read
    return b"<alto" in start or b"<PcGts" in start or not is_other_xml(file)

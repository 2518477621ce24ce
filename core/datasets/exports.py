"""Pairs the images in a folder with their ALTO and PAGE files, so that no page is read twice."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from htr.core.errors import HtrError
from htr.core.images import is_image_name
from htr.core.pages.locating import IMAGE_FOLDER_NAMES, is_file_group, locate_image, page_stem
from htr.core.pages.markup import is_other_xml, stated_image
from htr.core.pages.page import read_layout

# Where exports keep the XML of an image, the preferred copy first.
_FOLDERS = ("page", "../page", ".", "alto", "../alto", "xml", "../xml")
# Lies in a folder that htr-decode has yet to fill. What is there so far does not stand for the images.
UNFINISHED_MARK = ".htr-decode.progress"
_ENDINGS = (".page.xml", ".xml", ".alto.xml", ".XML")
_DERIVED_IMAGE = re.compile(r"\.IMG-[A-Z]")  # as OCR-D names a binarised or cropped copy


def is_xml_name(name: str) -> bool:
    return name.lower().endswith(".xml")


class Exports:
    """Answers for the files under one folder."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._xml_folders = lru_cache(maxsize=16)(self._find_xml_folders)
        self._by_stated_name = lru_cache(maxsize=64)(_by_stated_name)

    def described_frames(self, file: Path) -> set[int | None]:
        """Return the `Line.frame` of each page of an image or a PDF that is read through an ALTO or PAGE file."""
        is_copy = _DERIVED_IMAGE.search(file.name) and self._xml_folders(file.parent)
        if is_image_name(file.name) and (is_copy or self._of_same_name(file.parent, file.stem)):
            return {None}
        frames = set()
        for xml in self._naming(file.parent, file.stem):
            with suppress(HtrError, OSError):  # the name may be stale
                image = locate_image(xml, read_layout(xml), self._top, quiet=True)
                if isinstance(image.source, Path) and image.source.samefile(file):
                    frames.add(image.frame)
        return frames

    def is_second_copy(self, xml: Path) -> bool:
        """Tell whether the same page is there in the other format too, and is read from that."""
        folder = xml.parent.parent if xml.parent.name in ("page", "alto") and xml.parent != self._top else xml.parent
        preferred = self._of_same_name(folder, page_stem(xml))
        return preferred is not None and not (xml.exists() and preferred.samefile(xml))

    def is_earlier_stage(self, xml: Path) -> bool:
        """Tell whether an OCR-D workspace has the page in its ground truth, or else in a fuller file."""
        stated = PureWindowsPath(stated_image(xml) if self._is_group(xml.parent) else "")
        # A workspace names its images from its root. The pages of two volumes may merely have the same name.
        if len(stated.parts) < 2 or not (xml.parent.parent / stated.parts[0]).is_dir():
            return False
        others = self._naming(xml.parent, stated.stem)
        stages = [xml, *(other for other in others if PureWindowsPath(stated_image(other)) == stated)]
        best = max(
            stages, key=lambda file: ("GT" in file.parent.name, file.stat().st_size, file.parent.name, file.name)
        )
        return not best.samefile(xml)

    def _of_same_name(self, folder: Path, stem: str) -> Path | None:
        places = [place for place in self._xml_folders(folder) if place == folder or place.parent != folder.parent]
        candidates = (place / (stem + ending) for place in places for ending in _ENDINGS)
        return next((file for file in filter(os.path.isfile, candidates) if not is_other_xml(file)), None)

    def _naming(self, folder: Path, stem: str) -> Iterator[Path]:
        for place in self._xml_folders(folder):
            yield from (place / name for name in self._by_stated_name(place).get(stem, ()))

    def _is_group(self, folder: Path) -> bool:
        # Transkribus's exports have a mets.xml too.
        return folder != self._top and folder.name not in ("page", "alto") and is_file_group(folder)

    def _find_xml_folders(self, folder: Path) -> list[Path]:
        may_go_up = folder != self._top and folder.name in IMAGE_FOLDER_NAMES
        places = [folder / name for name in _FOLDERS if may_go_up or not name.startswith("..")]
        if self._is_group(folder):
            places += sorted(group for group in folder.parent.iterdir() if group != folder and self._is_group(group))
        return list(filter(_has_xml, places))


def _by_stated_name(folder: Path) -> dict[str, list[str]]:
    """Return the names of a folder's XML files by the stem of the image that each states."""
    files: dict[str, list[str]] = {}
    for file in folder.iterdir():
        if is_xml_name(file.name) and not file.name.startswith(".") and file.is_file():
            files.setdefault(PureWindowsPath(stated_image(file)).stem, []).append(file.name)
    return files


def _has_xml(folder: Path) -> bool:
    try:
        if (folder / UNFINISHED_MARK).exists():
            return False
        with os.scandir(folder) as entries:
            return any(is_xml_name(entry.name) for entry in entries)
    except OSError:
        return False

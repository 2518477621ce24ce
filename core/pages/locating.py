"""Finds the image that an ALTO or PAGE file describes.

A file may come from a stranger, so a name that leads out of its export is followed only if the file also states the
image's checksum, which shows that its writer had the image.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from htr.core.console import log
from htr.core.documents import is_pdf, page_count
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.image_names import find_image
from htr.core.pages.layout import Layout
from htr.core.pages.page_image import PageImage

IMAGE_FOLDER_NAMES = ("images", "img", "jpg")

_IMAGE_FOLDERS = (".", "images", "..", *(f"../{name}" for name in IMAGE_FOLDER_NAMES))  # the nearest first
_XML_FOLDERS = ("page", "alto", "xml")


def page_stem(xml: Path) -> str:
    """Return the name of a page's file without `.xml`, `.page.xml` or `.alto.xml`."""
    return xml.stem.removesuffix(".alto").removesuffix(".page")


def is_file_group(folder: Path) -> bool:
    """Tell whether `folder` is one of those of an OCR-D workspace."""
    folder = _plain(folder)
    return folder.name.startswith("OCR-D-") or (folder.parent / "mets.xml").is_file()


def locate_image(xml: Path, layout: Layout, export: Path | None = None, *, quiet: bool = False) -> PageImage:
    """Return the nearest image that fits the stated name or the XML file's own, and the page's size.

    `export` is a folder that the user has named, and that the stated name may therefore lead into.
    """
    found = _by_names(xml, layout, export, any_case=False) or _by_names(xml, layout, export, any_case=True)
    if not found:
        stated = PureWindowsPath(layout.image_name)
        if len(stated.parts) > 1 and os.path.isfile(xml.parent / layout.image_name):  # noqa: PTH113 (it never raises)
            raise HtrError(
                f"{xml}: its image {layout.image_name} lies outside its export, and is not opened. "
                "Put the image beside the file, or name a folder that holds both."
            )
        wanted = stated.name or f"{page_stem(xml)}.jpg"
        raise HtrError(f"{xml}: its image is missing (tried {xml.parent / wanted}). Put it beside the file.")
    best, *others = sorted(_opened(xml, layout, found), key=lambda image: image.misfit(layout))
    if quiet:
        return best
    assert isinstance(best.source, Path)
    rivals = (other.source for other in others if other.misfit(layout) == best.misfit(layout) < 3)
    # One name in two formats or folders is a copy of the page, not another page.
    if rival := next((path for path in rivals if isinstance(path, Path) and path.stem != best.source.stem), None):
        log.warning(
            "%s: both %s and %s fit it. The first is used; if that is wrong, remove it.", xml, best.source, rival
        )
    elif best.misfit(layout) == 2:
        log.warning("%s: %s has not quite the shape of its page. Is it the right image?", xml, best.source)
    return best


def _by_names(xml: Path, layout: Layout, export: Path | None, any_case: bool) -> list[Path]:
    stated = PureWindowsPath(layout.image_name)  # which splits at both kinds of slash
    found = list(_by_stated_path(xml, layout, export, any_case))
    if found and layout.image_checksum:  # we wrote that name
        return found
    for name in dict.fromkeys((stated.name, unquote(stated.name), stated.stem, page_stem(xml))):
        if name and PureWindowsPath(name).name == name:  # unquoting may have brought out a slash
            places = (find_image(xml.parent / folder, name, any_case=any_case) for folder in _IMAGE_FOLDERS)
            found += filter(None, places)
    return list({_plain(path): path for path in found}.values())


def _by_stated_path(xml: Path, layout: Layout, export: Path | None, any_case: bool) -> Iterator[Path]:
    stated = PureWindowsPath(layout.image_name)
    if len(stated.parts) < 2:
        return
    is_subfolder = _plain(xml.parent).name.lower() in _XML_FOLDERS or is_file_group(xml.parent)
    own = xml.parent / ".." if is_subfolder else xml.parent
    # An absolute path was true once, on some machine. What lies beside the file now is nearer.
    if stated.anchor and any(find_image(xml.parent / folder, stated.name, any_case=False) for folder in _IMAGE_FOLDERS):
        return
    for folder in dict.fromkeys((xml.parent, own)):
        if found := find_image(folder, layout.image_name, any_case=any_case):
            is_inside = not (stated.anchor or ".." in stated.parts)
            is_inside |= any(_plain(root) in _plain(found).parents for root in (own, export) if root)
            if is_inside or (layout.image_checksum and layout.image_checksum == checksum(found)):
                yield found


def _plain(path: Path) -> Path:
    """Return an absolute path with no `..`. A file that is a link stays where its folder has it."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _opened(xml: Path, layout: Layout, paths: list[Path]) -> Iterator[PageImage]:
    """Raise only for the first of `paths`: a broken file of a less likely name is no reason to stop."""
    for path in paths:
        try:
            yield PageImage.described_by(layout, path, _frame(xml, path))
        except HtrError:
            if path == paths[0]:
                raise


def _frame(xml: Path, image: Path) -> int | None:
    count = page_count(image, str(image))
    if count == 1:
        return 0 if is_pdf(image) else None
    if number := re.fullmatch(rf"{re.escape(image.stem)}\D+(\d+)", page_stem(xml)):
        if not 0 < int(number[1]) <= count:
            raise HtrError(f"{xml}: {image} has no page {number[1]}, only {count}. Check the number in the name.")
        return int(number[1]) - 1
    raise HtrError(f"{xml}: its image {image} has several pages. Name the file as {image.stem}-2.xml is for page 2.")

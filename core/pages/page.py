"""A page: its lines in reading order, and the way back from their readings to ALTO or PAGE."""

import io
import math
import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from pathlib import Path, PureWindowsPath
from typing import Any

from lxml import etree
from PIL import Image

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.files import checksum
from htr.core.images import ImageSource
from htr.core.lines import Line, Origin
from htr.core.outputs import check_output, write_output
from htr.core.pages import alto, markup, page_xml
from htr.core.pages.cutting import Cut, Frame, column_boxes
from htr.core.pages.geometry import Box, Outline, Point, Points, bounding_box, box_polygon, scaled
from htr.core.pages.layout import Layout, LineText, PageFormat, PlacedText, PlacedWord, Region, StatedLine
from htr.core.pages.locating import locate_image, page_stem
from htr.core.pages.outlines import fit_outline, line_pitch, with_baseline
from htr.core.pages.page_image import PageImage, pixels_per_unit
from htr.core.text import normalize

MAX_LINES = 10_000
MAX_COVERAGE = 50  # the area of a page's lines together, in pages

_PIXELS = (1.0, 1.0)
_WIDELY_READ = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".jp2", ".bmp", ".gif", ".webp")
DIALECTS = {"alto": alto, "page": page_xml}


@dataclass(frozen=True, kw_only=True)
class PageLine(Line):
    element_id: str
    region: str
    outline: Outline | None  # in the page image's pixels; None if the line is broken
    type: str | None = None
    region_type: str | None = None
    is_unread: bool = False  # it has no text, and nobody has said that it is empty

    @property
    def polygon(self) -> Points:
        return self.outline.polygon if self.outline else ()

    def boxes(self, spans: Sequence[Sequence[float]]) -> list[Box]:
        """Return where on the page each span of the line's image lies. A span is two columns."""
        if not spans:
            return []
        if self.outline is None:
            raise HtrError(self.problem)
        return column_boxes(self.outline, spans)


@dataclass(frozen=True)
class Page:
    name: str
    size: tuple[int, int]  # of the image
    lines: tuple[PageLine, ...]  # in reading order
    load: Callable[[], Image.Image]  # the image, in the coordinates of the lines
    format: PageFormat | None = None  # None for a bare image
    image_path: Path | None = None
    frame: int | None = None  # its page in `image_path`, from 0, if that has several
    _image_name: str = ""
    content: bytes = field(default=b"", repr=False)  # of its ALTO or PAGE file
    scale: Point = _PIXELS  # pixels per unit of the file

    @classmethod
    def from_xml(
        cls,
        xml: Path | bytes,
        image: "ImageSource | None" = None,
        name: str | None = None,
        *,
        export: Path | None = None,
        frame: int | None = None,
    ) -> "Page":
        """Read ALTO or PAGE. With bytes, `image` is required, and nothing that the XML names is opened.

        `export` is a folder around the file, in which its image may lie anywhere. `frame` is a page of `image`.
        """
        name = name or ("the XML file" if isinstance(xml, bytes) else str(xml))
        content = xml if isinstance(xml, bytes) else read_xml(xml)
        root, dialect = markup.parse(content, name)
        layout = DIALECTS[dialect].read(root)
        if image is not None:
            picture = PageImage.described_by(layout, image, frame)
        elif isinstance(xml, bytes):
            raise HtrError(f"{name}: it needs the image of its page. Give the two together.")
        else:
            picture = locate_image(xml, layout, export)
        if not layout.lines:
            log.warning("%s holds no text lines. Segment the page first, or give its image alone.", name)
        scale = pixels_per_unit(layout, picture, picture.source if image is None else image, name)
        path = picture.source if isinstance(picture.source, Path) else None
        image_name = path.name if path else PureWindowsPath(layout.image_name).name
        page = cls(name, picture.size, (), picture.load, dialect, path, picture.frame, image_name, content, scale)
        return page._with_lines(layout.lines)

    def with_image(self, image: Image.Image) -> "Page":
        """Return the page with lines that are cut from `image`, which it holds."""
        load = partial(_itself, image)
        lines = (replace(line, load=Cut(load, line.outline)) if line.outline else line for line in self.lines)
        return replace(self, lines=tuple(lines), load=load)

    @classmethod
    def from_regions(
        cls,
        name: str,
        size: tuple[int, int],
        load: Callable[[], Image.Image],
        regions: Sequence[Sequence[Outline]],
        file: Path | None = None,
        frame: int | None = None,
    ) -> "Page":
        """Make a page of lines that were found. It holds no pixels: each cut calls `load`."""
        outlines = [(f"region_{n}", outline) for n, region in enumerate(regions, start=1) for outline in region]
        stated = [
            StatedLine(f"line_{number}", region, "", outline.polygon, outline.baseline or None, is_unread=True)
            for number, (region, outline) in enumerate(outlines, start=1)
        ]
        image_name = re.sub(r"#\d+$", "", PureWindowsPath(name).name)
        return cls(name, size, (), load, None, file, frame, image_name)._with_lines(stated)

    def with_outlines(self, others: Mapping[Outline, Outline]) -> "Page":
        """Return the page with some lines cut in another way. Its file's geometry stays as it is."""

        def changed(line: PageLine) -> PageLine:
            outline = line.outline and others.get(line.outline)
            if not outline or outline == line.outline:
                return line
            return replace(line, load=Cut(self.load, outline), size=Frame.around(outline).size, outline=outline)

        return replace(self, lines=tuple(map(changed, self.lines)))

    def _with_lines(self, stated: Sequence[StatedLine]) -> "Page":
        if len(stated) > MAX_LINES:
            raise HtrError(
                f"{self.name}: its {len(stated):,} lines are over the limit of {MAX_LINES:,}. Split the page."
            )
        pitch = line_pitch(stated, self.scale, self.size)
        lines = tuple(self._line(line, pitch) for line in stated)
        if sum(math.prod(line.size) for line in lines if line.size) > MAX_COVERAGE * math.prod(self.size):
            raise HtrError(
                f"{self.name}: its lines together cover the page over {MAX_COVERAGE} times. Check their coordinates."
            )
        return replace(self, lines=lines)

    def _line(self, stated: StatedLine, pitch: float) -> PageLine:
        line_id = f"{self.name}#{stated.id}"
        line = partial(
            PageLine,
            line_id,
            text=normalize(stated.text) or None,
            origin=stated.origin,
            language=stated.language,
            page=self.name,
            file=self.image_path,
            frame=self.frame,
            element_id=stated.id,
            region=stated.region,
            type=stated.type,
            region_type=stated.region_type,
            is_unread=stated.is_unread,
        )
        try:
            outline = fit_outline(stated, line_id, self.scale, self.size, pitch)
        except HtrError as error:
            return line(Line.broken(line_id, error).load, problem=str(error), outline=None)
        return line(Cut(self.load, outline), size=Frame.around(outline).size, outline=outline)

    def serialize(
        self,
        format: PageFormat,
        readings: Mapping[str, LineText],
        *,
        origin: Origin = "model",
        unchecked: Collection[str] = (),
        language: str | None = None,
        page_version: int = 2019,
        image_name: str | None = None,
        image_checksum: str | None = None,
    ) -> bytes:
        """Return the page's own file with `readings`, by line id, written into it; in another format, a new file.

        The readings are marked as being of `origin`, but those in `unchecked` as a model's. The other lines keep their
        text and its origin.
        """
        dialect = DIALECTS[format]
        root = markup.parse(self.content, self.name)[0] if format == self.format else None
        if root is not None and format == "page" and page_version < 2019 and page_xml.is_newer_than(root, page_version):
            root = None
        is_new, lines = root is None, [line for line in self.lines if line.outline]
        if root is None:
            regions, names = _regions(lines, self.size)
            new = alto.new_document if format == "alto" else partial(page_xml.new_document, version=page_version)
            root = new(self.size, regions)
        else:
            lines = [line for line in lines if line.id in readings]
            names = [line.element_id for line in lines]
        scale = _PIXELS if is_new else self.scale
        texts = (
            _place(line, readings.get(line.id), scale, "model" if line.id in unchecked else origin, language)
            for line in lines
        )
        dialect.write_texts(root, dict(zip(names, texts, strict=True)))
        if is_new or image_name:
            dialect.write_image(root, image_name or self._image_name, image_checksum)
        if is_new:
            etree.indent(root)
        return markup.serialize(root)

    def files(
        self, path: Path, format: PageFormat, readings: Mapping[str, LineText], **options: Any
    ) -> dict[Path, bytes]:
        """Return what to write for the XML file `path` to find its image. `options` are those of `serialize`.

        The image goes beside the XML if other tools could not open it where it is.
        """
        source, files = self.image_path, {}
        is_whole_file = source and self.frame is None and source.suffix.lower() in _WIDELY_READ
        if source and is_whole_file and (name := relative_name(source, path.parent)):
            options |= {"image_name": name, "image_checksum": checksum(source) if name.startswith("../") else None}
        else:
            if source and is_whole_file:
                suffix, content = source.suffix, source.read_bytes()
            else:
                self.load().save(encoded := io.BytesIO(), "PNG", compress_level=3)
                suffix, content = ".png", encoded.getvalue()
            options["image_name"] = page_stem(path) + suffix
            files[path.with_name(options["image_name"])] = content
        return files | {path: self.serialize(format, readings, **options)}

    def save(
        self,
        path: Path,
        format: PageFormat,
        readings: Mapping[str, LineText],
        *,
        force: bool = False,
        inputs: Collection[Path] = (),
        **options: Any,
    ) -> None:
        """Write `files`, replacing nobody's work unless `force`."""
        inputs = [*inputs, *filter(None, [self.image_path, self.format and Path(self.name)])]
        check_output(path, inputs, force)
        for file, content in self.files(path, format, readings, **options).items():
            with write_output(file, inputs, force) as temporary:
                temporary.write_bytes(content)


def read_layout(xml: Path) -> Layout:
    """Return what an ALTO or PAGE file states, in its own units, without looking for its image."""
    root, dialect = markup.parse(read_xml(xml), str(xml))
    layout: Layout = DIALECTS[dialect].read(root)
    return layout


def relative_name(image: Path, folder: Path) -> str | None:
    """Return the way from `folder` to `image`, unless it would spell out the image's whole path."""
    image, folder = image.parent.resolve() / image.name, folder.resolve()
    if image.parts[:2] != folder.parts[:2]:
        return None
    name = Path(os.path.relpath(image, folder)).as_posix()
    return name if name == markup.as_xml_text(name) else None


def _regions(lines: Sequence[PageLine], size: tuple[int, int]) -> tuple[list[Region], list[str]]:
    """Return the blocks of a new file, and the id of each line in it."""
    regions, taken = [], {"page"}
    for (region, region_type), members in groupby(lines, key=lambda line: (line.region, line.region_type)):
        shapes = {
            markup.unique_id(markup.as_xml_id(line.element_id), taken): (with_baseline(line.outline, size), line.type)
            for line in members
            if line.outline
        }
        box = bounding_box(point for outline, _ in shapes.values() for point in outline.polygon)
        regions.append(Region(markup.unique_id(markup.as_xml_id(region or "region"), taken), box, region_type, shapes))
    return regions, [name for region in regions for name in region.lines]


def read_xml(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, markup.MAX_XML_BYTES) + 1)
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def _itself(image: Image.Image) -> Image.Image:
    return image


def _place(line: PageLine, reading: LineText | None, scale: Point, origin: Origin, language: str | None) -> PlacedText:
    def in_file_units(box: Box) -> Box:
        return bounding_box(scaled(box_polygon(*box), (1 / scale[0], 1 / scale[1])))

    if reading is None:
        return PlacedText(line.text or "", None, [], None if line.is_unread else line.origin, line.language)
    if line.origin == "model" and reading.text == line.text:  # aligning a model's text does not make it a person's
        origin = "model"
    boxes = iter(line.boxes([(w.x0, w.x1) for w in reading.words if not w.box]))
    words = [PlacedWord(w.text, w.confidence, in_file_units(w.box or next(boxes))) for w in reading.words]
    return PlacedText(reading.text, reading.confidence, words, origin, line.language or language)

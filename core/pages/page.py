"""A page: its lines in reading order, and the way back from their readings to ALTO or PAGE."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path, PureWindowsPath

from lxml import etree
from PIL import Image

from htr.core.console import log
from htr.core.errors import HtrError
from htr.core.images import ImageSource, load_image
from htr.core.lines import Line
from htr.core.pages import alto, markup, page_xml
from htr.core.pages.cutting import Frame, column_box, cut_line
from htr.core.pages.geometry import Box, Outline, Point, Points, bounding_box, box_polygon, scaled
from htr.core.pages.layout import LineText, PageFormat, PlacedText, PlacedWord, Region, StatedLine
from htr.core.pages.outlines import fit_outline, line_pitch, with_baseline
from htr.core.pages.page_image import PageImage, locate_image, pixels_per_unit
from htr.core.text import normalize

MAX_LINES = 10_000
MAX_COVERAGE = 50  # the area of a page's lines together, in pages

_PIXELS = (1.0, 1.0)
_DIALECTS = {"alto": alto, "page": page_xml}


@dataclass(frozen=True, kw_only=True)
class PageLine(Line):
    element_id: str
    region: str
    outline: Outline | None  # in the page image's pixels; None if the line is broken

    @property
    def polygon(self) -> Points:
        return self.outline.polygon if self.outline else ()

    def word_box(self, x0: float, x1: float) -> Box:
        """Return where on the page the columns `x0` to `x1` of the line's image lie."""
        if self.outline is None:
            raise HtrError(self.problem)
        return column_box(self.outline, x0, x1)


@dataclass(frozen=True)
class Page:
    name: str
    size: tuple[int, int]  # of the image
    lines: tuple[PageLine, ...]  # in reading order
    format: PageFormat | None = None  # None for a bare image
    image_path: Path | None = None
    _image_name: str = ""
    _content: bytes = b""
    _scale: Point = _PIXELS  # pixels per unit of the file

    @classmethod
    def from_xml(cls, xml: Path | bytes, image: "ImageSource | None" = None, name: str | None = None) -> "Page":
        """Read ALTO or PAGE. With bytes, `image` is required, and nothing that the XML names is opened."""
        name = name or ("the XML file" if isinstance(xml, bytes) else str(xml))
        content = xml if isinstance(xml, bytes) else _read_bytes(xml)
        root, dialect = markup.parse(content, name)
        layout = _DIALECTS[dialect].read(root)
        if image is None:
            if isinstance(xml, bytes):
                raise HtrError(f"{name}: it needs the image of its page. Give the two together.")
            image = locate_image(xml, layout)
        if not layout.lines:
            log.warning("%s holds no text lines. Segment the page first, or give its image alone.", name)
        picture = PageImage.described_by(layout, image)
        scale = pixels_per_unit(layout, picture, image, name)
        path = picture.source if isinstance(picture.source, Path) else None
        lines = _page_lines(name, layout.lines, picture, scale)
        return cls(name, picture.size, lines, dialect, path, path.name if path else layout.image_name, content, scale)

    @classmethod
    def from_image(cls, image: Image.Image, name: str, polygons: Iterable[Sequence[Point]] | None = None) -> "Page":
        """Find the lines of a page image, or take them from `polygons`."""
        image = load_image(image, name=name)
        if polygons is None:
            from htr.core.pages.finder import find_lines

            outlines = find_lines(image)
            if not outlines:
                log.warning("%s: no lines of writing were found. If it is a single line, use --layout line.", name)
        else:
            outlines = [Outline(tuple((x, y) for x, y in polygon)) for polygon in polygons]
        stated = [
            StatedLine(f"line_{number}", "", "", outline.polygon, outline.baseline or None, None)
            for number, outline in enumerate(outlines, start=1)
        ]
        lines = _page_lines(name, stated, PageImage(image, image.size), _PIXELS)
        return cls(name, image.size, lines, _image_name=re.sub(r"#\d+$", "", PureWindowsPath(name).name))

    def serialize(self, format: PageFormat, readings: Mapping[str, LineText]) -> bytes:
        """Return the page's own file with `readings`, by line id, written into it; in another format, a new file."""
        if format != self.format:
            return self._new_file(format, readings)
        root, _ = markup.parse(self._content, self.name)
        read = [line for line in self.lines if line.id in readings and line.outline]
        _DIALECTS[format].write_texts(root, {x.element_id: _place(x, readings[x.id], self._scale) for x in read})
        return markup.serialize(root)

    def _new_file(self, format: PageFormat, readings: Mapping[str, LineText]) -> bytes:
        regions, texts, taken = [], {}, {"page"}
        for region, lines in groupby((line for line in self.lines if line.outline), key=lambda line: line.region):
            outlines = {}
            for line in lines:
                assert line.outline
                name = markup.unique_id(_as_xml_id(line.element_id), taken)
                outlines[name] = with_baseline(line.outline, self.size)
                unread = PlacedText(line.text or "", None, [])
                texts[name] = _place(line, readings[line.id], _PIXELS) if line.id in readings else unread
            box = bounding_box(point for outline in outlines.values() for point in outline.polygon)
            regions.append(Region(markup.unique_id(_as_xml_id(region or "region"), taken), box, outlines))
        root = _DIALECTS[format].new_document(self._image_name, self.size, regions)
        _DIALECTS[format].write_texts(root, texts)
        etree.indent(root)
        return markup.serialize(root)


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, markup.MAX_XML_BYTES) + 1)
    except OSError as error:
        raise HtrError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def _page_lines(name: str, stated: Sequence[StatedLine], image: PageImage, scale: Point) -> tuple[PageLine, ...]:
    if len(stated) > MAX_LINES:
        raise HtrError(f"{name}: its {len(stated):,} lines are over the limit of {MAX_LINES:,}. Split the page.")
    pitch = line_pitch(stated, scale, image.size)
    lines = tuple(_page_line(f"{name}#{line.id}", line, image, scale, pitch) for line in stated)
    if sum(math.prod(line.size) for line in lines if line.size) > MAX_COVERAGE * math.prod(image.size):
        raise HtrError(f"{name}: its lines together cover the page over {MAX_COVERAGE} times. Check their coordinates.")
    return lines


def _page_line(line_id: str, stated: StatedLine, image: PageImage, scale: Point, pitch: float) -> PageLine:
    line = partial(PageLine, line_id, text=normalize(stated.text) or None, element_id=stated.id, region=stated.region)
    try:
        outline = fit_outline(stated, line_id, scale, image.size, pitch)
    except HtrError as error:
        return line(Line.broken(line_id, error).load, problem=str(error), outline=None)
    return line(partial(_load, image, outline), size=Frame.around(outline).size, outline=outline)


def _load(image: PageImage, outline: Outline) -> Image.Image:
    return cut_line(image.load(), outline)


def _place(line: PageLine, reading: LineText, scale: Point) -> PlacedText:
    def in_file_units(box: Box) -> Box:
        return bounding_box(scaled(box_polygon(*box), (1 / scale[0], 1 / scale[1])))

    words = [PlacedWord(w.text, w.confidence, in_file_units(line.word_box(w.x0, w.x1))) for w in reading.words]
    return PlacedText(reading.text, reading.confidence, words)


def _as_xml_id(name: str) -> str:
    return re.sub(r"^(?![A-Za-z_])|[^A-Za-z0-9_.-]", "_", name)

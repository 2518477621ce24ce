"""Reads and writes PAGE, of any version."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

from htr.core.pages.geometry import Points, bounding_box, box_polygon, parse_numbers, parse_points
from htr.core.pages.layout import Layout, PlacedText, Region, StatedLine
from htr.core.pages.markup import (
    Element,
    add,
    children,
    confidence_text,
    descendants,
    lines_by_id,
    new_root,
    rank_in,
    replace_children,
    text_of,
    unique_id,
)

_NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"
_TRANSKRIBUS_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d+)")


def read(root: Element) -> Layout:
    page = descendants(root, "Page")[0]
    size = parse_points(f"{page.get('imageWidth')} {page.get('imageHeight')}")
    order = [name for group in children(page, "ReadingOrder") for name in _referenced_regions(group)]
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(order))}
    regions: dict[Element, list[tuple[str, Element]]] = {}
    for name, line in lines_by_id(root, "id").items():
        regions.setdefault(next(line.iterancestors()), []).append((name, line))
    lines = [
        _read_line(name, line, region)
        for region in sorted(regions, key=lambda region: rank_in(ranks, region, "id"))
        for name, line in _by_index(regions[region])
    ]
    return Layout(page.get("imageFilename", ""), size[0] if size and min(size[0]) > 0 else None, None, lines)


def _index(element: Element) -> float:
    custom = _TRANSKRIBUS_INDEX.search(element.get("custom", ""))
    return next(iter(parse_numbers(element.get("index") or (custom and custom[1]))), math.inf)


def _by_index(lines: list[tuple[str, Element]]) -> list[tuple[str, Element]]:
    is_complete = all(_index(line) < math.inf for _, line in lines)
    return sorted(lines, key=lambda item: _index(item[1])) if is_complete else lines


def _referenced_regions(group: Element) -> Iterator[str]:
    for member in sorted(group.iterchildren("{*}*"), key=_index):
        yield from _referenced_regions(member)
    if name := group.get("regionRef"):
        yield name


def _read_line(name: str, line: Element, region: Element) -> StatedLine:
    words = children(line, "Word")
    corners = [point for word in words for point in _read_points(word, "Coords") or ()]
    return StatedLine(
        id=name,
        region=region.get("id", ""),
        text=_read_text(line) or " ".join(map(_read_text, words)),
        polygon=_read_points(line, "Coords"),
        baseline=_read_points(line, "Baseline"),
        box=box_polygon(*bounding_box(corners)) if corners else None,
    )


def _read_text(element: Element) -> str:
    """Of several readings, the one with the lowest index is the main one."""
    main = min(children(element, "TextEquiv"), key=_index, default=None)
    return "" if main is None else text_of(main, "Unicode") or text_of(main, "PlainText")


def _read_points(element: Element, name: str) -> Points | None:
    for shape in children(element, name):
        before_2013 = " ".join(f"{point.get('x')},{point.get('y')}" for point in children(shape, "Point"))
        return parse_points(shape.get("points", before_2013))
    return None


def write_texts(root: Element, texts: Mapping[str, PlacedText]) -> None:
    """Replace the words and the text of the lines that `texts` names, and their regions' copy of that text."""
    lines = {name: line for name, line in lines_by_id(root, "id").items() if name in texts}
    replaced = {word for line in lines.values() for word in children(line, "Word")}
    taken = {element.get("id", "") for element in root.iter("{*}*") if element not in replaced}
    for name, line in lines.items():
        old, kept = children(line, "Word", "TextEquiv"), len(line)
        uses_point_elements = line.find("{*}Coords/{*}Point") is not None
        for number, word in enumerate(texts[name].words, start=1):
            element = add(line, "Word", id=unique_id(f"{name}_w{number}", taken))
            _add_points(element, "Coords", box_polygon(*word.box), uses_point_elements)
            _add_text(element, word.text, word.confidence)
        _add_text(line, texts[name].text, texts[name].confidence)
        replace_children(line, old, list(line)[kept:], after=children(line, "AlternativeImage", "Coords", "Baseline"))
    for region in {next(line.iterancestors()) for line in lines.values()}:
        _refresh_region_text(region)


def _refresh_region_text(region: Element) -> None:
    old, lines = children(region, "TextEquiv"), children(region, "TextLine")
    if any(text_of(copy, "Unicode") for copy in old):
        text = "\n".join(_read_text(line) for _, line in _by_index([("", line) for line in lines]))
        replace_children(region, old, [_add_text(region, text, None)], after=lines)


def new_document(image_name: str, size: tuple[int, int], regions: Sequence[Region]) -> Element:
    """Return a PAGE 2019 file whose lines still need `write_texts`."""
    root = new_root("PcGts", _NAMESPACE, f"{_NAMESPACE}/pagecontent.xsd")
    metadata, now = add(root, "Metadata"), datetime.now(UTC).isoformat(timespec="seconds")
    for name, text in (("Creator", "mdlstm-htr"), ("Created", now), ("LastChange", now)):
        add(metadata, name, text)
    page = add(root, "Page", imageFilename=image_name, imageWidth=size[0], imageHeight=size[1])
    if regions:
        order = add(add(page, "ReadingOrder"), "OrderedGroup", id="page")
        for index, region in enumerate(regions):
            add(order, "RegionRefIndexed", index=index, regionRef=region.id)
    for region in regions:
        block = add(page, "TextRegion", id=region.id)
        _add_points(block, "Coords", box_polygon(*region.box))
        for name, outline in region.lines.items():
            line = add(block, "TextLine", id=name)
            _add_points(line, "Coords", outline.polygon)
            _add_points(line, "Baseline", outline.baseline)
    return root


def _add_points(parent: Element, name: str, points: Points, as_elements: bool = False) -> None:
    if as_elements:
        shape = add(parent, name)
        for x, y in points:
            add(shape, "Point", x=round(x), y=round(y))
    else:
        add(parent, name, points=" ".join(f"{round(x)},{round(y)}" for x, y in points))


def _add_text(parent: Element, text: str, confidence: float | None) -> Element:
    equivalent = add(parent, "TextEquiv", conf=confidence_text(confidence))
    add(equivalent, "Unicode", text)
    return equivalent

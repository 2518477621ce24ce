"""Reads and writes ALTO, of any version."""

from collections.abc import Mapping, Sequence

from htr.core.pages.geometry import Box, Points, bounding_box, box_polygon, parse_numbers, parse_points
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
)

_UNITS_PER_INCH = {"mm10": 254, "inch1200": 1200}


def read(root: Element) -> Layout:
    size = _numbers(descendants(root, "Page")[0], "WIDTH", "HEIGHT")
    ranks = _reading_order(root)
    lines = sorted(lines_by_id(root, "ID").items(), key=lambda item: rank_in(ranks, item[1], "ID"))
    return Layout(
        image_name=text_of(root, "Description/sourceImageInformation/fileName"),
        size=(size[0], size[1]) if size and min(size) > 0 else None,
        units_per_inch=_UNITS_PER_INCH.get(text_of(root, "Description/MeasurementUnit")),
        lines=[_read_line(name, line) for name, line in lines],
    )


def _reading_order(root: Element) -> dict[str, int]:
    """Follow `ReadingOrder`, which came with version 4.3, or else the blocks' `IDNEXT` links."""
    order = [name for reference in descendants(root, "ElementRef") for name in reference.get("REF", "").split()]
    if not order:
        following = {block.get("ID", ""): block.get("IDNEXT") for block in descendants(root, "TextBlock")}
        followers = set(following.values())
        for name in [name for name in following if name not in followers]:
            while name in following:
                order.append(name)
                name = following.pop(name) or ""
    return {name: rank for rank, name in enumerate(dict.fromkeys(order)) if name}


def _read_line(name: str, line: Element) -> StatedLine:
    polygon, baseline = line.find("{*}Shape/{*}Polygon"), line.get("BASELINE")
    corners = _box(line) or [corner for word in children(line, "String") for corner in _box(word)]
    words = " ".join(word.get("CONTENT", "") for word in children(line, "String")).rstrip()
    hyphen = "".join(mark.get("CONTENT", "") for mark in children(line, "HYP")).replace("\xad", "-")
    return StatedLine(
        id=name,
        region=next(line.iterancestors()).get("ID", ""),
        text=words.removesuffix(hyphen) + hyphen,
        polygon=None if polygon is None else parse_points(polygon.get("POINTS")),
        # Up to version 4.1 a baseline is one number, its height, which tells nothing that the box does not.
        baseline=None if not baseline or len(parse_numbers(baseline)) == 1 else parse_points(baseline),
        box=box_polygon(*bounding_box(corners)) if corners else None,
    )


def _numbers(element: Element, *attributes: str) -> list[float]:
    numbers = parse_numbers(" ".join(element.get(attribute, "").replace(",", ".") for attribute in attributes))
    return numbers if len(numbers) == len(attributes) else []


def _box(element: Element) -> Points:
    match _numbers(element, "HPOS", "VPOS", "WIDTH", "HEIGHT"):
        case [left, top, width, height] if width > 0 and height > 0:
            return box_polygon(left, top, left + width, top + height)
    return ()


def write_texts(root: Element, texts: Mapping[str, PlacedText]) -> None:
    """Replace the words of the lines that `texts` names."""
    for name, line in lines_by_id(root, "ID").items():
        if name not in texts:
            continue
        old, kept = children(line, "String", "SP", "HYP"), len(line)
        for number, word in enumerate(texts[name].words):
            if number:
                add(line, "SP")
            add(line, "String", CONTENT=word.text, **_position(word.box), WC=confidence_text(word.confidence))
        if not texts[name].words:  # the schema wants a String in every line
            position = {key: line.get(key) for key in ("HPOS", "VPOS", "WIDTH", "HEIGHT")}
            add(line, "String", CONTENT=texts[name].text, **position, WC=confidence_text(texts[name].confidence))
        replace_children(line, old, list(line)[kept:], after=children(line, "Shape"))


def new_document(image_name: str, size: tuple[int, int], regions: Sequence[Region]) -> Element:
    """Return an ALTO 4.2 file whose lines still need `write_texts`."""
    root = new_root(
        "alto", "http://www.loc.gov/standards/alto/ns-v4#", "http://www.loc.gov/standards/alto/v4/alto-4-2.xsd"
    )
    description = add(root, "Description")
    add(description, "MeasurementUnit", "pixel")
    add(add(description, "sourceImageInformation"), "fileName", image_name)
    page = add(add(root, "Layout"), "Page", ID="page", PHYSICAL_IMG_NR=1, WIDTH=size[0], HEIGHT=size[1])
    space = add(page, "PrintSpace", **_position((0, 0, *size)))
    for region in regions:
        block = add(space, "TextBlock", ID=region.id, **_position(region.box))
        add(add(block, "Shape"), "Polygon", POINTS=_points(box_polygon(*region.box)))
        for name, outline in region.lines.items():
            position = _position(bounding_box(outline.polygon))
            line = add(block, "TextLine", ID=name, **position, BASELINE=_points(outline.baseline))
            add(add(line, "Shape"), "Polygon", POINTS=_points(outline.polygon))
    return root


def _position(box: Box) -> dict[str, int]:
    left, top, right, bottom = box
    return {"HPOS": left, "VPOS": top, "WIDTH": right - left, "HEIGHT": bottom - top}


def _points(points: Points) -> str:
    return " ".join(f"{round(x)} {round(y)}" for x, y in points)

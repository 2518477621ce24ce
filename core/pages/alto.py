"""Reads and writes ALTO, of any version."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from htr.core.origin import is_unread, mark_for, origin_of
from htr.core.pages.geometry import Box, Outline, Points, bounding_box, box_polygon, parse_numbers, parse_points
from htr.core.pages.layout import Layout, PlacedText, PlacedWord, Region, StatedLine
from htr.core.pages.markup import (
    Element,
    add,
    as_xml_id,
    as_xml_text,
    children,
    confidence_text,
    descendants,
    inherited,
    lines_by_id,
    local_name,
    new_root,
    rank_in,
    read_confidence,
    remove,
    replace_children,
    text_of,
    unique_id,
)

ID = "ID"

_UNITS_PER_INCH = {"mm10": 254, "inch1200": 1200}
_SOURCE = "Description/sourceImageInformation"
_CHECKSUM = "{*}Description/{*}sourceImageInformation/{*}fileIdentifier[@fileIdentifierLocation='SHA-256']"
_ORDER_PARTS = ("OrderedGroup", "UnorderedGroup", "ElementRef")
_CLAIMS_ABOUT_TEXT = ("CS", "ACCURACY", "PC")


def read(root: Element) -> Layout:
    size = _numbers(descendants(root, "Page")[0], "WIDTH", "HEIGHT")
    ranks = _reading_order(root)
    lines = sorted(lines_by_id(root, "ID").items(), key=lambda item: rank_in(ranks, item[1], "ID"))
    types = {tag.get("ID", ""): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/{*}*") if _is_type(tag)}
    return Layout(
        image_name=text_of(root, f"{_SOURCE}/fileName"),
        size=(size[0], size[1]) if size and min(size) > 0 else None,
        units_per_inch=_UNITS_PER_INCH.get(text_of(root, "Description/MeasurementUnit")),
        lines=[_read_line(name, line, types) for name, line in lines],
        image_checksum=root.findtext(_CHECKSUM, "").strip(),
    )


def _is_type(tag: Element) -> bool:
    return str(tag.tag).endswith(("OtherTag", "LayoutTag", "StructureTag"))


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


def _read_line(name: str, line: Element, types: Mapping[str, str]) -> StatedLine:
    polygon, baseline = line.find("{*}Shape/{*}Polygon"), line.get("BASELINE")
    corners = _box(line) or [corner for word in children(line, "String") for corner in _box(word)]
    words = " ".join(word.get("CONTENT", "") for word in children(line, "String")).rstrip()
    hyphen = "".join(mark.get("CONTENT", "") for mark in children(line, "HYP")).replace("\xad", "-")
    text, block = words.removesuffix(hyphen) + hyphen, next(line.iterancestors())
    language = re.match("[a-z]{2,3}(?![a-z])", (inherited(line, "LANG", "language") or "").lower())
    marks = " ".join(word.get("ID", "") for word in children(line, "String"))

    def type_of(element: Element) -> str | None:
        return next(filter(None, map(types.get, element.get("TAGREFS", "").split())), None)

    return StatedLine(
        id=name,
        region=block.get("ID", ""),
        text=text,
        polygon=None if polygon is None else parse_points(polygon.get("POINTS")),
        # Up to version 4.1 a baseline is one number, its height, which tells nothing that the box does not.
        baseline=None if not baseline or len(parse_numbers(baseline)) == 1 else parse_points(baseline),
        box=box_polygon(*bounding_box(corners)) if corners else None,
        angle=next(iter(parse_numbers(inherited(line, "ROTATION"))), 0),
        origin=origin_of(text, marks),
        language=language and language[0],
        type=type_of(line),
        region_type=type_of(block),
        is_unread=is_unread(text, marks),
    )


def read_words(line: Element) -> list[PlacedWord]:
    """Return those words of a line that state where they lie."""
    return [
        PlacedWord(
            word.get("CONTENT", ""),
            read_confidence(word.get("WC")),
            bounding_box(corners),
            tuple(other.text or "" for other in children(word, "ALTERNATIVE")),
        )
        for word in children(line, "String")
        if (corners := _box(word, thinnest=0))
    ]


def _numbers(element: Element, *attributes: str) -> list[float]:
    numbers = parse_numbers(" ".join(element.get(attribute, "").replace(",", ".") for attribute in attributes))
    return numbers if len(numbers) == len(attributes) else []


def _box(element: Element, thinnest: float = 1e-9) -> Points:
    match _numbers(element, "HPOS", "VPOS", "WIDTH", "HEIGHT"):
        case [left, top, width, height] if min(width, height) >= thinnest:
            return box_polygon(left, top, left + width, top + height)
    return ()


def write_texts(root: Element, texts: Mapping[str, PlacedText]) -> None:
    """Replace the words of the lines that `texts` names, and drop what the file claimed about the old ones."""
    lines = {name: line for name, line in lines_by_id(root, "ID").items() if name in texts}
    line_of_word = {word.get("ID", ""): line for line in lines.values() for word in children(line, "String", "SP")}
    taken = {element.get("ID", "") for element in root.iter("{*}*")} - line_of_word.keys()
    for name, line in lines.items():
        text, old, kept = texts[name], children(line, "String", "SP", "HYP"), len(line)
        for number, word in enumerate(text.words):
            if number:
                add(line, "SP")
            string = add(line, "String", CONTENT=word.text, **_position(word.box), WC=confidence_text(word.confidence))
            for other in word.others:
                add(string, "ALTERNATIVE", other)
        if not text.words:  # the schema wants a String in every line
            position = {key: line.get(key) for key in ("HPOS", "VPOS", "WIDTH", "HEIGHT")}
            add(line, "String", CONTENT=text.text, **position, WC=confidence_text(text.confidence))
        if mark := text.origin and mark_for(as_xml_text(text.text), text.origin):
            # An id is the one free field of every version.
            line[kept].set("ID", unique_id(f"{as_xml_id(name)}.{mark}", taken))
        if text.language and not inherited(line, "LANG", "language") and not re.search("ns-v[12]#", str(root.tag)):
            line.set("LANG", text.language)
        replace_children(line, old, list(line)[kept:], after=children(line, "Shape"))
        for element in (line, *line.iterancestors()):
            for claim in _CLAIMS_ABOUT_TEXT:
                element.attrib.pop(claim, "")
    for reference in descendants(root, "ElementRef"):
        names = reference.get("REF", "").split()
        if line_of_word.keys() & names:
            lasting = (inherited(line_of_word[name], "ID") or "" if name in line_of_word else name for name in names)
            reference.set("REF", " ".join(dict.fromkeys(lasting)))


def write_outline(element: Element, outline: Outline) -> None:
    """Give a line or a block its shape, as far as the file's version has room for it."""
    root = element.getroottree().getroot()
    version = " ".join([str(root.tag), *map(str, root.attrib.values())])
    element.attrib.update({key: str(value) for key, value in _position(bounding_box(outline.polygon)).items()})
    element.attrib.pop("BASELINE", "")
    if outline.baseline and not re.search("ns-v[123]#|alto-4-[01]", version):
        element.set("BASELINE", _points(outline.baseline))
    if (old := children(element, "Shape")) or not re.search("ns-v[12]#|alto-3-0", version):
        add(shape := add(element, "Shape"), "Polygon", POINTS=_points(outline.polygon))
        replace_children(element, old, [shape], after=[])


def read_polygon(block: Element) -> Points:
    polygon = block.find("{*}Shape/{*}Polygon")
    return _box(block) if polygon is None else parse_points(polygon.get("POINTS"))


def add_block(root: Element, name: str) -> Element:
    page = descendants(root, "Page")[0]
    space = page.find("{*}PrintSpace")
    return add(add(page, "PrintSpace") if space is None else space, "TextBlock", ID=name)


def write_members(block: Element, lines: list[Element]) -> None:
    """Put the block's `lines` in their place in it, in this order."""
    replace_children(block, [], lines, after=children(block, "Shape"))


def remove_line(root: Element, line: Element) -> None:
    gone = {part.get("ID") for part in line.iter("{*}*")}
    remove(line)
    for reference in descendants(root, "ElementRef"):
        reference.set("REF", " ".join(name for name in reference.get("REF", "").split() if name not in gone))
        while not reference.get("REF") and not children(reference, *_ORDER_PARTS) and _is_part_of_order(reference):
            emptied, reference = reference, next(reference.iterancestors())
            remove(emptied)


def _is_part_of_order(element: Element) -> bool:
    return local_name(element) in ("ReadingOrder", *_ORDER_PARTS)


def write_order(root: Element, blocks: Sequence[Element]) -> None:
    """State the order of the blocks, in the way that the file does."""
    for order in descendants(root, "ReadingOrder"):
        order.clear(keep_tail=True)
        taken = {element.get("ID", "") for element in root.iter("{*}*")}
        group = add(order, "OrderedGroup", ID=unique_id("order", taken))
        for block in blocks:
            add(group, "ElementRef", ID=unique_id("order", taken), REF=block.get("ID"))
        return
    for block in descendants(root, "TextBlock"):
        block.attrib.pop("IDNEXT", "")
    for block, following in pairwise(blocks):
        block.set("IDNEXT", following.get("ID", ""))


def write_image(root: Element, name: str, checksum: str | None) -> None:
    """Say where the image is, and with `checksum` which image it is."""
    element = root
    for step, before in (("Description", ""), ("sourceImageInformation", "MeasurementUnit"), ("fileName", "")):
        if not children(element, step):
            replace_children(element, [], [add(element, step)], after=children(element, before) if before else [])
        element = children(element, step)[0]
    element.text, source = as_xml_text(name), next(element.iterancestors())
    new = [add(source, "fileIdentifier", checksum, fileIdentifierLocation="SHA-256")] if checksum else []
    replace_children(source, [old for old in root.iterfind(_CHECKSUM) if old not in new], new, after=[element])


def new_document(size: tuple[int, int], regions: Sequence[Region]) -> Element:
    """Return an ALTO 4.2 file that still needs `write_image` and `write_texts`."""
    root = new_root(
        "alto", "http://www.loc.gov/standards/alto/ns-v4#", "http://www.loc.gov/standards/alto/v4/alto-4-2.xsd"
    )
    add(add(root, "Description"), "MeasurementUnit", "pixel")
    tags, tag_ids = add(root, "Tags"), dict[tuple[str, str], str]()
    taken = {name for region in regions for name in (region.id, *region.lines)}

    def tag(level: str, label: str | None) -> str | None:
        if label and (level, label) not in tag_ids:
            # Named as in eScriptorium's exports.
            tag_ids[level, label] = unique_id(f"{level[0].upper()}T{len(tag_ids) + 1}", taken)
            add(tags, "OtherTag", ID=tag_ids[level, label], LABEL=label, DESCRIPTION=f"{level} type {label}")
        return tag_ids[level, label] if label else None

    page = add(add(root, "Layout"), "Page", ID="page", PHYSICAL_IMG_NR=1, WIDTH=size[0], HEIGHT=size[1])
    space = add(page, "PrintSpace", **_position((0, 0, *size)))
    for region in regions:
        block = add(space, "TextBlock", ID=region.id, **_position(region.box), TAGREFS=tag("block", region.type))
        add(add(block, "Shape"), "Polygon", POINTS=_points(box_polygon(*region.box)))
        for name, (outline, kind) in region.lines.items():
            position, baseline = _position(bounding_box(outline.polygon)), _points(outline.baseline)
            line = add(block, "TextLine", ID=name, **position, BASELINE=baseline, TAGREFS=tag("line", kind))
            add(add(line, "Shape"), "Polygon", POINTS=_points(outline.polygon))
    if not tag_ids:
        root.remove(tags)
    return root


def _position(box: Box) -> dict[str, int]:
    left, top, right, bottom = box
    return {"HPOS": left, "VPOS": top, "WIDTH": right - left, "HEIGHT": bottom - top}


def _points(points: Points) -> str:
    return " ".join(f"{round(x)} {round(y)}" for x, y in points)

"""Reads and writes PAGE, of any version."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from htr.core.origin import is_unread, mark_for, origin_of
from htr.core.pages import custom
from htr.core.pages.geometry import Outline, Points, bounding_box, box_polygon, parse_numbers, parse_points
from htr.core.pages.layout import Layout, PlacedText, PlacedWord, Region, StatedLine
from htr.core.pages.markup import (
    Element,
    add,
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

ID = "id"

_NAMESPACE = "http://schema.primaresearch.org/PAGE/gts/pagecontent/{}-07-15"
_OURS = "htr"  # the name of our tag in `custom`
_AFTER_LINES = ("TextEquiv", "TextStyle", "CornerPts")  # in a region, or in a table cell of Transkribus
_REGION_TYPES = (  # those that every version's schema allows
    *("paragraph", "heading", "caption", "header", "footer", "page-number", "drop-capital", "credit", "floating"),
    *("signature-mark", "catch-word", "marginalia", "footnote", "footnote-continued", "endnote", "TOC-entry"),
)
_LANGUAGE_NAMES = {
    **{"ar": "Arabic", "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek", "en": "English"},
    **{"es": "Spanish", "fi": "Finnish", "fr": "French", "he": "Hebrew", "hu": "Hungarian", "it": "Italian"},
    **{"la": "Latin", "nl": "Dutch", "no": "Norwegian", "pl": "Polish", "pt": "Portuguese", "ru": "Russian"},
    **{"sv": "Swedish", "tr": "Turkish"},
}
_LANGUAGE_CODES: dict[str | None, str] = {name: code for code, name in _LANGUAGE_NAMES.items()}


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
    stated_size = size[0] if size and min(size[0]) > 0 else None
    return Layout(page.get("imageFilename", ""), stated_size, None, lines, custom.get(page, _OURS, "image"))


def is_newer_than(root: Element, version: int) -> bool:
    return str(root.tag).partition("/pagecontent/")[2][:4] > str(version)


def _index(element: Element) -> float:
    return next(iter(parse_numbers(element.get("index") or custom.get(element, "readingOrder", "index"))), math.inf)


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
    text = _read_text(line) or " ".join(map(_read_text, words))
    return StatedLine(
        id=name,
        region=region.get("id", ""),
        text=text,
        polygon=_read_points(line, "Coords"),
        baseline=_read_points(line, "Baseline"),
        box=box_polygon(*bounding_box(corners)) if corners else None,
        angle=sum(parse_numbers(inherited(line, "orientation")) + parse_numbers(region.get("readingOrientation"))),
        origin=origin_of(text, custom.get(line, _OURS, "origin")),
        language=_LANGUAGE_CODES.get(inherited(line, "primaryLanguage")),
        type=custom.get(line, "structure", "type") or None,
        region_type=custom.get(region, "structure", "type") or region.get("type"),
        is_unread=is_unread(text, custom.get(line, _OURS, "origin")),
    )


def read_words(line: Element) -> list[PlacedWord]:
    """Return those words of a line that state where they lie."""
    words = []
    for word in children(line, "Word"):
        readings = sorted(children(word, "TextEquiv"), key=_index)
        if readings and (corners := _read_points(word, "Coords")):
            text, *others = (text_of(reading, "Unicode") for reading in readings)
            words.append(PlacedWord(text, read_confidence(readings[0].get("conf")), bounding_box(corners), (*others,)))
    return words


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
    """Replace the text of the lines that `texts` names, and drop what the file claimed about the old one."""
    lines = {name: line for name, line in lines_by_id(root, "id").items() if name in texts}
    replaced = {part.get("id") for line in lines.values() for part in line.iter("{*}Word", "{*}Glyph")}
    taken = {element.get("id", "") for element in root.iter("{*}*")} - replaced
    for name, line in lines.items():
        _write_text(line, name, texts[name], taken)
    for region in {next(line.iterancestors()) for line in lines.values()}:
        custom.drop_spans(region)
        _refresh_region_text(region)
    _remove_relations(root, replaced)
    if lines:
        for last_change in descendants(root, "LastChange"):
            last_change.text = _now()
    if any(texts[name].origin == "model" for name in lines):
        for metadata in root.iterfind(".//{*}TranskribusMetadata[@status]"):
            metadata.set("status", "IN_PROGRESS")


def _write_text(line: Element, name: str, text: PlacedText, taken: set[str]) -> None:
    old, kept = children(line, "Word", "TextEquiv"), len(line)
    uses_point_elements = line.find("{*}Coords/{*}Point") is not None
    for index, word in enumerate(text.words):
        element = add(line, "Word", id=unique_id(f"{name}_w{index + 1}", taken))
        if not uses_point_elements:  # which came before `custom`
            custom.put(element, "readingOrder", "index", index)
        _add_points(element, "Coords", box_polygon(*word.box), uses_point_elements)
        main = _add_text(element, word.text, word.confidence)
        if word.others and is_newer_than(line, 2013):  # which had one reading a word
            for rank, reading in enumerate([main, *(_add_text(element, other, None) for other in word.others)]):
                reading.set("index", str(rank))
    _add_text(line, text.text, text.confidence)
    replace_children(line, old, list(line)[kept:], after=children(line, "AlternativeImage", "Coords", "Baseline"))
    custom.drop_spans(line)
    custom.put(line, _OURS, "origin", text.origin and mark_for(as_xml_text(text.text), text.origin))
    if text.language in _LANGUAGE_NAMES and not inherited(line, "primaryLanguage"):
        line.set("primaryLanguage", _LANGUAGE_NAMES[text.language])


def _remove_relations(root: Element, gone: Collection[str | None]) -> None:
    for relation in descendants(root, "Relation"):
        if any(end.get("regionRef", "") in gone for end in relation.iterchildren("{*}*")):
            group = next(relation.iterancestors())
            group.remove(relation)
            if not children(group, "Relation"):  # the schema allows no empty group
                next(group.iterancestors()).remove(group)


def _refresh_region_text(region: Element) -> None:
    old, lines = children(region, "TextEquiv"), children(region, "TextLine")
    if any(text_of(copy, "Unicode") for copy in old):
        text = "\n".join(_read_text(line) for _, line in _by_index([("", line) for line in lines]))
        replace_children(region, old, [_add_text(region, text, None)], after=lines or _before_lines(region))


def _before_lines(region: Element) -> list[Element]:
    return [child for child in region.iterchildren("{*}*") if local_name(child) not in ("TextLine", *_AFTER_LINES)]


def write_outline(element: Element, outline: Outline) -> None:
    """Give a line or a region its shape."""
    old, kept = children(element, "Coords", "Baseline"), len(element)
    uses_point_elements = is_newer_than(element, 2000) and not is_newer_than(element, 2012)
    _add_points(element, "Coords", outline.polygon, uses_point_elements)
    if outline.baseline and not uses_point_elements:
        _add_points(element, "Baseline", outline.baseline)
    replace_children(element, old, list(element)[kept:], after=children(element, "AlternativeImage"))


def read_polygon(region: Element) -> Points:
    return _read_points(region, "Coords") or ()


def add_block(root: Element, name: str) -> Element:
    return add(descendants(root, "Page")[0], "TextRegion", id=name)


def write_members(region: Element, lines: list[Element]) -> None:
    """Put the region's `lines` in their place in it, in this order."""
    replace_children(region, [], lines, after=_before_lines(region))
    is_numbered = any(custom.get(line, "readingOrder", "index") for line in lines)
    for index, line in enumerate(lines):
        if line.get("index"):
            line.set("index", str(index))
        if is_numbered:
            custom.put(line, "readingOrder", "index", index)
    custom.drop_spans(region)
    _refresh_region_text(region)


def remove_line(root: Element, line: Element) -> None:
    _remove_relations(root, {part.get("id") for part in line.iter("{*}*")})
    remove(line)


def write_order(root: Element, regions: Sequence[Element]) -> None:
    """State the order of the regions that have lines. The others of the old order follow them."""
    page = descendants(root, "Page")[0]
    old = children(page, "ReadingOrder")
    names = [region.get("id", "") for region in regions] + [name for one in old for name in _referenced_regions(one)]
    order, taken = add(page, "ReadingOrder"), {element.get("id", "") for element in root.iter("{*}*")}
    group = add(order, "OrderedGroup", id=unique_id("order", taken))
    for index, name in enumerate(dict.fromkeys(names)):
        add(group, "RegionRefIndexed", index=index, regionRef=name)
    replace_children(page, old, [order], after=children(page, "AlternativeImage", "Border", "PrintSpace"))
    for index, region in enumerate(regions):
        if custom.get(region, "readingOrder", "index"):
            custom.put(region, "readingOrder", "index", index)


def write_image(root: Element, name: str, checksum: str | None) -> None:
    """Say where the image is, and with `checksum` which image it is."""
    page = descendants(root, "Page")[0]
    page.set("imageFilename", as_xml_text(name))
    custom.put(page, _OURS, "image", checksum)


def new_document(size: tuple[int, int], regions: Sequence[Region], version: int) -> Element:
    """Return a PAGE file of 2013 or 2019 that still needs `write_image` and `write_texts`."""
    namespace = _NAMESPACE.format(version)
    root = new_root("PcGts", namespace, f"{namespace}/pagecontent.xsd")
    metadata = add(root, "Metadata")
    for name, text in (("Creator", "mdlstm-htr"), ("Created", _now()), ("LastChange", _now())):
        add(metadata, name, text)
    page = add(root, "Page", imageFilename="", imageWidth=size[0], imageHeight=size[1])
    if regions:
        order = add(add(page, "ReadingOrder"), "OrderedGroup", id="page")
        for index, region in enumerate(regions):
            add(order, "RegionRefIndexed", index=index, regionRef=region.id)
    for index, region in enumerate(regions):
        block = add(page, "TextRegion", id=region.id, type=region.type if region.type in _REGION_TYPES else None)
        _describe(block, index, region.type)
        _add_points(block, "Coords", box_polygon(*region.box))
        for row, (name, (outline, kind)) in enumerate(region.lines.items()):
            line = add(block, "TextLine", id=name)
            _describe(line, row, kind)
            _add_points(line, "Coords", outline.polygon)
            _add_points(line, "Baseline", outline.baseline)
    return root


def _describe(element: Element, index: int, kind: str | None) -> None:
    custom.put(element, "readingOrder", "index", index)
    custom.put(element, "structure", "type", kind)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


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

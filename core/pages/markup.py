"""Safe XML parsing, and the element handling that ALTO and PAGE share. Namespaces are ignored when reading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from lxml import etree

from htr.core.errors import HtrError
from htr.core.pages.geometry import parse_numbers
from htr.core.pages.layout import PageFormat

Element: TypeAlias = etree._Element

MAX_XML_BYTES = 64_000_000

_FORMAT_BY_ROOT: dict[str, PageFormat] = {"alto": "alto", "PcGts": "page"}
_SCHEMA_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance"
_NOT_XML_TEXT = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(content: bytes, name: str) -> tuple[Element, PageFormat]:
    if len(content) > MAX_XML_BYTES:
        raise HtrError(f"{name}: it is over the limit of {MAX_XML_BYTES:,} bytes. Export one page a file.")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, strip_cdata=False)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise HtrError(f"{name}: this is not well-formed XML ({error.msg}). Export it again.") from error
    declarations = root.getroottree().docinfo.internalDTD
    if (declarations and declarations.entities()) or next(root.iter(etree.Entity), None) is not None:
        raise HtrError(f"{name}: it uses XML entities of its own, which are not read. Write their text out.")
    if local_name(root) not in _FORMAT_BY_ROOT:
        raise HtrError(f"{name}: its root is <{local_name(root)}>. Export the page as ALTO or PAGE.")
    if (pages := len(descendants(root, "Page"))) != 1:
        raise HtrError(f"{name}: it describes {pages} pages. Export one page a file.")
    return root, _FORMAT_BY_ROOT[local_name(root)]


def is_other_xml(path: Path) -> bool:
    """Tell the METS and metadata files of an export from its pages. A damaged file may be a page."""
    try:
        with path.open("rb") as file:
            _, root = next(etree.iterparse(file, events=("start",), resolve_entities=False))
    except (OSError, etree.XMLSyntaxError, StopIteration):
        return False
    return local_name(root) not in _FORMAT_BY_ROOT


def stated_image(path: Path) -> str:
    """Return the name of the image that a file states, reading no further than that."""
    with suppress(OSError, etree.XMLSyntaxError), path.open("rb") as file:
        for event, element in etree.iterparse(file, events=("start", "end"), resolve_entities=False):
            if local_name(element) == "Page":
                return str(element.get("imageFilename", ""))
            if event == "end" and local_name(element) == "fileName":
                return (element.text or "").strip()
    return ""


def serialize(root: Element) -> bytes:
    tree = root.getroottree()
    return (
        etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=tree.docinfo.standalone or None) + b"\n"
    )


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def children(element: Element, *names: str) -> list[Element]:
    return [child for child in element if local_name(child) in names]


def descendants(element: Element, name: str) -> list[Element]:
    return list(element.iter("{*}" + name))


def text_of(element: Element, path: str) -> str:
    """Return the text at a path such as `Description/MeasurementUnit`, or nothing."""
    found = element.find("/".join("{*}" + step for step in path.split("/")))
    return "" if found is None else "".join(map(str, found.itertext())).strip()


def inherited(element: Element, *attributes: str) -> str | None:
    """Return the value of one of `attributes` on the element, or on the nearest one around it that has any."""
    values = (outer.get(attribute) for outer in (element, *element.iterancestors()) for attribute in attributes)
    return next(filter(None, values), None)


def as_xml_text(text: str) -> str:
    return _NOT_XML_TEXT.sub("\ufffd", text)


def as_xml_id(name: str) -> str:
    return re.sub(r"^(?![A-Za-z_])|[^A-Za-z0-9_.-]", "_", name)


def unique_id(wanted: str, taken: set[str]) -> str:
    """Return `wanted`, numbered if it is `taken`, and note that it now is."""
    name, number = wanted, len(taken)
    while name in taken:
        name, number = f"{wanted}_{number}", number + 1
    taken.add(name)
    return name


def lines_by_id(root: Element, attribute: str) -> dict[str, Element]:
    """Return the text lines in file order. One that has no id, or another's, is given a name."""
    taken: set[str] = set()
    lines = enumerate(descendants(root, "TextLine"), start=1)
    return {unique_id(line.get(attribute) or f"line_{number}", taken): line for number, line in lines}


def rank_in(ranks: Mapping[str, int], line: Element, attribute: str) -> int:
    """Return the place in the reading order of the line, or of the nearest block around it that has one."""
    ids = (element.get(attribute, "") for element in (line, *line.iterancestors()))
    return next((ranks[name] for name in ids if name in ranks), len(ranks))


def new_root(name: str, namespace: str, schema: str) -> Element:
    root = etree.Element(f"{{{namespace}}}{name}", nsmap={None: namespace, "xsi": _SCHEMA_INSTANCE})
    root.set(f"{{{_SCHEMA_INSTANCE}}}schemaLocation", f"{namespace} {schema}")
    return root


def add(parent: Element, name: str, text: str | None = None, /, **attributes: object) -> Element:
    """Append a child in its parent's namespace, leaving out attributes that are None."""
    values = {key: as_xml_text(str(value)) for key, value in attributes.items() if value is not None}
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), values)
    child.text = text and as_xml_text(text)
    return child


def replace_children(parent: Element, old: Iterable[Element], new: list[Element], after: list[Element]) -> None:
    """Remove `old`, and move the children `new` to follow the last of `after`, indented like their siblings."""
    indent = parent.text if parent.text and parent.text.isspace() else None
    closing = next((child.tail for child in reversed(parent) if child.tail), None)
    for child in old:
        parent.remove(child)
    position = parent.index(after[-1]) + 1 if after else 0
    for child in reversed(new):
        child.tail = indent
        parent.insert(position, child)
    if after:
        after[-1].tail = indent
    if len(parent):
        parent[-1].tail = closing


def remove(element: Element) -> None:
    parent = next(element.iterancestors())
    replace_children(parent, [element], [], after=[])


def put_in_order(elements: Sequence[Element]) -> None:
    """Let siblings swap places, leaving what lies between them where it is."""
    parent = next(elements[0].iterancestors())
    places = {child: place for place, child in enumerate(parent)}
    arranged, tails = list(places), [child.tail for child in places]
    for place, element in zip(sorted(places[element] for element in elements), elements, strict=True):
        arranged[place] = element
    for child, tail in zip(arranged, tails, strict=True):
        child.tail = tail
        parent.append(child)


def read_confidence(text: str | None) -> float | None:
    return next((number for number in parse_numbers(text) if 0 <= number <= 1), None)


def confidence_text(confidence: float | None) -> str | None:
    return None if confidence is None or not confidence >= 0 else f"{min(confidence, 1):.3f}"

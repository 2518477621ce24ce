"""Changes the lines of an ALTO or PAGE file as an editor does, and keeps all else that is in the file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from types import ModuleType

from rapidfuzz.distance import LCSseq

from htr.core.errors import HtrError
from htr.core.lines import Origin
from htr.core.pages import markup
from htr.core.pages.geometry import Outline, Point, Points, bounding_box, box_polygon, scaled
from htr.core.pages.layout import PageFormat, PlacedText, PlacedWord
from htr.core.pages.markup import Element
from htr.core.pages.page import DIALECTS, Page


@dataclass(frozen=True)
class WrittenLine:
    """A line with its text, in whole pixels of the page's image."""

    id: str  # within its file
    outline: Outline  # with no points if the file's are of no use
    text: str = ""
    origin: Origin | None = None  # None if it is unread
    words: tuple[PlacedWord, ...] = ()
    language: str | None = None


def whole_pixels(outline: Outline | None) -> Outline:
    def rounded(points: Points) -> Points:
        return tuple((round(x), round(y)) for x, y in points)

    return Outline(rounded(outline.polygon), rounded(outline.baseline)) if outline else Outline(())


def written_lines(page: Page) -> list[WrittenLine]:
    """Return the lines of a page in reading order, with the words that its file has."""
    words: dict[str, tuple[PlacedWord, ...]] = {}
    if page.format:
        dialect = DIALECTS[page.format]
        elements = markup.lines_by_id(markup.parse(page.content, page.name)[0], dialect.ID)
        words = {name: _scaled_words(dialect.read_words(line), page.scale) for name, line in elements.items()}
    return [
        WrittenLine(
            line.element_id,
            whole_pixels(line.outline),
            line.text or "",
            None if line.is_unread else line.origin,
            words.get(line.element_id, ()),
            line.language,
        )
        for line in page.lines
    ]


def edited(page: Page, lines: Sequence[WrittenLine]) -> bytes:
    """Return the page's file with exactly `lines`, in their order. Only what differs is written."""
    content = page.content if page.format else page.serialize("alto", {})
    root, format = markup.parse(content, page.name)
    dialect, to_file = DIALECTS[format], (1 / page.scale[0], 1 / page.scale[1])
    before = {line.id: line for line in written_lines(page)}
    if [(line.id, line.outline) for line in lines] != [(line.id, line.outline) for line in before.values()]:
        shapes = {line.id: line.outline for line in lines}
        new_shapes = {
            name: Outline(scaled(shape.polygon, to_file), scaled(shape.baseline, to_file))
            for name, shape in shapes.items()
            if name not in before or shape != before[name].outline
        }
        _Arrangement(root, dialect, page.name).change(list(before), list(shapes), new_shapes)
    retyped = (
        line for line in lines if line.id not in before or line != replace(before[line.id], outline=line.outline)
    )
    dialect.write_texts(root, {line.id: _placed(line, to_file) for line in retyped})
    return markup.serialize(root)


def converted(page: Page, lines: Sequence[WrittenLine], format: PageFormat, image_name: str) -> bytes:
    """Return the page's file in `format`. `lines` are its own, and give a new file its words."""
    content = page.serialize(format, {}, image_name=image_name)
    if format == page.format:
        return content
    root, dialect = markup.parse(content, page.name)[0], DIALECTS[format]
    texts = (_placed(line, (1, 1)) for line in lines if line.outline.polygon)
    dialect.write_texts(root, dict(zip(markup.lines_by_id(root, dialect.ID), texts, strict=True)))
    return markup.serialize(root)


def _placed(line: WrittenLine, scale: Point) -> PlacedText:
    return PlacedText(line.text, None, list(_scaled_words(line.words, scale)), line.origin, line.language)


def _scaled_words(words: Iterable[PlacedWord], scale: Point) -> tuple[PlacedWord, ...]:
    return tuple(replace(word, box=bounding_box(scaled(box_polygon(*word.box), scale))) for word in words)


class _Arrangement:
    """The lines of a file and the blocks that they lie in. Both formats read a block's lines one after the other."""

    def __init__(self, root: Element, dialect: ModuleType, name: str) -> None:
        self._root, self._dialect, self._name = root, dialect, name
        self._lines = markup.lines_by_id(root, dialect.ID)
        for line_id, line in self._lines.items():  # a line with no id is known by its place, which may now change
            line.set(dialect.ID, line_id)
        self._taken = {element.get(dialect.ID, "") for element in root.iter("{*}*")}
        self._homes = {line_id: next(line.iterancestors()) for line_id, line in self._lines.items()}

    def change(self, old: list[str], new: list[str], shapes: dict[str, Outline]) -> None:
        members = {block: list(names) for block, names in groupby(old, self._homes.__getitem__)}
        homes = self._new_homes(old, new, shapes)
        for name in set(old) - set(new):
            self._dialect.remove_line(self._root, self._lines[name])
        for name in new:
            if name not in self._lines:
                self._add_line(name, homes[name])
            if name in shapes:
                self._dialect.write_outline(self._lines[name], shapes[name])
                self._make_room(homes[name], shapes[name].polygon)
        blocks = {block: list(names) for block, names in groupby(new, homes.__getitem__)}
        changed = {
            block: [self._lines[name] for name in blocks.get(block, ())]
            for block in (*blocks, *members)
            if blocks.get(block) != members.get(block)
        }
        for block, lines in changed.items():
            block.extend(lines)
        for block, lines in changed.items():  # now that every line has left its old block
            self._dialect.write_members(block, lines)
        self._order(list(blocks), new)

    def _new_homes(self, old: list[str], new: list[str], shapes: dict[str, Outline]) -> dict[str, Element]:
        """A line stays in its block, unless it was moved in among the lines of another."""
        homes = {name: self._homes[name] for name in new if name in self._homes}
        if len(list(groupby(homes.values()))) > len(set(homes.values())):
            unmoved = LCSseq.editops(old, new).as_matching_blocks()
            homes = {name: homes[name] for run in unmoved for name in new[run.b : run.b + run.size]}
        for place, name in enumerate(new):
            if name not in homes:
                following = next((homes[later] for later in new[place:] if later in homes), None)
                near = [homes[new[place - 1]]] if place else []
                near += [] if following is None else [following]
                polygon = shapes[name].polygon if name in shapes else self._dialect.read_polygon(self._lines[name])
                homes[name] = min(near, key=lambda block: self._distance(block, polygon)) if near else self._add_block()
        return homes

    def _distance(self, block: Element, polygon: Points) -> float:
        """From the middle of a line to a block's box."""
        if not polygon or not (outline := self._dialect.read_polygon(block)):
            return 0
        (left, top, right, bottom), box = bounding_box(outline), bounding_box(polygon)
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        return max(left - x, 0, x - right) + max(top - y, 0, y - bottom)

    def _make_room(self, block: Element, polygon: Points) -> None:
        """Let a box grow around a line that lies outside it. An outline of more corners is someone's work."""
        corners = self._dialect.read_polygon(block)
        if not corners or (len(corners) <= 4 and self._distance(block, polygon)):
            self._dialect.write_outline(block, Outline(box_polygon(*bounding_box([*corners, *polygon]))))

    def _add_block(self) -> Element:
        block: Element = self._dialect.add_block(self._root, markup.unique_id("region", self._taken))
        return block

    def _add_line(self, name: str, block: Element) -> None:
        # An id that is no XML name is let through: other tools write such, and a line that is put back keeps its own.
        if name in self._taken or not name.strip() or name != markup.as_xml_text(name):
            raise HtrError(f"{self._name}: a new line cannot have the id {name!r}. Use an unused XML name.")
        self._lines[name] = markup.add(block, "TextLine", **{self._dialect.ID: name})

    def _order(self, blocks: list[Element], names: list[str]) -> None:
        def is_in_order() -> bool:
            return [line.id for line in self._dialect.read(self._root).lines] == names

        if not is_in_order() and len({block.getparent() for block in blocks}) == 1:
            markup.put_in_order(blocks)  # many tools go by the file's order alone
        if not is_in_order():
            for block in blocks:
                block.set(self._dialect.ID, block.get(self._dialect.ID) or markup.unique_id("region", self._taken))
            self._dialect.write_order(self._root, blocks)

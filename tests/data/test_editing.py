"""Editing the lines of a file that another tool wrote."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from benchmarks.page_files import all_but_text, schema_checker
from htr.core.pages import Page, box_polygon
from htr.core.pages.editing import WrittenLine, edited, written_lines
from htr.core.pages.geometry import Outline
from htr.core.pages.layout import PlacedWord

IMAGE = Image.new("L", (400, 400), 255)
BLOCKS = {"r1": ["a", "b"], "r2": ["c"], "r3": ["d", "e"]}


def alto(order=""):
    def line(name):
        box = f'HPOS="10" VPOS="{20 + 30 * (ord(name) - 97)}" WIDTH="150" HEIGHT="20"'
        return f'<TextLine ID="{name}" {box} TAGREFS="t"><String ID="w{name}" CONTENT="{name}" {box}/></TextLine>'

    blocks = "<!--kept-->".join(
        f'<TextBlock ID="{block}" HPOS="0" VPOS="0" WIDTH="200" HEIGHT="170">{"".join(map(line, names))}</TextBlock>'
        for block, names in BLOCKS.items()
    )
    return (
        '<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><MeasurementUnit>pixel</MeasurementUnit>'
        f'</Description><Tags><OtherTag ID="t" LABEL="kept"/></Tags>{order}<Layout>'
        f'<Page ID="p" PHYSICAL_IMG_NR="1" WIDTH="200" HEIGHT="200"><PrintSpace>{blocks}</PrintSpace></Page>'
        "</Layout></alto>"
    ).encode()


def page_xml(version):
    content = opened(alto()).serialize("page", {}, page_version=version, image_name="p.png")
    copy = b"<TextEquiv><Unicode>old</Unicode></TextEquiv></TextRegion><!--kept-->"
    return content.replace(b"</TextRegion>", copy)


def opened(content):
    return Page.from_xml(content, IMAGE)


def new_line(name):
    outline = Outline(box_polygon(20, 360, 300, 390), ((20, 380), (300, 380)))
    return WrittenLine(name, outline, "new", "model", (PlacedWord("new", 0.5, (20, 360, 80, 390)),))


_REFERENCES = "".join(f'<ElementRef ID="o{name}" REF="{name}"/>' for name in "abcde")
FILES = {
    "alto at half size": alto(),
    "alto with links": alto().replace(b'ID="r1"', b'ID="r1" IDNEXT="r3"').replace(b'ID="r3"', b'ID="r3" IDNEXT="r2"'),
    "page 2013": page_xml(2013),
    "page 2019": page_xml(2019),
    "alto 4.3": alto(f'<ReadingOrder><OrderedGroup ID="o">{_REFERENCES}</OrderedGroup></ReadingOrder>'),
}


@pytest.mark.parametrize("kind", FILES)
@given(rounds=st.lists(st.lists(st.sampled_from("abcdexy"), unique=True), min_size=1, max_size=2))
def test_any_arrangement_is_read_back(kind, rounds):
    page = opened(FILES[kind])
    known = {line.id: line for line in [*written_lines(page), new_line("x"), new_line("y")]}
    for names in rounds:
        page = opened(edited(page, [known[name] for name in names]))
        assert written_lines(page) == [known[name] for name in names]
        assert b"<!--kept-->" in page.content
        assert not any(f'REF="{name}"'.encode() in page.content for name in known.keys() - names)


@pytest.mark.parametrize("kind", list(FILES)[:-1])
def test_edited_files_are_valid(shared, kind):
    errors, page = schema_checker(shared / "schemas"), opened(FILES[kind])
    known = {line.id: line for line in written_lines(page)}
    known["x"] = replace(new_line("x"), words=(PlacedWord("new", 0.5, (20, 360, 80, 390), ("now",)),))
    for names in ["xabcde", "decab", "adbxe", "c", "", "x"]:
        page = opened(edited(page, [known[name] for name in names]))
        assert errors(page.content) == []


@pytest.mark.parametrize("kind", FILES)
def test_a_correction_changes_nothing_else(kind):
    page = opened(FILES[kind])
    first, *others = written_lines(page)
    content = edited(page, [replace(first, text="typed", words=()), *others])
    assert all_but_text(content) == all_but_text(page.content)
    assert [line.text for line in written_lines(opened(content))] == ["typed", *(line.text for line in others)]


def test_a_block_that_is_moved_whole_keeps_its_lines():
    page = opened(FILES["page 2019"])
    a, b, c, d, e = written_lines(page)
    assert [line.region for line in opened(edited(page, [c, a, b, e, d])).lines] == ["r2", "r1", "r1", "r3", "r3"]
    assert [line.region for line in opened(edited(page, [a, d, b, c, e])).lines] == ["r1", "r1", "r1", "r2", "r3"]

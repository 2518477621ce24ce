"""Typing, and changing the lines of a page."""

from PIL import Image

from tests.planted import write_page
from tests.web.workbench import expect, stored, unread_page


def test_a_collection_is_corrected_by_keyboard_alone(start, folder):
    tab = start(one=["ccdd c? dd", "<b", "d?d abcd"], two=["dd"])
    tab.shows(["ccdd ca dd", "<b", "dad abcd"])
    expect(tab(".line mark")).to_have_text(["ca", "dad"])
    tab.press("Tab")
    tab.type("cé")
    tab.press("Tab")  # to a later line
    assert tab.cursor() == [3, 0, 3]
    expect(tab("#other-readings button").first).to_have_text("dad")
    tab.press("Alt+ArrowDown")
    tab.shows(["ccdd cé dd", "<b", "dbd abcd"])
    tab.press("Alt+ArrowUp", "Alt+ArrowDown", "Enter", "Enter")  # the second Enter is on "Next page"
    tab.shows(["dd"])
    tab.type("<i>&amp; ")
    tab.is_saved()
    assert stored(folder / "one.xml") == ["ccdd cé dd*", "<b", "dbd abcd*"]
    assert stored(folder / "two.xml") == ["<i>&amp; dd*"]
    tab.page.reload()
    tab.shows(["<i>&amp; dd"])
    tab.press("PageUp")
    expect(tab("#page-progress")).to_have_text("2 of 3 lines checked")
    assert tab.cursor() == [2, 0, 0], "work goes on at the first line that is not checked"


def test_typing_checks_a_line_again_after_its_mark_was_taken_off(start, folder):
    tab = start(page=["ab", "cd"])
    tab.shows(["ab", "cd"])
    tab.press("Enter", "a", "Shift+Enter")
    tab.is_saved()
    assert stored(folder / "page.xml") == ["ab*", "acd~"]
    tab.press("End", "Space")
    tab.is_saved()  # the file has no space at the end, but the next word needs it
    tab.page.keyboard.insert_text("b\tc\x01")
    tab.is_saved()
    assert stored(folder / "page.xml") == ["ab*", "acd b c*"]


def test_a_reading_never_passes_for_a_persons_text(start, folder):
    tab = start(page=["ab", "cd", "dd"])
    tab.shows(["ab", "cd", "dd"])
    tab.press("Enter", "Enter")
    tab.is_saved()
    tab.page.reload()
    tab.shows(["ab", "cd", "dd"])
    tab.press("ArrowUp", "Control+j", "ArrowUp", "Shift+Enter")
    tab.is_saved()
    assert stored(folder / "page.xml") == ["ab", "cd dd~"]


def test_lines_are_split_joined_moved_and_deleted_and_all_of_it_undone(start, folder):
    tab = start(page=["ab cccd", "dd", "ba"])
    tab.shows(["ab cccd", "dd", "ba"])
    outline = tab.outline(0)
    steps = [
        (["ArrowRight", "ArrowRight", "Control+Enter"], ["ab", "cccd", "dd", "ba"]),
        (["Alt+Shift+ArrowDown"], ["ab", "dd", "cccd", "ba"]),
        (["ArrowUp", "Control+d"], ["ab", "cccd", "ba"]),
        (["ArrowUp", "Control+j"], ["ab cccd", "ba"]),
    ]
    for keys, texts in steps:
        tab.press(*keys)
        tab.shows(texts)
        tab.is_saved()
        assert stored(folder / "page.xml") == texts
        if len(texts) == 4:
            assert 155 < max(tab.outline(0))[0] < 180, "the cut lies in the gap between the words"
    tab.press(*["Control+z"] * 4)
    tab.is_saved()
    assert stored(folder / "page.xml") == ["ab cccd", "dd", "ba"] and tab.outline(0) == outline
    tab.press(*["Control+Shift+z"] * 4)
    tab.shows(["ab cccd", "ba"])
    tab("[data-command=remove]").dblclick()
    tab.is_saved()
    assert len(stored(folder / "page.xml")) == 1, "a double click deletes one line"


def test_a_drawn_line_takes_its_place_and_its_late_reading_leaves_the_cursor_alone(start, folder, tmp_path):
    xml, image = unread_page(tmp_path, ["abcd", "cc", "dab"])
    before, _, rest = xml.read_text().partition('<TextLine ID="l1"')
    xml.write_text(before + rest.partition("</TextLine>")[2])
    tab = start(xml, image)
    tab.shows(["abcd", "dab"])
    release = tab.hold("**/read")
    tab.command("add")
    tab.drag((95, 115), (200, 150))
    tab.press("ArrowDown")
    tab.page.keyboard.insert_text("my ")  # one step to undo, however slow the machine
    view = tab.view()
    release()
    tab.shows(["abcd", "cc", "my dab"])
    assert (tab.cursor(), tab.view()) == ([3, 3, 3], view)
    tab.is_saved()
    assert stored(folder / "page.xml") == ["abcd", "cc", "my dab*"]
    tab.press("Control+z", "Control+z")
    tab.shows(["abcd", "dab"])


def test_reshaping_keeps_a_slant_and_typed_text_and_a_slipped_click_changes_nothing(start, folder, tmp_path):
    xml, image = unread_page(tmp_path, ["abcd", "cc", "dab"])
    slanted = '<Shape><Polygon POINTS="100 36 220 40 220 68 100 64"/></Shape></TextLine>'
    xml.write_text(xml.read_text().replace("</TextLine>", slanted, 1))
    tab = start(xml, image)
    tab.shows(["abcd", "cc", "dab"])
    outline = tab.outline(0)
    tab.command("reshape")
    x, y = tab.on_screen((130, 52))
    tab.drag_on_screen((x, y), (x + 4, y + 4))
    assert tab.outline(0) == outline
    tab.drag_handle("corner", 0, 12)
    assert tab.outline(0) == [*outline[:3], (100, 76)]
    tab.drag_handle("tilt", 0, 20)
    assert tab.outline(0)[1][1] > 55
    tab.press("Control+z", "Control+z")
    tab.drag_handle("end", -63, 0)
    tab.shows(["ab", "cc", "dab"])
    assert {(100, 36), (100, 64)} < set(tab.outline(0)) and min(y for x, y in tab.outline(0) if x > 150) == 38
    tab.type("d")
    tab.drag((130, 52), (130, 292))
    tab.shows(["cc", "dab", "dab"])  # a moved line takes its new place, and keeps what was typed
    tab.is_saved()
    assert stored(folder / "page.xml") == ["cc", "dab", "dab*"]
    tab.press(*["Control+z"] * 3)
    tab.shows(["abcd", "cc", "dab"])
    assert tab.outline(0) == outline


def test_a_line_drawn_on_a_turned_page_is_read_that_way_up(start, folder, tmp_path):
    xml = write_page(tmp_path, ["abcd"])
    Image.open(xml.with_suffix(".png")).rotate(90, expand=True).save(xml.with_suffix(".png"))
    xml.write_text(xml.read_text().partition("<Page")[0] + '<Page ID="p" WIDTH="480" HEIGHT="600"/></Layout></alto>')
    tab = start(xml, xml.with_suffix(".png"))
    expect(tab("#page-state")).to_contain_text("has no lines")
    tab.shows([])
    tab.command("turn")
    tab.command("add")
    tab.drag((36, 500), (68, 380))
    tab.shows(["abcd"])
    tab.is_saved()
    tab.page.reload()
    assert tab.on_screen((50, 500))[0] < tab.on_screen((50, 380))[0], "it opens turned"


def test_finding_the_lines_again_keeps_the_checked_ones_and_can_be_undone(start, folder):
    tab = start(page=["ab", "cd"])
    tab.shows(["ab", "cd"])
    tab.drag((400, 300), (380, 280))  # panning leaves the cursor in its line
    tab.page.keyboard.insert_text("mine ")
    tab.command("turn")
    tab.command("add")
    tab.drag((90, 110), (60, 10))
    assert tab.cursor()[0] == 3, "a note across the margin does not break into the text"
    tab.page.get_by_role("button", name="Read it this way up").click()
    expect(tab("#notices")).to_contain_text("Found")
    tab.is_saved()
    assert "mine ab*" in stored(folder / "page.xml") and not tab("[data-id=l1]").count()
    tab.press(*["Control+z"] * 3)
    tab.is_saved()
    assert stored(folder / "page.xml") == ["mine ab*", "cd"]
    assert tab.on_screen((0, 0))[0] < tab.on_screen((600, 0))[0]


def test_a_new_line_finds_its_place_in_columns_and_rows(start):
    place = """async ([boxes, box]) => {
        const { boxOf, placeAmong } = await import("./web/geometry.js");
        const of = ([left, right, y]) => boxOf([[left, y], [right, y + 20]]);
        return placeAmong(boxes.map(of), of(box));
    }"""
    spread = [(0, 400, y) for y in (0, 40, 80)] + [(420, 800, y) for y in (0, 80)]
    table = [(0, 100, 0), (200, 300, 0), (400, 500, 0), (0, 100, 40), (400, 500, 40)]
    cases = [
        (spread, (420, 800, 40), 4),
        (spread, (420, 800, -40), 3),
        (spread, (0, 400, 120), 3),
        (spread, (420, 800, 120), 5),
        (table, (200, 300, 40), 4),
        ([(0, 400, 0), (0, 150, 40), (0, 400, 80)], (200, 400, 42), 2),
        ([(0, 400, 0), (250, 400, 40), (0, 400, 80)], (0, 200, 42), 1),
    ]
    page = start().page
    assert [page.evaluate(place, [boxes, box]) for boxes, box, _ in cases] == [index for *_, index in cases]

"""Getting files in, getting about, and getting the text out."""

import zipfile

import httpx
import pypdfium2

from htr.core.datasets import read_lines
from htr.decode import Recognizer
from tests.planted import line_image, write_page, write_pdf
from tests.web.workbench import PATIENCE, expect, stored, unread_page

PASTE = """(target, [bytes, text]) => {
    const data = new DataTransfer();
    if (text) for (const type of ["text/plain", "text/html"]) data.setData(type, text);
    data.items.add(new File([new Uint8Array(bytes)], "image.png"));
    return target.dispatchEvent(new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData: data }));
}"""


def drop(tab, *paths):
    """As from a file manager, which is the only way for a page to get a folder."""
    expect(tab("body.with-folder, body.without-folder")).to_be_attached()
    session = tab.page.context.new_cdp_session(tab.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 400, "data": data})


def test_a_dropped_folder_is_saved_with_its_transcriptions(start, folder, tmp_path):
    box = tmp_path / "box #1"
    write_page(box / "inner", ["cc", "dd"], "a 50%")  # whose ALTO file says "ab" twice
    for name in ".DS_Store", "notes.doc":
        (box / name).write_text("x")
    tab = start()
    assert not tab.serious_findings()
    drop(tab, box)
    tab.shows(["ab", "ab"])
    expect(tab(".notice.problem")).to_have_count(1)
    expect(tab(".notice.problem")).to_contain_text("notes.doc")
    assert stored(folder / "box #1" / "inner" / "a 50%.xml") == ["ab*", "ab*"]

    view, image = tab.view(), list((box / "inner" / "a 50%.png").read_bytes())
    assert tab("textarea").first.evaluate(PASTE, [image, "word"]), "text from an office program comes with a picture"
    tab("textarea").first.evaluate(PASTE, [image, None])
    expect(tab("#page-list .name")).to_contain_text(["a 50%.png", "pasted-"])
    assert (tab.view(), tab.cursor()) == (view, [1, 0, 0])
    assert tab("#notices").bounding_box()["y"] >= sum(tab("#text").bounding_box()[side] for side in ("y", "height"))


def test_the_list_orders_and_moves_pages_and_a_failed_one_keeps_its_place(start, folder, tmp_path):
    (broken := tmp_path / "p2.png").write_bytes(b"no image")
    tab = start(broken, p1=["ab"], p3=["cd"], p10=["c? d?d"])
    tab.lists(["p1.png", "p2.png", "p3.png", "p10.png"])
    expect(tab("#collection-progress")).to_have_text("4 pages · 0 of 3 lines checked")
    expect(tab("#page-list img")).to_have_count(3)
    tab.press("PageDown")
    expect(tab("#page-state")).to_contain_text("This page cannot be read. p2.png")
    tab("#page-order").select_option("worst")
    expect(tab("#page-list .name").nth(1)).to_have_text("p10.png")
    tab("#page-order").select_option("files")

    tab("#files").set_input_files(unread_page(tmp_path, ["dd"], "p2")[1])
    tab.has_scan()
    tab.lists(["p1.png", "p2.png", "p3.png", "p10.png"])
    tab("#page-menu-button").click()
    tab.command("pageEarlier")
    tab.lists(["p2.png", "p1.png", "p3.png", "p10.png"])
    tab("#page-list a").last.drag_to(tab("#page-list a").first)
    tab.lists(["p10.png", "p2.png", "p1.png", "p3.png"])
    tab("#page-number").fill("4")
    tab.press("Enter")
    tab.shows(["cd"])
    tab.page.reload()
    tab.lists(["p10.png", "p2.png", "p1.png", "p3.png"])
    tab.page.go_back()
    expect(tab("#page-name")).to_have_text("p2.png")


def test_a_hit_opens_at_its_line(start):
    tab = start(one=["ab"], two=["cc", "dd abcd", "dd"])
    expect(tab("#collection-progress")).to_contain_text("4 lines")

    def search():
        tab.press("Control+k")
        tab.type("abcd\n")
        expect(tab("#search-status")).to_contain_text("hit")
        return "yet" not in tab("#search-status").inner_text()

    tab.until(search)
    tab.until(lambda: tab("#hits img").first.evaluate("image => image.naturalWidth"))
    assert not tab.serious_findings()
    tab.press("ArrowDown", "Enter")
    tab.shows(["cc", "dd abcd", "dd"])
    assert tab.cursor()[0] == 2


def test_downloads_hold_the_last_keystroke(start, model, tmp_path):
    tab = start(one=["ab", "cd"], two=["dd"])
    expect(tab("#collection-progress")).to_contain_text("3 lines")
    tab.shows(["ab", "cd"])
    tab.type("é ")
    assert tab.download("text").path().read_text() == "é ab\ncd\n\ndd\n"
    for format in "alto", "page":
        download = tab.download(format, "page")
        assert download.suggested_filename == "one.xml"
        download.save_as(tmp_path / "one.xml")
        assert stored(tmp_path / "one.xml") == ["é ab*", "cd"]
    assert "dd" in pypdfium2.PdfDocument(tab.download("pdf").path())[1].get_textpage().get_text_bounded()
    zipfile.ZipFile(tab.download("lines").path()).extractall(tmp_path)
    [line] = read_lines([tmp_path / "corrections"], transcribed=True)
    assert (line.text, Recognizer(model).read(line.load()).text) == ("é ab", "ab")


def test_with_no_folder_files_are_read_and_downloaded_but_not_corrected(bare_server, open_tab, tmp_path):
    xml = write_page(tmp_path, ["cc", "dd"], "a")
    (tmp_path / "b.png").write_bytes(b"no image")
    write_pdf(tmp_path / "c.pdf", map(line_image, ["ab", "cd"]))
    tab = open_tab(bare_server.url)
    drop(tab, xml, *(tmp_path / name for name in ("a.png", "b.png", "c.pdf")))
    tab.lists(["a.png", "b.png", "c.pdf#1", "c.pdf#2"])
    tab.type("x")
    tab.shows(["ab", "ab"])  # the file's own text, not the model's
    expect(tab(".foot:visible").last).to_contain_text("To correct, name a folder")
    assert tab.download("text").path().read_text() == "ab\nab\n\nab\n\ncd\n"
    expect(tab("#notices")).to_contain_text("lacks 1 page")
    assert not tab.serious_findings()

    tab.page.route("**/recognize", lambda route: None)
    drop(tab, tmp_path / "c.pdf", tmp_path / "a.png", tmp_path / "b.png")
    expect(tab("#collection-progress")).to_contain_text("3 to read")
    with tab.page.expect_event("requestfailed"):
        tab("#clear").click()
    expect(tab("#welcome")).to_be_visible()
    expect(tab("#notices")).to_contain_text("Stopped")
    assert tab.page.evaluate(
        "async () => [await indexedDB.databases(), localStorage.length, sessionStorage.length]"
    ) == [[], 0, 0]


def test_the_screens_can_be_used_by_all_in_both_themes_and_on_a_tablet(start):
    tab = start(page=["ccdd c? dd", "ab"])
    tab.shows(["ccdd ca dd", "ab"])
    for scheme, width, height in [("light", 1300, 800), ("dark", 768, 1024)]:
        tab.page.emulate_media(color_scheme=scheme)
        tab.page.set_viewport_size({"width": width, "height": height})
        tab("textarea").first.press("Home")
        tab.press("Tab")
        assert not tab.serious_findings()
        for button in tab("header button:visible, .toolbar button:visible").all():
            expect(button).to_be_in_viewport(ratio=1)
    for name in "help", "download":
        tab.command(name)
        assert not tab.serious_findings()
        tab.press("Escape")
    tab.command("showPages")
    tab("#page-list a").click()
    expect(tab("#pages")).to_be_hidden()


def test_a_file_that_gets_its_image_while_it_is_being_opened_is_no_problem(start, folder_server, tmp_path):
    tab = start()
    release = tab.hold("**/v1/pages/*")
    for path in unread_page(tmp_path, ["ab"]):
        httpx.put(f"{folder_server[0].url}/v1/files/{path.name}", content=path.read_bytes(), timeout=PATIENCE)
        tab.lists([path.name])  # with no image, the ALTO file is listed as a page of its own
    with tab.page.expect_response(lambda response: response.status == 404):
        release()
    tab.shows(["ab"])
    expect(tab(".notice.problem")).to_have_count(0)

"""What release 1 left in a browser comes out whole."""

import io
import zipfile

import pytest
from PIL import Image

from tests.planted import line_image, write_page
from tests.web.workbench import expect, stored

# As release 1's page wrote them. Never change this.
STORE = """async ([pageBytes, lineBytes]) => {
    const image = new Blob([new Uint8Array(lineBytes)], { type: "image/png" });
    const line = (row, text, checked, edited) => {
        const top = 40 + 80 * row;
        const polygon = [[100, top], [220, top], [220, top + 24], [100, top + 24]];
        return { image, polygon, text, doubtful: [text], checked, edited };
    };
    const page = { id: "a.jpg", width: 600, height: 720, problems: [] };
    page.image = new Blob([new Uint8Array(pageBytes)], { type: "image/jpeg" });
    const lines = [line(0, "right", true, false), line(1, "<typed> é", null, true), line(2, "unmarked", false, true)];
    const opening = indexedDB.open("htr-corrections", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("documents", { keyPath: "id" });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("documents", "readwrite");
    const store = transaction.objectStore("documents");
    store.put({ id: 1700000000000, name: "a.jpg", page, lines: [...lines, line(3, "guess", null, false)] });
    const alone = { ...line(0, "alone", true, true), polygon: undefined };
    store.put({ id: 1700000000001, name: "a.png", page: null, lines: [alone] });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    opening.result.close();
}"""
WHOLE = [["alone*"], ["right*", "<typed> é*", "unmarked~", "guess"]]


@pytest.fixture
def images(tmp_path):
    page, line = io.BytesIO(), io.BytesIO()
    Image.open(write_page(tmp_path / "old", ["ab"] * 4).with_suffix(".png")).save(page, "JPEG")
    line_image("ab").save(line, "PNG")
    return [page.getvalue(), line.getvalue()]


def offer(tab, images):
    tab.page.evaluate(STORE, list(map(list, images)))
    tab.page.reload()
    expect(tab("#notices")).to_contain_text("2 images and 4 corrected lines")
    tab.page.get_by_role("button", name="Rescue them").click()


def test_they_leave_the_browser_only_once_they_are_in_the_folder(start, folder, images):
    tab = start()
    offer(tab, images)
    assert not tab.serious_findings()
    tab.page.route("**/imports", lambda route: route.fulfill(status=507, json={"detail": "The disk is full."}), times=1)
    tab("#rescue-move").click()
    expect(tab("#rescue-message")).to_have_text("These stay in the browser. a.jpg: The disk is full.")
    tab("#rescue-move").click()
    expect(tab("#notices")).to_contain_text("Moved")
    expect(tab("#page-list li")).to_have_count(2)
    assert sorted(map(stored, folder.glob("imported/*.xml"))) == WHOLE
    assert {path.read_bytes() for path in folder.glob("imported/*g")} == set(images)
    tab.page.reload()
    expect(tab(".line").first).to_be_visible()
    expect(tab(".notice")).to_have_count(0)


def test_with_no_folder_they_are_downloaded_and_stay(bare_server, open_tab, images, tmp_path):
    tab = open_tab(bare_server.url)
    offer(tab, images)
    with tab.page.expect_download() as download:
        tab("#rescue-download").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "out")
    assert sorted(map(stored, tmp_path.glob("out/*.xml"))) == WHOLE
    assert sorted(Image.open(path).size for path in tmp_path.glob("out/*g")) == [(80, 24), (600, 720)]
    tab.page.reload()
    tab.page.get_by_role("button", name="Rescue them").click()
    tab("#rescue-delete").click()
    expect(tab("#notices")).to_contain_text("Deleted")

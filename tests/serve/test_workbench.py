"""The folder as the one store."""

import base64
import errno
import io
import os
import shutil
import sys
import zipfile

import pikepdf
import pytest
from PIL import Image, ImageOps

from htr.core.datasets import read_lines
from htr.core.pages import Page
from htr.decode.lm import library
from htr.serve.workbench import background, collection, learning, schemas
from tests.planted import ALPHABET, line_image, write_model, write_page, write_pdf
from tests.serve.bench import READ, TEXTS, png, wait_for, workbench, write_scan


@pytest.fixture(autouse=True)
def looks_often(monkeypatch):
    monkeypatch.setattr(background, "_LOOK_SECONDS", 0.1)


@pytest.fixture
def folder(tmp_path):
    write_scan(tmp_path / "scans", "p1")
    return tmp_path / "scans"


@pytest.fixture
def bench(model, folder):
    with workbench(model, folder) as client:
        client.settled()
        yield client


def stored(xml):
    return [(line.text, line.origin) for line in Page.from_xml(xml).lines]


def unzipped(answer):
    assert answer.is_success, answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_every_kind_of_file_becomes_pages_that_other_commands_read(model, folder):
    page = Image.open(folder / "p1.png")
    write_pdf(folder / "p10.pdf", [page, page])
    page.save(folder / "p2.tif", save_all=True, append_images=[page])
    Image.open(write_scan(folder / "sub", "other", ["c", "c", "c", "c"])).save(folder / "p1.bmp")
    (folder / "p3.jpg").write_bytes(b"junk")
    (folder / "mets.xml").write_text("<mets/>")
    line_image("abc").save(folder / "word.png")
    (folder / "word.gt.txt").write_text("abd")
    with workbench(model, folder) as bench:
        pages = bench.settled()
        names = ["p1.bmp", "p1.png", "p2.tif#1", "p2.tif#2", "p3.jpg", "p10.pdf#1", "p10.pdf#2", "sub/other.png"]
        assert list(pages) == [*names, "word.png"]
        assert [name for name, page in pages.items() if page["state"] != "ready"] == ["p3.jpg"]
        assert pages["p3.jpg"]["problem"].startswith("p3.jpg: this is empty, damaged")
        assert bench.texts("p1.png") == bench.texts("p10.pdf#2") == READ and bench.texts("p1.bmp") == ["c"] * 4
        assert bench.texts("word.png") == ["abd"]
        bench.correct("p10.pdf#2", 1, "dad")
        bench.correct("p1.png", 1, "add")
    checked = [line for line in read_lines([folder], transcribed=True) if line.origin == "person" and line.text]
    assert [(line.text, line.file.name, line.frame) for line in checked] == [
        ("add", "p1.png", None),
        ("dad", "p10.pdf", 1),
    ]


def test_a_correction_is_on_disk_and_outlives_all_that_is_derived(model, folder):
    with workbench(model, folder) as bench:
        before = bench.settled()["p1.png"]
        page = bench.page("p1.png")
        schemas.Page.model_validate(page)
        doubtful = page["content"][0]["words"][1]
        assert doubtful["confidence"] < 0.7 and doubtful["others"][0] == "cb" and before["errors"] > 0.3
        cursor = bench.get("/pages").json()["cursor"]
        page = bench.correct("p1.png", 0, " ab\n<&cb ")
        assert page["checked"] == 1 and page["errors"] < before["errors"] and page["revision"] != before["revision"]
        assert [word["text"] for word in page["content"][0]["words"]] == ["ab", "<&cb"]
        changes = bench.get("/pages", params={"since": cursor}).json()
        assert changes["order"] is None and [one["checked"] for one in changes["pages"]] == [1]
        bench.correct("p1.png", 1, "")
    shutil.rmtree(folder / ".htr")
    content = (folder / "p1.xml").read_bytes()
    with workbench(model, folder) as bench:
        bench.settled()
    assert stored(folder / "p1.xml") == [("ab <&cb", "person"), (None, "person"), ("cab", "model"), ("bad", "model")]
    assert (folder / "p1.xml").read_bytes() == content


def test_an_existing_file_keeps_its_text_and_only_its_empty_lines_are_read(model, tmp_path):
    xml = write_page(tmp_path, ["dd", "cc"])
    xml.write_text(xml.read_text().replace('CONTENT="ab"', 'CONTENT=""', 1).replace("<Layout>", "<!--kept--><Layout>"))
    xml.write_text(xml.read_text().replace('CONTENT="ab"', 'CONTENT="ab" STYLE="bold"'))
    (tmp_path / "alto").mkdir()
    xml = xml.rename(tmp_path / "alto/renamed.xml")
    with workbench(model, tmp_path) as bench:
        assert list(bench.settled()) == ["page.png"]
        page = bench.page("page.png")
        page["content"][1]["polygon"][0] = [90, 110]
        assert bench.save(page)["content"][1]["polygon"][0] == [90, 110] and 'STYLE="bold"' in xml.read_text()
    assert stored(xml) == [("dd", "model"), ("ab", "person")] and "<!--kept-->" in xml.read_text()


def test_greedy_reading_offers_no_other_words(model, folder):
    with workbench(model, folder, greedy=True) as bench:
        bench.settled()
        assert bench.texts("p1.png") == READ and not bench.page("p1.png")["content"][0]["words"][1]["others"]


def test_two_tabs_and_another_program_never_overwrite_each_other(bench, folder):
    other_tab = bench.page("p1.png")
    bench.correct("p1.png", 0, "first")
    other_tab["content"][0] |= {"text": "second", "origin": "person"}
    current = bench.save(other_tab, 409)["page"]
    assert current["content"][0]["text"] == "first"
    xml = folder / "p1.xml"
    xml.write_text(xml.read_text().replace('"cab"', '"editor"'))
    assert bench.save(current, 409)["page"]["content"][2]["origin"] == "person"
    assert [text for text, _ in stored(xml)] == ["first", "dd", "editor", "bad"]


def test_a_file_that_changes_during_a_save_is_kept(bench, folder, monkeypatch):
    xml, sync = folder / "p1.xml", os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (sync(file), xml.write_text(xml.read_text().replace('"cab"', '"x"'))))
    bench.correct("p1.png", 0, "mine", status=409)
    assert [text for text, _ in stored(xml)] == ["ab ca", "dd", "x", "bad"]


def test_lines_are_drawn_moved_removed_and_put_back(bench):
    page = bench.page("p1.png")
    first, second, *rest = original = page["content"]
    (drawn,) = bench.post(f"/pages/{page['id']}/read", json={"lines": [{"polygon": first["polygon"]}]}).json()[
        "content"
    ]
    assert drawn["text"] == "ab ca" and drawn["baseline"] and drawn["id"] != first["id"]
    page = bench.save(page | {"content": [*rest, second, drawn]})
    assert page["content"] == [*rest, second, drawn]
    assert bench.save(page | {"content": original})["content"] == original
    page = bench.page("p1.png")
    for reread, text in [(False, "dd"), (True, "da")]:
        page["content"][1] |= {"text": "da", "reread": reread}
        assert bench.save(page)["content"][1]["text"] == text
    for bad in [
        {"id": "a\x01"},
        {"id": "page"},
        {"id": first["id"]},
        {"id": "x", "polygon": [[900, 0], [999, 0], [999, 9]]},
    ]:
        assert "p1.png" in bench.save(page | {"content": [first, second | bad]}, 422)["detail"]


def test_a_page_is_turned(model, folder):
    Image.open(folder / "p1.png").rotate(-90, expand=True).save(folder / "p2.png")
    with workbench(model, folder) as bench:
        bench.settled()
        page = bench.page("p2.png")
        shape = {"polygon": [[656, 100], [680, 100], [680, 260], [656, 260]]}
        lines = bench.post(f"/pages/{page['id']}/read", json={"lines": [shape], "turn": 90}).json()
        page = bench.save(page | lines)
        assert (page["turn"], page["content"][0]["text"]) == (90, "ab ca")
        page = bench.correct("p1.png", 1, "mine")
        found = bench.post(f"/pages/{page['id']}/find", json={"turn": 180}).json()["content"]
        assert [line["text"] for line in found] == ["ab ca", "cab", "bad"]
        assert bench.app.state.workers.recognizer.finder.turn == 180


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_folder_that_takes_nothing_says_so_and_recovers(model, folder, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    real = os.fsync
    monkeypatch.setattr(os, "fsync", fail)
    with workbench(model, folder) as bench:
        assert os.strerror(code) in wait_for(lambda: bench.get("/pages").json()["problem"])
        assert bench.texts("p1.png") == READ
        assert os.strerror(code) in bench.correct("p1.png", 0, "mine", status=507)["detail"]
        assert not (folder / "p1.xml").exists()
        monkeypatch.setattr(os, "fsync", real)
        bench.correct("p1.png", 0, "mine")
        wait_for(lambda: bench.get("/pages").json()["problem"] is None)
        wait_for(lambda: bench.get("/search", params={"q": "mine"}).json().get("hits"))
    assert stored(folder / "p1.xml")[0] == ("mine", "person")


def test_nothing_outside_the_folder_is_read_or_written(model, folder, tmp_path):
    outside = tmp_path / "outside"
    xml = write_page(outside, ["dddd"] * 4, "diary")
    (folder / "linked").symlink_to(outside)
    (folder / "a.png").symlink_to(xml.with_suffix(".png"))
    (folder / "b.xml").write_text(xml.read_text().replace("diary.png", "../outside/diary.png"))
    write_scan(folder, "c").with_suffix(".xml").symlink_to(xml)
    write_scan(folder, "d").with_suffix(".txt").symlink_to(xml)
    os.mkfifo(folder / "e.png")
    before = {file: file.read_bytes() for file in outside.iterdir()}
    with workbench(model, folder) as bench:
        pages = bench.settled()
        assert [name for name, page in pages.items() if page["state"] == "ready"] == ["c.png", "p1.png"]
        for name in ["a.png", "b.xml", "linked", "e.png"]:
            for route in ["image", "thumbnail", "cutout?box=0,0,9,9"]:
                assert bench.get(f"/pages/{pages[name]['id']}/{route}").status_code == 422
        for name in ["linked/new.png", "a.png", "..%2Fnew.png", "%2Fnew.png", "..%5Cnew.png", ".htr/x.png", "x.py"]:
            assert bench.put(f"/files/{name}", content=b"x").status_code == 422
        assert bench.texts("c.png") == READ and bench.correct("c.png", 0, "mine")
    assert {file: file.read_bytes() for file in outside.iterdir()} == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outside", "scans"]


def test_other_sites_and_clients_without_the_key_get_nothing(model, folder):
    with workbench(model, folder, "sesame") as bench:
        routes = bench.get("http://localhost/openapi.json").json()["paths"]
        asked = [(method, f"http://localhost{path}") for path in routes for method in routes[path] if "/v1/" in path]
        assert len(asked) > 18
        for headers, status in [
            ({}, 401),
            ({"X-API-Key": "sesame", "Origin": "https://other.example"}, 403),
            ({"X-API-Key": "sesame", "Sec-Fetch-Site": "cross-site"}, 403),
        ]:
            assert {bench.request(*request, headers=headers).status_code for request in asked} == {status}


def test_dropped_files_are_saved_and_replace_nobodys_work(bench, folder, tmp_path):
    xml = write_page(tmp_path / "new", TEXTS, "p1")
    image = xml.with_suffix(".png").read_bytes()
    (page,) = bench.put("/files/box/é.png", content=image).json()["pages"]
    assert bench.settled()["box/é.png"]["id"] == page and bench.put("/files/box/é.png", content=image).is_success
    assert bench.put("/files/p1.png", content=png(line_image("a"))).status_code == 409
    other = write_page(tmp_path / "other", ["a"] * 20, "p1").read_bytes()
    assert "Give the image that the lines were drawn on" in bench.put("/files/p1.xml", content=other).text
    assert bench.put("/files/p1.xml", content=xml.read_bytes()).is_success  # in place of an untouched reading
    assert bench.texts("p1.png") == ["ab"] * 4
    assert bench.put("/files/p1.xml", content=xml.read_bytes() + b" ").status_code == 409
    bench.put("/files/p0.png", content=image[:50])
    assert bench.settled()["p0.png"]["state"] == "failed" and bench.put("/files/p0.png", content=image).is_success
    wait_for(lambda: bench.texts("p0.png") == READ)
    assert [file.read_bytes() for file in folder.glob("p0.png.*")] == [image[:50]]


def test_a_second_file_of_a_page_outranks_a_reading_but_hides_no_correction(bench, folder, tmp_path):
    xml = write_page(tmp_path, TEXTS, "p1").read_bytes().replace(b'"ab"', b'"the text of quite another page"')
    assert bench.put("/files/alto/p1.xml", content=xml).json()["pages"] and not (folder / "p1.xml").exists()
    bench.settled()
    assert "Check that the two are of one page" in bench.page("p1.png")["notices"][-1]
    assert bench.put("/files/p1.page.xml", content=xml).status_code == 409
    bench.correct("p1.png", 0, "mine")
    assert bench.put("/files/xml/p1.xml", content=xml).is_success and bench.texts("p1.png")[0] == "mine"
    assert bench.page("p1.png")["notices"][-1] == "xml/p1.xml is of this page too, but alto/p1.xml is used."


def test_an_untouched_reading_follows_its_scan(bench, folder, tmp_path):
    write_scan(tmp_path, "p1", ["a", "b", "c", "d"]).replace(folder / "p1.png")
    wait_for(lambda: bench.texts("p1.png") == ["a", "b", "c", "d"])


def test_a_transcript_that_comes_late_is_put_on_an_untouched_page_and_outlives_its_file(bench, folder):
    (folder / "p1.txt").write_text("ab cb dd cab bad")
    wait_for(lambda: stored(folder / "p1.xml")[0] == ("ab cb", "aligned"))
    page = bench.page("p1.png")
    assert not bench.post(f"/pages/{page['id']}/find", json={"turn": 0}).json()["content"]
    (folder / "p1.txt").unlink()
    bench.app.state.workbench.collection.rescan()
    bench.settled()
    assert bench.texts("p1.png")[0] == "ab cb"


def test_a_save_does_not_read_the_transcript_again(model, folder, monkeypatch):
    (folder / "p1.txt").write_text("ab cb dd cab bad")
    hashed, checksum = [], collection.checksum
    monkeypatch.setattr(collection, "checksum", lambda source: hashed.append(source) or checksum(source))
    with workbench(model, folder) as bench:
        bench.settled()
        bench.correct("p1.png", 0, "mine")
    assert [source.name for source in hashed if not isinstance(source, bytes)] == ["p1.txt"]


def test_a_file_that_is_copied_in_does_not_displace_the_corrected_one(model, folder, tmp_path):
    with workbench(model, folder) as bench:
        bench.settled()
        bench.correct("p1.png", 0, "mine")
    shutil.copy(write_page(tmp_path, TEXTS, "p1"), folder / "p1.page.xml")
    with workbench(model, folder) as bench:
        assert bench.texts("p1.png")[0] == "mine"


def test_another_model_reads_our_unchecked_lines_again_but_not_those_that_came_with_the_folder(model, folder, tmp_path):
    with workbench(model, folder) as bench:
        bench.settled()
        bench.correct("p1.png", 3, "bad")
    shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".htr"))
    write_model(other := tmp_path / "other.onnx", type(ALPHABET)(("b", "a", *ALPHABET.labels[2:])))
    for place, texts in [(folder, ["ba cb", "dd", "cba", "bad"]), (tmp_path / "copy", READ)]:
        with workbench(other, place) as bench:
            bench.settled()
            assert bench.texts("p1.png") == texts


def test_a_line_with_an_id_that_is_no_xml_name_can_be_put_back(model, tmp_path):
    xml = write_page(tmp_path, TEXTS)
    xml.write_text(xml.read_text().replace('ID="l1"', 'ID="1"'))
    with workbench(model, tmp_path) as bench:
        bench.settled()
        lines = (page := bench.page("page.png"))["content"]
        page = bench.save(page | {"content": [line for line in lines if line["id"] != "1"]})
        assert len(page["content"]) == 3
        assert [line["id"] for line in bench.save(page | {"content": lines})["content"]] == [x["id"] for x in lines]


def test_damaged_files_are_named_with_their_own_cause(model, folder):
    pdf = write_pdf(folder / "book.pdf", [Image.open(folder / "p1.png")] * 2)
    with workbench(model, folder) as bench:
        bench.settled()
    pdf.write_bytes(pdf.read_bytes()[:200])
    (folder / "stray.xml").write_text("<alto><Layout")
    with workbench(model, folder) as bench:
        problems = {name: page["problem"] for name, page in bench.settled().items()}
    assert problems["book.pdf"].startswith("book.pdf: the PDF is damaged")
    assert problems["book-1.xml"] == "book-1.xml: its image book.pdf cannot be read. Replace that."
    assert problems["stray.xml"].startswith("stray.xml: this is not well-formed XML")


def test_a_failed_look_at_the_folder_is_not_the_last(bench, folder, monkeypatch):
    collection, faults = bench.app.state.workbench.collection, [RuntimeError()]
    rescan = collection.rescan

    def fail_once():
        if faults:
            raise faults.pop()
        rescan()

    monkeypatch.setattr(collection, "rescan", fail_once)
    write_scan(folder, "p2")
    wait_for(lambda: "p2.png" in bench.pages())
    assert not faults


def test_pages_are_read_without_the_native_search(model, folder, monkeypatch):
    monkeypatch.setattr(library, "is_available", lambda: False)
    with workbench(model, folder) as bench:
        wait_for(lambda: bench.pages()["p1.png"]["state"] in ("ready", "failed"))
        assert bench.texts("p1.png") == READ


def test_no_link_in_the_private_folder_is_followed(bench, folder):
    (folder / ".htr/thumbnails").symlink_to(folder)
    assert "link" in bench.get(f"/pages/{bench.pages()['p1.png']['id']}/thumbnail").json()["detail"]


def test_pages_are_moved_and_files_come_and_go(bench, folder):
    for name in ["p3", "p5"]:
        shutil.copy(folder / "p1.png", folder / f"{name}.png")
    wait_for(lambda: len(bench.pages()) == 3)
    bench.put("/order", json=[page["id"] for page in reversed(bench.settled().values())])
    for file in folder.glob("p1.*"):
        file.unlink()
    shutil.copy(folder / "p3.png", folder / "p6.png")
    wait_for(lambda: list(bench.pages()) == ["p5.png", "p6.png", "p3.png"])


def test_the_page_on_screen_is_read_first(model, folder, monkeypatch):
    for number in range(2, 6):
        shutil.copy(folder / "p1.png", folder / f"p{number}.png")
    order, start, attend = [], background.Background.start, background.Background._attend
    monkeypatch.setattr(background.Background, "start", lambda self: order.append(self))
    monkeypatch.setattr(background.Background, "_attend", lambda *a: (order.append(a[1].scan.name), attend(*a)))
    with workbench(model, folder) as bench:
        assert bench.page("p4.png")["state"] == "waiting"
        start(order.pop())
        bench.settled()
    assert order[:2] == ["p4.png", "p5.png"] and len(order) == 5


def test_search_follows_corrections_and_survives_the_loss_of_its_index(bench, folder):
    def hits(word):
        bench.settled()
        return bench.get("/search", params={"q": word}).json()["hits"]

    hit = hits("cab")[0]
    assert hit["line"] == bench.page("p1.png")["content"][2]["id"] and 200 <= hit["box"][1] < 224
    assert Image.open(io.BytesIO(bench.get(hit["cutout"].removeprefix("/v1")).content)).height < 60
    bench.correct("p1.png", 2, "Kew")
    assert [hit["text"] for hit in hits("kew")] == ["Kew"]
    (folder / ".htr").rename(folder / ".trash")
    assert [hit["text"] for hit in wait_for(lambda: hits("kew"))] == ["Kew"]


def test_pictures_lie_as_the_lines_do(bench, folder):
    exif = Image.Exif()
    exif[274] = 6
    Image.open(folder / "p1.png").rotate(90, expand=True).save(file := io.BytesIO(), "PNG", exif=exif)
    (turned,) = bench.put("/files/p2.png", content=file.getvalue()).json()["pages"]
    plain = bench.pages()["p1.png"]["id"]
    assert bench.get(f"/pages/{plain}/image").content == (folder / "p1.png").read_bytes()
    for route, size in [("image", (600, 720)), ("thumbnail", (200, 240))]:
        assert (
            ImageOps.exif_transpose(Image.open(io.BytesIO(bench.get(f"/pages/{turned}/{route}").content))).size == size
        )


def test_downloads_have_the_corrected_text(bench, folder, tmp_path):
    def download(format, **page):
        return bench.get("/download", params={"format": format, **page})

    assert "checked" in download("lines").json()["detail"]
    bench.put("/files/bad.png", content=b"junk")
    bench.put("/files/p2.pdf", content=write_pdf(tmp_path / "a.pdf", [Image.open(folder / "p1.png")]).read_bytes())
    bench.settled()
    page = bench.correct("p1.png", 1, "Kew gardens")
    text = download("text")
    assert (
        text.text == "ab ca\nKew gardens\ncab\nbad\n\nab ca\ndd\ncab\nbad\n" and text.headers["X-Pages-Left-Out"] == "1"
    )
    assert download("alto", page=page["id"]).content == (folder / "p1.xml").read_bytes()
    files = unzipped(download("page"))
    assert list(files) == ["p1.xml", "p2-1.png", "p2-1.xml"] and files["p1.xml"].count(b"<Word ") == 6
    lines = Page.from_xml(files["p1.xml"], folder / "p1.png").lines
    assert [(line.text, line.origin) for line in lines] == stored(folder / "p1.xml")
    files = unzipped(download("lines"))
    assert files.pop("corrections/p1_2.gt.txt") == b"Kew gardens\n" and list(files) == ["corrections/p1_2.png"]
    with pikepdf.open(io.BytesIO(download("pdf").content)) as pdf:
        assert len(pdf.pages) == 2


def test_what_release_1_left_in_a_browser_comes_out_whole(model, bench, folder):
    def url(content):
        return f"data:image/png;base64,{base64.b64encode(content).decode()}"

    def line(text, top, checked=None, edited=False):
        polygon = [[100, top], [260, top], [260, top + 24], [100, top + 24]]
        return {
            "image": url(png(line_image("a"))),
            "polygon": polygon,
            "text": text,
            "checked": checked,
            "edited": edited,
        }

    lines = [line("right", 120, checked=True), line("typed", 40, edited=True), line("guess", 200)]
    page = {"id": 1, "name": "../old.jpg", "page": {"image": url((folder / "p1.png").read_bytes())}, "lines": lines}
    single = {"id": 2, "name": "line.png", "page": None, "lines": [line("alone", 0, checked=True) | {"polygon": None}]}
    answers = [bench.post("/imports", json=document).json() for document in (page, single, page)]
    assert answers[0] == answers[2] and len(bench.settled()) == 3
    assert [stored(xml) for xml in sorted(folder.glob("imported/*.xml"))] == [
        [("alone", "person")],
        [("right", "person"), ("typed", "person"), ("guess", "model")],
    ]
    with workbench(model, None) as bare:
        assert bare.get("/pages").json()["folder"] is None and "htr-serve FOLDER" in bare.get("/learning").text
        files = unzipped(bare.post("/download?format=lines", json={"documents": [page, single]}))
        assert [files[name] for name in files if name.endswith(".txt")] == [b"right\n", b"typed\n", b"alone\n"]
        files = unzipped(bare.post("/download?format=alto&images=true", json={"documents": [page]}))
        assert list(files) == ["old.png", "old.xml"]


# Stands in for htr-adapt, which has tests of its own. Its model swaps a and b.
_ADAPT = """
import json, pathlib, shutil, sys, time
model, pages, _, out = map(pathlib.Path, sys.argv[1:5])
names = " ".join(sorted(file.name for file in pages.iterdir()))
print(json.dumps({"event": "progress", "fraction": 0.5, "message": names}), flush=True)
while not model.exists():
    time.sleep(0.05)
out.parent.mkdir(parents=True)
shutil.copy(model, out)
print(json.dumps({"event": "result", "improved": True, "reason": "Better", "cer_before": 0.3, "cer_after": 0.2}))
"""


def test_learning_reads_only_unchecked_lines_again_and_can_be_stopped_or_undone(model, folder, tmp_path, monkeypatch):
    def state(wanted):
        return wait_for(lambda: (status := bench.get("/learning").json())["state"] == wanted and status)

    learnt = tmp_path / "learnt.onnx"
    monkeypatch.setattr(learning, "COMMAND", [sys.executable, "-Sc", _ADAPT, learnt])
    monkeypatch.setattr(learning, "require_extra", lambda *_: None)
    (folder / "a.png").symlink_to(write_scan(tmp_path / "outside", "diary"))
    with workbench(model, folder) as bench:
        bench.settled()
        page = bench.correct("p1.png", 3, "bad")
        bench.put("/files/p1.txt", content=b"a transcript")
        bench.post("/learning")
        wait_for(lambda: bench.get("/learning").json()["message"] == "p1.png p1.txt p1.xml")
        assert bench.delete("/learning").json()["state"] == "stopped"
        write_model(learnt, type(ALPHABET)(("b", "a", *ALPHABET.labels[2:])))
        bench.post("/learning")
        assert state("done").items() >= {"before": 0.3, "after": 0.2, "can_restore": True}.items()
        wait_for(lambda: bench.texts("p1.png") == ["ba cb", "dd", "cba", "bad"])
        assert bench.save(page)["content"][2]["text"] == "cba"  # a tab that has yet to hear of it is no conflict
    with workbench(model, folder) as bench:
        assert bench.post("/recognize", files={"image": png(line_image("a"))}).json()["lines"][0]["text"] == "b"
        assert not bench.post("/learning/restore").json()["adapted"]
        wait_for(lambda: bench.texts("p1.png") == READ)
        monkeypatch.setattr(learning, "COMMAND", [sys.executable, "-Sc", "import sys; sys.exit('htr-adapt: too few')"])
        bench.post("/learning")
        assert state("failed")["message"] == "htr-adapt: too few"


def test_without_the_train_extra_learning_says_how_to_get_it(model, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with workbench(model, folder) as bench:
        assert ".[train]" in bench.get("/learning").json()["unavailable"] == bench.post("/learning").json()["detail"]


def test_recognize_can_keep_the_text_of_an_xml_file(bench, tmp_path):
    xml = write_page(tmp_path, ["dd", "cc"])
    files = {"image": xml.with_suffix(".png").read_bytes(), "xml": xml.read_text().replace('"ab"', '""', 1)}
    lines = bench.post("/recognize?keep_text=true", files=files).json()["lines"]
    assert [(line["text"], line["origin"]) for line in lines] == [("dd", "model"), ("ab", "person")]

"""Typing is never lost, and "Saved" is never said too early."""

from tests.web.workbench import expect, stored, unread_page


def test_two_tabs_keep_each_others_work_and_their_own_cursors(start, folder):
    tab, other = start(page=["ab", "cd", "dd"]), start()
    for each in tab, other:
        each.shows(["ab", "cd", "dd"])
    tab.press("ArrowDown", "ArrowDown")
    release = tab.hold("**/v1/pages/*")
    tab.page.keyboard.insert_text("first ")  # one step to undo, however slow the machine
    expect(tab("#save-state")).to_have_text("Saving…")
    other.type("second ")
    other.command("add")
    other.drag((100, 300), (300, 330))
    other.type("drawn")
    other.press("ArrowUp", "ArrowUp", "Control+d")
    other.is_saved()
    release()
    for each in tab, other:
        each.shows(["second ab", "first dd", "drawn"])
    assert tab.cursor() == [2, 6, 6]
    tab.press("Control+z")  # undoes this tab's step alone
    tab.is_saved()
    assert stored(folder / "page.xml") == ["second ab*", "dd", "drawn*"]


def test_a_line_that_another_program_changed_too_is_not_overwritten_until_a_text_is_chosen(start, folder):
    tab = start(page=["ab", "cd"])
    tab.shows(["ab", "cd"])
    release = tab.hold("**/v1/pages/*")
    tab.type("mine ")
    xml = folder / "page.xml"
    xml.write_text(xml.read_text().replace('CONTENT="ab"', 'CONTENT="theirs"'))
    release()
    expect(tab(".rival q:visible")).to_have_text("theirs")
    tab.press("ArrowDown", "a", "Control+z", "b")
    expect(tab("#save-state")).to_have_text("Choose a text")
    assert stored(xml) == ["theirs*", "bcd*"]
    assert not tab.serious_findings()
    tab(".keep-mine:visible").click()
    tab.is_saved()
    assert stored(xml) == ["mine ab*", "bcd*"]


def test_typing_outlasts_a_full_disk_another_page_and_a_reload(start, folder):
    tab = start(one=["ab"], two=["cd"])
    tab.shows(["ab"])
    full = {"status": 507, "json": {"detail": "The disk is full."}}
    tab.page.route(
        "**/v1/pages/*", lambda route: route.fulfill(**full) if route.request.method == "PUT" else route.fallback()
    )
    tab.type("kept ")
    tab.press("PageDown")
    tab.shows(["cd"])
    tab.page.reload()
    expect(tab("#save-state")).to_have_text("Not saved")
    expect(tab("#notices")).to_contain_text("Not saved: one.png. The disk is full.")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download the text").click()
    assert "kept ab" in download.value.path().read_text()
    assert stored(folder / "one.xml") == ["ab"]
    tab.page.unroute_all()
    tab.is_saved()
    assert stored(folder / "one.xml") == ["kept ab*"]


def test_a_save_whose_answer_was_lost_is_no_conflict(start, folder):
    tab = start(page=["ab"])
    tab.shows(["ab"])

    def lose_answer(route):
        if route.request.method == "PUT":
            route.fetch()
        route.abort()

    tab.page.route("**/v1/pages/*", lose_answer)
    tab.type("c")
    expect(tab("#save-state")).to_have_text("Not saved")
    tab.type("d")
    tab.page.unroute_all()
    tab.is_saved()
    assert stored(folder / "page.xml") == ["cdab*"]


def test_a_killed_server_behind_a_key(start_server, open_tab, tmp_path):
    xml, _ = unread_page(tmp_path, ["ab"])
    server = start_server(tmp_path, "--api-key", "sesame")
    tab = open_tab(server.url)
    tab("#key").fill("se–same")
    tab.press("Enter")
    expect(tab("#key-problem")).to_contain_text("wrong")
    expect(tab("#key")).to_have_value("")
    tab("#key").fill("sesame")
    tab.press("Enter")
    tab.shows(["ab"])
    tab.has_scan()
    tab.type("c")
    tab.is_saved()
    server.process.kill()
    server.process.wait()
    assert stored(xml) == ["cab*"]
    tab.type("d")
    expect(tab("#save-state")).to_have_text("Not saved")
    start_server(tmp_path, "--api-key", "sesame", port=server.url.rpartition(":")[2])
    tab.is_saved()
    expect(tab(".notice")).to_have_count(0)
    assert stored(xml) == ["cdab*"]

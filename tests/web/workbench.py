"""What a person does in one tab of the workbench, and sees there."""

import re
import time

import pytest

from htr.core.datasets import read_lines
from tests.planted import write_page

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE = 60  # seconds; a busy machine is no failure
expect.set_options(timeout=1000 * PATIENCE)


def unread_page(folder, texts, name="page"):
    """Write a planted page whose ALTO file has outlines but no text. Return the two files."""
    xml = write_page(folder, texts, name)
    xml.write_text(re.sub("<String [^>]*>", "", xml.read_text()))
    return [xml, xml.with_suffix(".png")]


def stored(xml):
    """The file's lines, with * after each that is checked, and ~ after a person's text that is not."""
    return [
        (line.text or "") + {"person": "*", "aligned": "~"}.get(line.origin, "")
        for line in read_lines([xml], transcribed=False)
    ]


class Tab:
    def __init__(self, page):
        self.page = page

    def __call__(self, selector):
        return self.page.locator(selector)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def command(self, name):
        self(f"[data-command={name}]:visible").first.click()

    def shows(self, texts):
        expect(self(".marks")).to_have_text([re.compile(f"^{re.escape(text)}\u200b$") for text in texts])

    def lists(self, names):
        expect(self("#page-list .name")).to_have_text(names)

    def is_saved(self):
        expect(self("#save-state")).to_have_text("Saved")

    def has_scan(self):
        expect(self("[data-command=zoomIn]")).to_be_enabled()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(50)

    def cursor(self):
        """The number of the line that has the cursor, and what is selected in it."""
        return self.page.evaluate(
            "(f = document.activeElement) && [parseInt(f.ariaLabel?.slice(5)), f.selectionStart, f.selectionEnd]"
        )

    def view(self):
        """Where the scan and the current line stand, once the scan has come and been drawn."""
        self.has_scan()
        for _ in range(3):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return self(".outlines > g").get_attribute("transform"), self(".line.current").bounding_box()["y"]

    def outline(self, index):
        points = self(".outlines polygon").nth(index).get_attribute("points")
        return [tuple(map(int, point.split(","))) for point in points.split()]

    def on_screen(self, point):
        self.has_scan()
        script = "(layer, [x, y]) => (p = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM())) && [p.x, p.y]"
        return self(".outlines > g").evaluate(script, list(point))

    def drag(self, start, end):
        """Drag between two points given in the scanned page's pixels."""
        self.drag_on_screen(self.on_screen(start), self.on_screen(end))

    def drag_on_screen(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def drag_handle(self, name, right, down):
        handle = self(f".handle.{name}").first
        x, y = (float(handle.get_attribute(axis)) for axis in ("cx", "cy"))
        self.drag((x, y), (x + right, y + down))

    def hold(self, pattern):
        """Keep matching requests waiting. Return a function that lets them go, once there is one."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))

        def release():
            self.until(lambda: held)
            self.page.unroute(pattern)  # which sends on what is waiting

        return release

    def download(self, format, scope="all"):
        self.command("download")
        self(f"[name=format][value={format}]").check()
        self(f"[name=scope][value={scope}]").check()
        with self.page.expect_download() as download:
            self("[value=download]").click()
        expect(self("#download-dialog")).to_be_hidden()
        return download.value

    def serious_findings(self):
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page).response["violations"]
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        return [(rule["id"], node["html"]) for rule in serious for node in rule["nodes"]]

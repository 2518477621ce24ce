"""The machine's own Chromium, driven by Playwright."""

import shutil
from contextlib import closing, contextmanager

import pytest


@contextmanager
def open_chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    options = {"executable_path": path, "args": ["--disable-gpu", "--disable-quic"]}
    with playwright.sync_playwright() as driver, closing(driver.chromium.launch(**options)) as browser:
        yield browser

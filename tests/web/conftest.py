import shutil

import httpx
import pytest

from htr.decode import Recognizer, Search
from tests.browser import open_chromium
from tests.planted import line_image, write_model
from tests.serve.conftest import start_server  # noqa: F401
from tests.web.workbench import PATIENCE, Tab, unread_page


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The planted model, tuned so that its beam search doubts words with a `?` and no others."""
    path = write_model(tmp_path_factory.mktemp("web") / "planted.onnx")
    recognizer, texts = Recognizer(path), ["ccdd c? dd", "<b ab", "d?d abcd"]
    search = Search(recognizer.alphabet, engine="native")
    search.tune([(recognizer.posteriors(line_image(text)), text.replace("?", "b")) for text in texts] * 100)
    search.save_settings(path.with_name("planted.search.json"))
    return path


@pytest.fixture(scope="package")
def profile():
    """One for all tests, since a new one costs Chromium seconds."""
    with open_chromium() as browser:
        context = browser.new_context(viewport={"width": 1300, "height": 800}, reduced_motion="reduce")
        context.set_default_timeout(1000 * PATIENCE)
        context.new_page()  # keeps the window open
        yield context


@pytest.fixture
def open_tab(profile):
    """Opens tabs, which must raise no error, break no policy and load nothing from elsewhere."""
    pages, faults = [], []

    def open_tab(url):
        pages.append(page := profile.new_page())
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        page.goto(url)
        return Tab(page)

    yield open_tab
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture(scope="package")
def folder_server(start_server, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("workbench") / "scans"
    return start_server(folder, "--beam", 16), folder


@pytest.fixture(scope="package")
def bare_server(start_server):  # noqa: F811
    return start_server()


@pytest.fixture
def folder(folder_server):
    """The folder of the shared server, emptied."""
    server, folder = folder_server
    for path in folder.glob("[!.]*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    httpx.put(f"{server.url}/v1/order", json=[], timeout=PATIENCE).raise_for_status()  # which also lists it anew
    return folder


@pytest.fixture
def start(folder_server, folder, open_tab, tmp_path):
    """Fills the folder with pages, given by name as their lines' texts or as files, and opens a tab on it."""

    def start(*files, **pages):
        url = folder_server[0].url
        for path in [*files, *(path for name, texts in pages.items() for path in unread_page(tmp_path, texts, name))]:
            httpx.put(f"{url}/v1/files/{path.name}", content=path.read_bytes(), timeout=PATIENCE).raise_for_status()
        return open_tab(url)

    return start

"""A workbench in the test's own process, on planted pages."""

import io
import time
from contextlib import contextmanager
from pathlib import Path

from fastapi.testclient import TestClient

from htr.decode import Recognizer
from htr.serve.app import create_app
from htr.serve.limits import Limits
from htr.serve.origins import Origins
from htr.serve.workbench.folder import Folder
from tests.planted import PlantedFinder, write_page

TEXTS = ["ab c?", "dd", "cab", "bad"]
READ = ["ab ca", *TEXTS[1:]]


class Finder(PlantedFinder):
    path = Path("finder.onnx")

    def find(self, image, threads=1, turn=None):
        self.turn = turn
        return super().find(image)

    def find_if_page(self, image, threads=1):
        return super().find(image) if image.height > 100 else None


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def write_scan(folder, name, texts=TEXTS):
    """Write the image alone."""
    xml = write_page(folder, texts, name)
    xml.unlink()
    return xml.with_suffix(".png")


def wait_for(condition):
    for _ in range(6000):
        if result := condition():
            return result
        time.sleep(0.02)
    raise AssertionError("it never happened")


class Bench(TestClient):
    def pages(self):
        return {page["name"]: page for page in self.get("/pages").json()["pages"]}

    def settled(self):
        """Return the pages by name, once all are read and indexed."""
        wait_for(lambda: not self.get("/search", params={"q": "a"}).json()["pending"])
        return self.pages()

    def page(self, name):
        return self.get(f"/pages/{self.pages()[name]['id']}").json()

    def save(self, page, status=200):
        answer = self.put(f"/pages/{page['id']}", json=page)
        assert answer.status_code == status, answer.text
        return answer.json()

    def correct(self, name, number, text, status=200):
        page = self.page(name)
        page["content"][number] |= {"text": text, "origin": "person"}
        return self.save(page, status)

    def texts(self, name):
        return [line["text"] for line in self.page(name)["content"]]


@contextmanager
def workbench(model, folder, key=None, **search):
    def load(path):
        return Recognizer(path, threads=1, finder=Finder(), **search)

    app = create_app(load(model), Limits(10**7, 10**7, 8), key, Origins(), folder and Folder(folder), load)
    with Bench(app, "http://localhost/v1") as client:
        yield client

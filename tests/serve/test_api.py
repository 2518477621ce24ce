import asyncio
import http.client
import io
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageOps

from htr.decode import Recognizer
from tests.planted import line_image, run, text_of, write_page, write_pdf

httpx = pytest.importorskip("httpx")

KEY = {"Authorization": "Bearer sesame"}


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def upload(text, name="line.png"):
    return "image", (name, png(line_image(text)))


class SlowUpload:
    """A request that has not yet sent its body."""

    def __init__(self, url, text):
        request = httpx.Request("POST", url, files=[upload(text)], headers=KEY | {"Expect": "100-continue"})
        self.body = request.read()
        self.connection = http.client.HTTPConnection(request.url.host, request.url.port, timeout=30)
        self.connection.request("POST", "/v1/recognize", headers=dict(request.headers))
        assert self.connection.sock.recv(100).startswith(b"HTTP/1.1 100")

    def finish(self):
        with closing(self.connection):
            self.connection.send(self.body)
            return json.load(self.connection.getresponse())["lines"][0]["text"]


def test_lines_are_what_jsonl_gives(client, model, tmp_path):
    texts = {"é.png": "ab c?", "2.png": "", "1.png": "d<"}
    for name, text in texts.items():
        line_image(text).save(tmp_path / name)
    rows = run("htr-decode", "--model", model, "--format", "jsonl", *texts, cwd=tmp_path).stdout.splitlines()
    answer = client.post("/v1/recognize", files=[upload(text, name) for name, text in texts.items()]).json()
    assert answer["lines"] == list(map(json.loads, rows)) and len(rows) == 3


def test_a_page_is_read_from_the_upload_and_not_from_the_path_in_its_xml(client, tmp_path):
    xml = write_page(tmp_path, ["ab", "cd"], "on-disk").read_text().replace("on-disk", f"{tmp_path}/on-disk")
    image = write_page(tmp_path, ["dd", "ca"], "sent").with_suffix(".png").read_bytes()
    files = {"image": ("p.png", image), "xml": ("p.xml", xml)}
    answer = client.post("/v1/recognize", files=files, data={"images": "true"}).json()
    assert [(line["id"], line["text"]) for line in answer["lines"]] == [("p.xml#l0", "dd"), ("p.xml#l1", "ca")]
    from htr.serve.schemas import Answer

    assert Answer.model_validate(answer).model_dump(exclude_unset=True) == answer  # as OpenAPI promises


def test_each_client_gets_its_own_answer(client):
    def ask(number):
        files = [("image", ("bad.png", b"junk"))] if number % 10 == 0 else [upload(text_of(number))]
        answer = client.post("/v1/recognize", files=files)
        return answer.json()["lines"][0]["text"] if answer.is_success else answer.status_code

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, range(160))) == [text_of(n) if n % 10 else 422 for n in range(160)]


@pytest.mark.parametrize(
    "request_options, cause",
    [
        ({}, "field 'image'"),
        ({"json": {"image": "a"}}, "field 'image'"),
        ({"files": {"image": (None, "line.png")}}, "image=@FILE"),
        ({"content": png(line_image("a")), "headers": {"Content-Type": "application/x-www-form-urlencoded"}}, "-F"),
        ({"files": {"file": ("a.png", b"x")}}, "no field 'file'"),
        ({"files": [upload("a"), ("image", ("empty.png", b""))]}, "empty.png"),
        ({"files": {"image": ("cut.png", png(line_image("abc"))[:70])}}, "cut.png"),
        ({"files": [upload("a")], "data": {"nbest": "0"}}, "nbest"),
        ({"files": [upload("a")], "data": {"hot_words": "a," * 1001}}, "hot_words"),
        ({"files": [upload("a")], "params": {"layout": "book"}}, "layout"),
        ({"files": [upload("a"), ("xml", ("p.xml", b"<alto"))]}, "p.xml"),
        ({"files": [upload("a"), upload("b"), ("xml", ("p.xml", b"<alto/>"))]}, "one image"),
        ({"content": b"junk", "headers": {"Content-Type": "multipart/form-data; boundary=b"}}, "multipart"),
        ({"content": b"junk", "headers": {"Content-Type": "multipart/form-data"}}, "boundary"),
    ],
)
def test_unusable_requests_get_422_with_the_cause(client, request_options, cause):
    answer = client.post("/v1/recognize", **request_options)
    assert answer.status_code == 422 and cause in answer.json()["detail"]


@pytest.mark.parametrize("missing", [4, 38, 60])
def test_an_upload_without_its_closing_boundary_is_refused(client, missing):
    request = httpx.Request("POST", client.base_url, files=[upload("a"), upload("b")])
    headers = {"Content-Type": request.headers["Content-Type"]}
    answer = client.post("/v1/recognize", content=request.read()[:-missing], headers=headers)
    assert answer.status_code == 422 and "closing boundary" in answer.json()["detail"]


def test_too_many_bytes_pixels_or_images_get_413(client, strict_server):
    url = f"{strict_server.url}/v1/recognize"
    large = httpx.Request("POST", url, files={"image": ("a.png", bytes(2_000_000))})
    chunked = {"content": iter([large.read()]), "headers": KEY | {"Content-Type": large.headers["Content-Type"]}}
    half_the_pixels = ("image", ("a.png", png(Image.new("L", (2000, 30)))))
    for answer, cause in [
        (client.post(url, files={"image": ("a.png", bytes(2_000_000))}, headers=KEY), "100,000 bytes"),
        (client.post(url, **chunked), "100,000 bytes"),
        (client.post(url, files=[half_the_pixels] * 2, headers=KEY), "100,000 pixels"),
        (client.post("/v1/recognize", files=[upload("a")] * 1001), "1000"),
    ]:
        assert answer.status_code == 413 and cause in answer.json()["detail"]
    assert client.post(url, files=[half_the_pixels], headers=KEY).is_success


def test_a_documents_pages_and_the_images_of_an_answer_are_limited(client, strict_server, tmp_path):
    def post(pages, **fields):
        with pikepdf.open(scan) as pdf:
            pdf.pages.extend([pdf.pages[0]] * (pages - 1))  # they share one image, so the upload stays small
            pdf.save(file := io.BytesIO(), object_stream_mode=pikepdf.ObjectStreamMode.generate)
        files = {"image": ("a.pdf", file.getvalue())}
        return client.post(f"{strict_server.url}/v1/recognize", files=files, data=fields, headers=KEY)

    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (40, 1000), np.uint8))
    scan = write_pdf(tmp_path / "a.pdf", [noise])
    assert len(post(20).json()["lines"]) == 20
    for answer, cause in [(post(1001), "1,000 pages"), (post(20, images="true"), "images to return")]:
        assert answer.status_code == 413 and cause in answer.json()["detail"]


def test_work_stops_for_a_client_that_has_gone(model, tmp_path, monkeypatch):
    from htr.serve.app import create_app
    from htr.serve.limits import Limits
    from htr.serve.origins import Origins

    recognizer, statuses = Recognizer(model, threads=1), []
    pdf = write_pdf(tmp_path / "a.pdf", [line_image("abcd")] * 5)
    request = httpx.Request("POST", "http://localhost", files={"image": ("a.pdf", pdf.read_bytes())})
    messages = [{"type": "http.request", "body": request.read()}]
    reading, left, runs = threading.Event(), threading.Event(), []

    def run_until_it_leaves(*arguments, real=recognizer.session.run):
        runs.append(reading.set())
        left.wait()
        return real(*arguments)

    async def receive():
        if messages:
            return messages.pop()
        await asyncio.to_thread(reading.wait)
        asyncio.current_task().add_done_callback(lambda _: left.set())
        return {"type": "http.disconnect"}

    async def send(message):
        statuses.append(message.get("status"))

    monkeypatch.setattr(recognizer.session, "run", run_until_it_leaves)
    headers = [(name.lower(), value) for name, value in request.headers.raw]
    scope = {"type": "http", "method": "POST", "path": "/v1/recognize", "query_string": b"", "headers": headers}
    asyncio.run(create_app(recognizer, Limits(10**6, 10**6, 1), None, Origins())(scope, receive, send))
    assert statuses[0] == 499 and len(runs) == 1


def test_unfinished_uploads_keep_nobody_out(client, strict_server):
    url = f"{strict_server.url}/v1/recognize"
    patient, impatient = SlowUpload(url, "ab"), SlowUpload(url, "cd")
    assert client.post(url, files=[upload("a")], headers=KEY).is_success  # although the queue has only two places
    impatient.connection.close()
    assert patient.finish() == "ab"
    assert "htr_queue_length 0.0" in client.get(f"{strict_server.url}/metrics", headers=KEY).text


def test_the_api_key(client, strict_server):
    def status(path, **headers):
        return client.get(strict_server.url + path, headers=headers).status_code

    assert [status(path) for path in ["/", "/health", "/v1/model", "/metrics"]] == [200, 200, 401, 401]
    assert status("/v1/model", Authorization="Bearer wrong") == 401
    assert status("/v1/model", **KEY) == status("/v1/model", **{"X-API-Key": "sesame"}) == 200
    assert client.post(f"{strict_server.url}/v1/recognize", files=[upload("a")]).status_code == 401


def test_model_metrics_and_openapi(client):
    def lines_read():
        return float(
            next(row for row in client.get("/metrics").text.splitlines() if row.startswith("htr_lines_t"))[16:]
        )

    before = lines_read()
    client.post("/v1/recognize", files=[upload("a"), upload("b")])
    assert lines_read() == before + 2
    model = client.get("/v1/model").json()
    assert model["alphabet"][:2] == ["a", "b"] and model["limits"]["bytes"] == 64_000_000
    operation = client.get("/openapi.json").json()["paths"]["/v1/recognize"]["post"]
    assert {"image", "nbest"} <= operation["requestBody"]["content"]["multipart/form-data"]["schema"][
        "properties"
    ].keys()


def test_sigterm_lets_requests_in_flight_finish(start_server):
    server = start_server()
    assert server.url.startswith("http://127.0.0.1:")
    request = SlowUpload(server.url, "abc")
    server.process.terminate()
    time.sleep(0.4)
    assert request.finish() == "abc"
    assert server.process.wait(timeout=10) == 0


def test_a_taken_port_is_one_message(server, model):
    assert "--port" in run("htr-serve", "--model", model, "--port", server.url.rpartition(":")[2], code=2).stderr


def test_nbest_and_hot_words_hold_for_their_request_alone(client):
    def line(**fields):
        return client.post("/v1/recognize", files=[upload("dc?")], data=fields).json()["lines"][0]

    assert [line(hot_words=["aa dcb", "cc"])["text"], line()["text"]] == ["dcb", "dca"]
    assert {entry["text"] for entry in line(nbest="2")["nbest"]} == {"dca", "dcb"}


def test_a_pattern_holds_for_its_request(client):
    def post(pattern):
        return client.post("/v1/recognize", files=[upload("dc?")], data={"pattern": pattern})

    assert post("[b-d]+").json()["lines"][0]["text"] == "dcb" and post("(").status_code == 422


def test_a_form_with_a_blank_file_field(client):
    request = httpx.Request("POST", client.base_url.join("/v1/recognize"), files=[upload("ab"), ("xml", ("?", b""))])
    body = request.read().replace(b'filename="?"', b'filename=""')  # as a browser sends it
    answer = client.post("/v1/recognize", content=body, headers={"Content-Type": request.headers["Content-Type"]})
    assert answer.json()["lines"][0]["text"] == "ab"


def test_light_ink_by_request_or_by_default(client, start_server, tmp_path):
    def texts(url, files, **data):
        return [line["text"] for line in client.post(f"{url}/v1/recognize", files=files, data=data).json()["lines"]]

    negative = [("image", png(ImageOps.invert(line_image("bad"))))]
    xml = write_page(tmp_path, ["ab", "cd"])
    page = [("image", png(ImageOps.invert(Image.open(xml.with_suffix(".png"))))), ("xml", xml.read_bytes())]
    assert texts("", negative, invert="true") == ["bad"] and texts("", page, invert="true") == ["ab", "cd"]
    url = start_server("--invert").url
    assert texts(url, negative) == texts(url, [upload("bad")], invert="false") == ["bad"]

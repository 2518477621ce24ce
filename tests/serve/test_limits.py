"""Turns and uploads, with no socket and no clock to depend on."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from htr.decode import Recognizer
from htr.serve import bodies
from htr.serve.app import create_app
from htr.serve.limits import Gate, Limits, Queue
from htr.serve.origins import Origins
from htr.serve.turns import Lane
from tests.planted import line_image, write_page
from tests.serve.bench import png, wait_for


def through_gate(queue, receive, method="POST"):
    """Return the status of the answer."""
    sent = []

    async def app(scope, receive, send):
        await send({"status": 200})

    async def send(message):
        sent.append(message)

    gate = Gate(app, Limits(bytes=10**6, pixels=1, queue=2), queue, None, Origins())
    asyncio.run(gate({"type": "http", "method": method, "path": "/v1/x", "headers": []}, receive, send))
    return sent[0]["status"]


@pytest.mark.parametrize("size, is_ending, status", [(1, False, 408), (20_000, False, 200), (20_000, True, 408)])
def test_an_upload_ends_if_it_crawls_or_the_server_does(monkeypatch, size, is_ending, status):
    clock, queue = [0], Queue(bodies.Patience(30))
    monkeypatch.setattr(bodies, "time", SimpleNamespace(monotonic=lambda: clock[0]))

    async def every_ten_seconds():
        if is_ending:
            queue.patience.end_soon()
        clock[0] += 10
        return {"type": "http.request", "body": bytes(size), "more_body": clock[0] < 200}

    assert through_gate(queue, every_ten_seconds) == status
    assert (queue.length, queue.uploads, queue.bytes) == (0, 0, 0)


def test_an_upload_that_the_disk_cannot_hold_gets_507():
    async def receive():
        return {"type": "http.request", "body": bytes(300_000)}

    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (299_000, before[1]))
    try:
        status = through_gate(Queue(bodies.Patience(30)), receive)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert status == 507


def test_a_full_queue_refuses_work_but_takes_corrections():
    async def receive():
        return {"type": "http.request"}

    queue = Queue(bodies.Patience(30), length=2)
    assert [through_gate(queue, receive, method) for method in ("POST", "PUT")] == [503, 200]


def test_a_lane_keeps_its_budget_and_lets_small_pages_pass_large_ones():
    lane, order, waiting = Lane(pixels=110 * 10**6, places=8), [], set()

    def take(megapixels):
        with lane.turn(megapixels * 10**6, check=lambda: waiting.add(megapixels)):
            order.append(megapixels)

    with ThreadPoolExecutor(2) as pool, lane.turn(110 * 10**6, check=float):
        for megapixels in (500, 4):  # one that is over the budget still gets a turn, alone
            pool.submit(take, megapixels)
            wait_for(lambda megapixels=megapixels: megapixels in waiting)
        assert not order
    assert order == [4, 500]


def test_a_line_is_answered_while_pages_wait_undecoded(model, tmp_path):
    page, finding, go_on = write_page(tmp_path, ["ab"]).with_suffix(".png").read_bytes(), [], threading.Event()

    def find_if_page(image, threads):
        if image.height > 100:
            finding.append(image.size)
            go_on.wait(120)

    recognizer = Recognizer(model, threads=2)
    recognizer.finder = SimpleNamespace(find_if_page=find_if_page)
    app = create_app(recognizer, Limits(10**6, 400_000, 20), None, Origins())  # room for one page of 600 x 480
    with TestClient(app, "http://localhost") as client, ThreadPoolExecutor(8) as pool:
        pages = [pool.submit(client.post, "/v1/recognize", files={"image": page}) for _ in range(8)]
        wait_for(lambda: finding and app.state.queue.length == 8)
        line = client.post("/v1/recognize", files={"image": png(line_image("cab"))}).json()["lines"][0]
        assert (line["text"], len(finding)) == ("cab", 1)
        go_on.set()
        assert all(answer.result().is_success for answer in pages)

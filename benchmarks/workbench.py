"""htr-serve under strain, on loopback: a large folder, kills, waiting pages, clients that leave, and a flood.

python benchmarks/workbench.py ../shared/handwriting/pages [--only opening kills waiting flood]
"""

import argparse
import io
import os
import random
import shutil
import socket
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import httpx
import psutil
from page_files import schema_checker
from PIL import Image
from served import server, wait_for

from htr.core.datasets import read_inputs
from htr.core.pages import Page

LINE = Path(__file__).parents[1] / "data/samples/line1.png"


def opening(page: Page, scratch: Path, _: argparse.Namespace) -> None:
    image = Path(shutil.copy(page.image_path, scratch))
    xml = page.serialize("alto", {}, image_name=image.name)
    for is_read in (False, True):
        figures = []
        for pages in (20, 2000):
            (folder := scratch / f"{pages}-{is_read}").mkdir()
            for number in range(pages):
                os.link(image, folder / f"{number}{image.suffix}")
                if is_read:
                    (folder / f"{number}.xml").write_bytes(xml)
            start = time.perf_counter()
            with server(folder, "--threads", 2) as (client, process):
                url = f"/pages/{client.get('/pages').json()['order'][0]}"
                shown = wait_for(lambda client=client, url=url: (got := client.get(url).json())["content"] and got)
                client.get(f"{url}/image").raise_for_status()
                shown["content"][0] |= {"text": "corrected", "origin": "person"}
                client.put(url, json=shown).raise_for_status()
                figures.append((time.perf_counter() - start, process.memory_info().rss / 1e6))
                process.kill()
        (seconds, memory), (more_seconds, more_memory) = figures
        print(
            f"to the first correction, {'with' if is_read else 'no'} ALTO, 20 and 2,000 pages: {seconds:.1f} and "
            f"{more_seconds:.1f} s (x{more_seconds / seconds:.2f}); {memory:.0f} and {more_memory:.0f} MB"
        )


def kills(page: Page, scratch: Path, args: argparse.Namespace) -> None:
    """Each correction is the next number, so a line must hold the last that was answered, or the one sent after it."""
    errors_of, numbers = schema_checker(args.schemas), count(1)
    for name in "ab":
        image = shutil.copy(page.image_path, scratch / f"{name}{page.image_path.suffix}")
        (scratch / f"{name}.xml").write_bytes(page.serialize("alto", {}, image_name=image.name))
    saved, sent, answered, lost, invalid = {}, {}, [], 0, 0

    def type_on(client: httpx.Client, page_id: str) -> None:
        with suppress(httpx.TransportError):
            shown = client.get(f"/pages/{page_id}").json()
            while True:
                line, text = random.choice(shown["content"]), str(next(numbers))
                line |= {"text": text, "origin": "person"}
                sent[key := (shown["name"][0], line["id"])] = text
                shown = client.put(f"/pages/{page_id}", json=shown).raise_for_status().json()
                saved[key] = text
                answered.append(text)

    for _ in range(20):
        with server(scratch, "--greedy", "--threads", 1) as (client, process), ThreadPoolExecutor(2) as pool:
            enough = len(answered) + 3
            typists = [pool.submit(type_on, client, page_id) for page_id in client.get("/pages").json()["order"]]
            wait_for(lambda enough=enough: len(answered) >= enough, pause=0.01, seconds=60)
            time.sleep(random.uniform(0, 0.3))
            process.kill()
        for typist in typists:
            typist.result()
        for xml in scratch.glob("*.xml"):
            invalid += bool(errors_of(xml.read_bytes()))
            for line in Page.from_xml(xml).lines:
                if (key := (xml.stem, line.element_id)) in saved:
                    lost += line.text not in (saved[key], sent[key])
                    saved[key] = line.text
    print(f"20 kills, {len(answered)} corrections shown as saved: {lost} lost, {invalid} invalid files")


def timed(client: httpx.Client, image: bytes) -> float:
    start = time.perf_counter()
    client.post("/recognize", files={"image": image}).raise_for_status()
    return time.perf_counter() - start


def sent(client: httpx.Client, image: bytes, first_bytes: int | None = None) -> socket.socket:
    """Return a connection on which a request has been sent, or the start of it."""
    request = client.build_request("POST", "/recognize", files={"image": image})
    head = b"".join(b"%s: %s\r\n" % header for header in request.headers.raw)
    connection = socket.create_connection(("127.0.0.1", client.base_url.port))
    connection.sendall(b"POST /v1/recognize HTTP/1.1\r\n" + head + b"\r\n" + request.read()[:first_bytes])
    return connection


def cpu_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def waiting(page: Page, _: Path, __: argparse.Namespace) -> None:
    """Then the clients of the pages leave."""
    image = page.image_path.read_bytes()
    with server("--threads", 1) as (client, process):
        timed(client, image)
        start, alone = cpu_seconds(process), timed(client, image)
        cost = cpu_seconds(process) - start
        with ExitStack() as stack:
            for _ in range(8):
                stack.enter_context(sent(client, image))
            waits = []
            for _ in range(6):
                time.sleep(alone / 5)
                waits.append(timed(client, LINE.read_bytes()))
            start = cpu_seconds(process)
        time.sleep(4 * alone)
        print(f"a page alone: {alone:.2f} s; a line while eight pages wait: {min(waits):.2f} to {max(waits):.2f} s")
        print(f"a page: {cost:.2f} CPU-seconds; after those clients left: {cpu_seconds(process) - start:.2f}")


def flood(page: Page, _: Path, __: argparse.Namespace) -> None:
    image = page.load().convert("RGB")
    scale = (100e6 / (image.width * image.height)) ** 0.5
    image.resize((int(image.width * scale), int(image.height * scale)), Image.NEAREST).save(
        file := io.BytesIO(), "JPEG"
    )
    with server("--threads", 2) as (client, process), ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        line, ended, peak, waits = LINE.read_bytes(), threading.Event(), [0], []
        stack.callback(ended.set)
        crawlers = [stack.enter_context(sent(client, line, 100)) for _ in range(200)]

        def crawl_and_measure() -> None:
            for tick in count():
                with suppress(psutil.Error):
                    peak[0] = max(peak[0], process.memory_info().rss)
                for crawler in crawlers if tick % 250 == 0 else ():
                    with suppress(OSError):
                        crawler.send(b"x")
                if ended.wait(0.02):
                    return

        threading.Thread(target=crawl_and_measure).start()
        pages = [pool.submit(timed, client, file.getvalue()) for _ in range(8)]
        time.sleep(3)
        ordinary = timed(client, page.image_path.read_bytes())
        while not all(one.done() for one in pages):
            waits.append(timed(client, line))
            time.sleep(3)
        print(f"eight pages of 100 megapixels: {max(one.result() for one in pages):.0f} s, {peak[0] / 1e9:.2f} GB")
        print(f"meanwhile a page: {ordinary:.1f} s; {len(waits)} lines: at most {max(waits):.2f} s")
        crawlers += [stack.enter_context(sent(client, line, 100)) for _ in range(200)]  # the first have been cut off
        timed(client, line)
        start = time.perf_counter()
        process.terminate()
        print(f"SIGTERM with 200 uploads crawling: exit {process.wait(100)} after {time.perf_counter() - start:.1f} s")


def main() -> None:
    trials = {trial.__name__: trial for trial in (opening, kills, waiting, flood)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="ALTO or PAGE with its image; the first page is used")
    parser.add_argument("--schemas", type=Path, default=Path("../shared/schemas"))
    parser.add_argument("--only", nargs="+", choices=trials, default=list(trials))
    args = parser.parse_args()
    page = next(item for item in read_inputs([args.pages]) if isinstance(item, Page))
    for name in args.only:
        with tempfile.TemporaryDirectory() as scratch:
            trials[name](page, Path(scratch), args)


if __name__ == "__main__":
    main()

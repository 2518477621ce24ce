"""htr-serve against htr-decode, and under a long mixed load. Needs the serve and dev extras.

python benchmarks/serving.py ../shared/handwriting/val.tsv
"""

import argparse
import asyncio
import io
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from PIL import Image
from served import server
from timing import hardware

from htr.core.datasets import read_lines

CLIENTS = 16
MAX_MEGABYTES = 1


async def post_all(port: int, uploads: list[tuple[str, bytes]]) -> list[tuple[int, bytes]]:
    """Return each upload's status and answer. The clients are bare sockets, as they share the server's cores."""
    answers, pending = {}, iter(enumerate(uploads))

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for number, (name, image) in pending:
            part = f'--BOUNDARY\r\nContent-Disposition: form-data; name="image"; filename="{name}"\r\n\r\n'
            body = part.encode() + image + b"\r\n--BOUNDARY--\r\n"
            writer.write(
                f"POST /v1/recognize HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
                "Content-Type: multipart/form-data; boundary=BOUNDARY\r\n\r\n".encode()
                + body
            )
            head = await reader.readuntil(b"\r\n\r\n")
            length = int(head.partition(b"content-length:")[2].split()[0])
            answers[number] = int(head.split()[1]), await reader.readexactly(length)
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return [answers[number] for number in range(len(uploads))]


def decode_folder(model: str, folder: Path) -> tuple[list[str], float]:
    """Return the texts and the lines per second, timed from the first result so that start-up is left out."""
    with subprocess.Popen(
        ["htr-decode", "--model", model, folder], stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        rows = [(row.rstrip("\n").partition("\t")[2], time.perf_counter()) for row in process.stdout]
    return [text for text, _ in rows], (len(rows) - 1) / (rows[-1][1] - rows[0][1])


def compare_speed(port: int, model: str, folder: Path, images: list[bytes], rounds: int) -> list[str]:
    decoded, served = [], []
    for _ in range(rounds):
        texts, rate = decode_folder(model, folder)
        decoded.append(rate)
        start = time.perf_counter()
        answers = asyncio.run(post_all(port, [("line", image) for image in images]))
        served.append(len(images) / (time.perf_counter() - start))
        assert all(status == 200 for status, _ in answers)
    ours, theirs = statistics.median(served), statistics.median(decoded)
    print(f"served at {CLIENTS} clients: {ours:.1f} lines/s; htr-decode: {theirs:.1f}; ratio {ours / theirs:.2f}")
    return texts


def bad_uploads(image: bytes) -> list[tuple[bytes, int]]:
    huge = io.BytesIO()
    Image.new("1", (12_000, 12_000)).save(huge, "PNG")
    too_long = bytes(2 * MAX_MEGABYTES * 10**6)
    return [(b"", 422), (b"junk", 422), (image[: len(image) // 2], 422), (too_long, 413), (huge.getvalue(), 413)]


def soak(port: int, process: psutil.Process, images: list[bytes], texts: list[str], requests: int) -> None:
    bad = bad_uploads(images[0])
    cases = [
        bad[n // 10 % len(bad)] if n % 10 == 0 else (images[n % len(images)], texts[n % len(images)])
        for n in range(requests)
    ]
    statuses, wrong, memory = Counter(), 0, []
    for start in range(0, requests, requests // 10):
        some = list(enumerate(cases))[start : start + requests // 10]
        answers = asyncio.run(post_all(port, [(str(n), upload) for n, (upload, _) in some]))
        for (n, (_, expected)), (status, body) in zip(some, answers, strict=True):
            statuses[status] += 1
            if status == 200:
                wrong += [(line["id"], line["text"]) for line in json.loads(body)["lines"]] != [(str(n), expected)]
            else:
                wrong += status != expected
        memory.append(round(process.memory_info().rss / 1e6))
    print(f"{requests} requests: statuses {dict(statuses)}, {wrong} wrong answers; MB after each tenth: {memory}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a list or folder of line images")
    parser.add_argument("--model", default="default")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--requests", type=int, default=5000)
    args = parser.parse_args()
    paths = [Path(line.id) for line in read_lines([args.data], transcribed=False)]
    images = [path.read_bytes() for path in paths]
    print(hardware())
    options = ["--model", args.model, "--max-megabytes", MAX_MEGABYTES]
    with tempfile.TemporaryDirectory() as folder, server(*options) as (client, process):
        port = client.base_url.port
        for number, path in enumerate(paths):
            shutil.copyfile(path, Path(folder, f"{number}{path.suffix}"))
        texts = compare_speed(port, args.model, Path(folder), images, args.rounds)
        soak(port, process, images, texts, args.requests)


if __name__ == "__main__":
    main()

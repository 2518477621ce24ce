import subprocess
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from htr.decode import Recognizer, Search
from tests.planted import command, line_image, write_model


@dataclass
class Server:
    url: str
    process: subprocess.Popen


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The planted model, tuned so that it doubts words with a `?` and no others."""
    path = write_model(tmp_path_factory.mktemp("serve") / "planted.onnx")
    recognizer = Recognizer(path)
    search = Search(recognizer.alphabet, engine="greedy")
    texts = ["ccdd c? dd", "<b ab", "d?d abcd"]
    search.tune([(recognizer.posteriors(line_image(text)), text.replace("?", "b")) for text in texts] * 100)
    search.save_settings(path.with_name("planted.search.json"))
    return path


@pytest.fixture(scope="session")
def start_server(model):
    """Starts htr-serve on a free loopback port, with the planted model unless the arguments name another."""
    pytest.importorskip("fastapi")
    with ExitStack() as stack:

        def start(*args, port=0):
            line = command("htr-serve", "--model", model, "--port", port, "--threads", 2, *args)
            process = stack.enter_context(subprocess.Popen(line, stderr=subprocess.PIPE, text=True))
            stack.callback(process.kill)
            url = next(row.split()[-1] for row in process.stderr if row.startswith("Serving on"))
            return Server(url, process)

        yield start


@pytest.fixture(scope="session")
def server(start_server):
    return start_server()


@pytest.fixture(scope="session")
def strict_server(start_server):
    limits = ("--max-megabytes", 0.1, "--max-megapixels", 0.1, "--max-queue", 2)
    return start_server("--api-key", "sesame", "--allow-origin", "https://App.example:443/page", *limits)

import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

from htr.core.console import log  # importing htr also turns telemetry off before any test loads onnxruntime
from htr.core.cpus import available_cpus

pytest_plugins = ["tests.cuda_bodies"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # or torch's idle threads take the other workers' cores

# A shell's background jobs ignore Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_xdist_auto_num_workers(config):
    """Share out the whole suite. Tests that are named run in this process, which starts sooner."""
    return min(available_cpus(), 4) if config.args_source is pytest.Config.ArgsSource.TESTPATHS else 0


@pytest.fixture(autouse=True)
def notices_reach_caplog():
    """A command that runs in this process takes the logger for itself."""
    log.handlers, log.propagate = [], True
    log.setLevel("NOTSET")


@pytest.fixture(scope="session")
def shared():
    """The folder of real handwriting and schemas beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "handwriting").is_dir():
        pytest.skip("needs the real handwriting in ../shared, which is not part of the repository")
    return folder


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """Keep one test's outputs from being known to another, and all of them out of the user's cache."""
    monkeypatch.setenv("HTR_CACHE", str(tmp_path_factory.mktemp("cache") / "htr"))


@pytest.fixture(scope="session")
def raw_default(tmp_path_factory):
    """The bundled model as `htr-export --raw` writes it."""
    from htr.export import export

    path = tmp_path_factory.mktemp("raw") / "raw.onnx"
    export("default", path, raw=True)
    return path

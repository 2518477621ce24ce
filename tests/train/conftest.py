import logging

import pytest
import torch

from tests.training import write_lines, write_recipe


@pytest.fixture(autouse=True)
def one_thread_and_notices(caplog):
    caplog.set_level(logging.INFO, "htr")
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def lines(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("lines"), 60)


@pytest.fixture(scope="session")
def val(tmp_path_factory):
    return write_lines(tmp_path_factory.mktemp("val"), 12, seed=1)


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_recipe(tmp_path / "tiny.toml", epochs=2)

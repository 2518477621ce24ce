import pytest

from tests.planted import write_model


@pytest.fixture
def model(tmp_path, monkeypatch):
    """The planted model, as model.onnx in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return write_model(tmp_path / "model.onnx")

"""A raw file prepares lines as the reader does."""

from functools import cache
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from htr.core.alphabet import Alphabet
from htr.core.bundled import bundled_file
from htr.core.model_info import ModelInfo
from htr.core.preparation import Preparation
from htr.decode.session import ModelSession
from htr.export import export
from htr.export.raw import preparation_model
from htr.export.verify import open_session, run_onnx
from htr.train.onnx_weights import load_onnx
from tests.planted import run

STORED = Path(__file__).parents[1] / "golden/stored/v1"
LIKE = onnx.helper.make_model(onnx.GraphProto(), ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 18)])
PREPARATIONS = [
    Preparation(crop=True, height=40, stroke_density=3.6),
    Preparation(channels=3, stroke_density=5),
    Preparation(crop=True, height=48, frame_by="ink"),
    Preparation(channels=3, invert=True, crop=True, margin=3),
    Preparation(height=17, margin=2),
]


@cache
def session_of(preparation):
    info = ModelInfo(Alphabet(("a",)), preparation, (), frame_stride=4, frame_offset=1.5)
    return open_session(preparation_model(info, LIKE).SerializeToString(), None)


def assert_prepared_alike(preparation, image):
    [got], columns = session_of(preparation).run(None, {"pixels": np.asarray(image)})
    want = preparation.apply(image)
    np.testing.assert_allclose(got, want.pixels, atol=2.01 / 255)
    np.testing.assert_allclose(columns, [want.x_origin + 1.5 * want.x_scale, 4 * want.x_scale], atol=1e-3)


@pytest.mark.parametrize("preparation", PREPARATIONS)
def test_lines_of_any_size_border_and_polarity(preparation):
    for path in sorted(bundled_file("samples").glob("*.png")):
        line = Image.open(path).convert("L")
        low = ImageOps.expand(line, (5, 90, 0, 3), 255)
        faint = ImageOps.expand(line.point(lambda tone: 30 + tone // 8), 30, 255)
        for image in (line, low, faint, ImageOps.expand(line, 9), line.reduce(3), line.resize((1500, 211))):
            assert_prepared_alike(preparation, image)
            assert_prepared_alike(preparation, ImageOps.invert(image))


@pytest.mark.parametrize("preparation", PREPARATIONS)
def test_a_solid_mark(preparation):
    assert_prepared_alike(preparation, ImageOps.expand(Image.new("L", (4, 40)), (50, 10), 255))


@pytest.mark.parametrize("pitch", range(16, 40, 3))
def test_a_comb(pitch):
    field = np.array(Image.open(bundled_file("samples") / "line1.png").convert("L")) // 4 + 170
    field[:, np.arange(field.shape[1]) % pitch < 3] = field[3:6] = field[-6:-3] = 20
    assert_prepared_alike(PREPARATIONS[0], Image.fromarray(field))


@settings(max_examples=80)
@given(st.sampled_from(PREPARATIONS), st.integers(1, 40), st.integers(1, 90), st.sampled_from([1, 2, 256]))
def test_slivers_blanks_and_noise(preparation, height, width, shades):
    pixels = np.random.default_rng(0).integers(0, shades, (height, width), np.uint8)
    assert_prepared_alike(preparation, Image.fromarray(pixels))


@pytest.mark.parametrize(
    "shape, message", [((0, 5), "from 1 to"), ((5, 0), "from 1 to"), ((1, 500_000), "shorter"), ((9000, 2), "too tall")]
)
def test_the_runtimes_error_names_a_limit(shape, message):
    with pytest.raises(Exception, match=message):
        session_of(PREPARATIONS[0]).run(None, {"pixels": np.zeros(shape, np.uint8)})


def test_the_raw_default_gives_the_readers_posteriors_on_stock_onnxruntime(raw_default):
    session, line = open_session(raw_default.read_bytes(), None), Image.open(bundled_file("samples/line1.png"))
    [got] = session.run(None, {"pixels": np.asarray(line.convert("L"))})
    ordinary = bundled_file("default.onnx")
    pixels = torch.from_numpy(ModelSession(ordinary).info.preparation.apply(line.convert("L")).pixels)
    [want], _ = run_onnx(ordinary, pixels[None], torch.tensor([pixels.shape[1:]]), None)
    assert got.shape == want.shape and np.abs(np.exp(got) - want.exp().numpy()).sum(axis=1).mean() < 0.01


def test_a_stored_model_becomes_raw_and_keeps_its_weights_and_identity(tmp_path):
    stored = STORED / "model.onnx"
    assert "raw.search.json" in run("htr-export", stored, tmp_path / "raw.onnx", "--raw", "--threads", 1).stderr
    networks = [load_onnx(path) for path in (stored, tmp_path / "raw.onnx")]
    assert networks[0].info == networks[1].info
    before, after = (network.state_dict() for network in networks)
    assert before.keys() == after.keys() and all(before[name].equal(after[name]) for name in before)
    assert "--raw file" in run("htr-decode", "--model", tmp_path / "raw.onnx", "line.png", code=2).stderr


@pytest.mark.parametrize("int8", [True, "products"])
def test_an_int8_file_stays_one(tmp_path, int8):
    export(STORED / "model.onnx", tmp_path / "ordinary.onnx", int8)
    export(tmp_path / "ordinary.onnx", tmp_path / "raw.onnx", raw=True)
    ordinary, raw = (onnx.load(tmp_path / name).graph for name in ("ordinary.onnx", "raw.onnx"))
    assert [node for node in raw.node if node.domain] == [node for node in ordinary.node if node.domain]


def test_a_finder_cannot_be_raw(tmp_path):
    assert "finds lines" in run("htr-export", bundled_file("finder.onnx"), tmp_path / "x.onnx", "--raw", code=2).stderr

import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from onnx import TensorProto, helper

from htr.core.alphabet import Alphabet
from htr.core.errors import HtrError
from htr.core.native import library_path
from htr.core.preparation import Preparation
from htr.export import graph
from htr.export.verify import native_mdlstm_calls, run_onnx
from htr.export.write import build_model, export
from htr.train.checkpoint import save_checkpoint
from htr.train.network import Network
from htr.train.onnx_weights import load_onnx
from htr.train.ops import onnx_functions as functions
from htr.train.ops.reference import mdlstm_reference
from htr.train.recipe import load_recipe
from htr.train.specs import LAYERS
from tests.planted import run as run_command
from tests.train.test_mdlstm import CELL, golden_weights, random_case

STORED = Path(__file__).parents[1] / "golden/stored/v1"
LIBRARY = library_path("htr_ops")
PATHS = pytest.mark.parametrize("library", [None, LIBRARY], ids=["stock", "ours"])
EVERY_LAYER = [
    {"type": "invert"},
    {"type": "standardize"},
    {"type": "conv", "features": 9, "filter": [3, 4], "pad": [1, 0], "pool": [2, 3], "activation": "sigmoid"},
    {"type": "mdlstm", "hidden": 5, "concat": True},
    {"type": "dropout", "rate": 0.5},
    {"type": "residual", "layers": [{"type": "norm"}, {"type": "mdlstm", "hidden": 20}]},
    {"type": "conv", "features": 7, "filter": [2, 2], "activation": "tanh"},
    {"type": "conv", "features": 7, "filter": [1, 1], "activation": "relu"},
    {"type": "norm"},
]


def build(name):
    torch.manual_seed(0)
    if name == "every layer":
        more_than_its_channels = Alphabet(tuple("ab écdefg"))
        network = Network.create(LAYERS.validate_python(EVERY_LAYER), more_than_its_channels, Preparation(channels=3))
    else:
        network = Network.create(load_recipe(name).layers, Alphabet(tuple("ab é")), load_recipe(name).preparation)
    with torch.no_grad():
        for parameter in network.parameters():
            parameter += torch.randn_like(parameter) * 0.02
    return network.eval().requires_grad_(False)


def batch(network):
    sizes = torch.tensor([[64, 130], [37, 201], [1, 1], [64, 5]])
    return torch.rand(4, network.info.preparation.channels, 64, 201), sizes


def frames(result):
    return torch.cat([line[:length] for line, length in zip(*result, strict=True)])


def mdlstm_session(concat, library):
    types = {"x": TensorProto.FLOAT, "sizes": TensorProto.INT64, "weight": TensorProto.FLOAT, "bias": TensorProto.FLOAT}
    node = helper.make_node("MDLSTM", list(types), ["y"], domain="htr", concat=concat, int8=0)
    inputs = [helper.make_tensor_value_info(name, kind, None) for name, kind in types.items()]
    model = helper.make_model(
        helper.make_graph([node], "one", inputs, [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)]),
        ir_version=graph.IR_VERSION,
        opset_imports=[helper.make_opsetid("", functions.OPSET), helper.make_opsetid("htr", 1)],
        functions=functions.function_bodies(),
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 2, 4
    if library:
        options.register_custom_ops_library(str(library))
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def run(*tensors):
        calls = native_mdlstm_calls(LIBRARY)
        [y] = session.run(None, {name: tensor.numpy() for name, tensor in zip(types, tensors, strict=True)})
        assert native_mdlstm_calls(LIBRARY) - calls == bool(library)
        return y

    return run


@PATHS
@pytest.mark.parametrize("concat", [False, True])
def test_the_op_matches_the_golden_cell_and_the_reference(library, concat):
    run = mdlstm_session(concat, library)
    y = run(torch.tensor(CELL["x"]).float(), torch.tensor(CELL["sizes"]).long(), *golden_weights())
    np.testing.assert_allclose(y, CELL["y_concat" if concat else "y"], rtol=1e-5, atol=1e-5)

    @given(
        st.lists(st.tuples(st.integers(1, 4), st.integers(1, 6)), min_size=1, max_size=3),
        st.integers(1, 19),
        st.integers(1, 19),
    )
    def matches_reference(sizes, channels, hidden):
        case = random_case(sizes, channels, hidden)
        np.testing.assert_allclose(run(*case), mdlstm_reference(*case, concat), rtol=1e-5, atol=1e-5)

    matches_reference()


def test_our_op_refuses_bad_shapes():
    x, sizes, weight, bias = random_case([(2, 3)], 4, 5)
    for case, cause in [
        ((x, sizes + 1, weight, bias), "sizes must hold"),
        ((x, sizes[:, :1], weight, bias), "sizes must be"),
        ((x[0], sizes, weight, bias), "x must be"),
        ((x, sizes, weight[:, 1:], bias), "needs a weight"),
    ]:
        with pytest.raises(Exception, match=cause):
            mdlstm_session(False, LIBRARY)(*case)


@pytest.mark.parametrize("name", ["every layer", "small", "iam"])
def test_the_file_alone_runs_anywhere_and_rebuilds_the_network(name, tmp_path):
    network, path = build(name), tmp_path / "model.onnx"
    export(network, path)
    inputs = batch(network)
    want = frames(network(*inputs))
    for library in (None, LIBRARY):
        torch.testing.assert_close(frames(run_onnx(path, *inputs, library)), want, rtol=1e-3, atol=1e-3)
    rebuilt = load_onnx(path).eval()
    assert rebuilt.info == network.info
    assert torch.equal(frames(rebuilt(*inputs)), want)


def test_the_metadata_is_plain_json(tmp_path):
    export(build("iam"), tmp_path / "model.onnx")
    model = onnx.load(tmp_path / "model.onnx")
    fields = json.loads(model.metadata_props[0].value)
    assert [fields[key] for key in ("format_version", "alphabet", "blank", "frame_stride")] == [2, list("ab é"), 4, 8]
    assert sum((node.domain, node.op_type) == ("htr", "MDLSTM") for node in model.graph.node) == 5
    assert str(Path.cwd()).encode() not in model.SerializeToString()


def test_a_flipped_bit_is_noticed_but_an_edited_model_opens(tmp_path):
    network, path = build("every layer"), tmp_path / "model.onnx"
    export(network, path)
    data = bytearray(path.read_bytes())
    model = onnx.load(path)
    assert [entry.key for entry in model.metadata_props] == ["htr", "htr_checksum"]
    data[data.index(network.output.bias.numpy().tobytes())] ^= 1
    path.write_bytes(data)
    with pytest.raises(HtrError, match=r"model\.onnx: the file is damaged"):
        load_onnx(path)
    model.doc_string = "mine"
    onnx.save(model, path)
    assert torch.equal(load_onnx(path).output.bias, network.output.bias)


def test_no_node_has_a_name_that_onnxruntime_gives_to_inlined_ones():
    names = [node.name for node in build_model(build("every layer"), int8=True).graph.node]
    assert len(set(names)) == len(names) and all(name.startswith("htr.") for name in names)


def test_int8_is_smaller_close_and_independent_of_the_batch(tmp_path):
    network, path = build("small"), tmp_path / "int8.onnx"
    export(network, tmp_path / "model.onnx")
    export(network, path, int8=True)
    assert path.stat().st_size < (tmp_path / "model.onnx").stat().st_size / 3
    image, sizes = batch(network)
    want = frames(network(image, sizes)).exp()
    stock, ours = (frames(run_onnx(path, image, sizes, library)).exp() for library in (None, LIBRARY))
    assert (stock - want).abs().max() < 0.05 and (ours - want).abs().max() < 0.05
    alone = frames(run_onnx(path, image[:1, :, :, :130], sizes[:1], LIBRARY)).exp()
    assert (alone - ours[: len(alone)]).abs().max() < 0.01


def test_int8_products_are_those_of_int8_but_the_weights_stay_exact(tmp_path):
    network = build("small")
    image, sizes = batch(network)
    ours, stock = {}, {}
    for int8 in (False, True, "products"):
        export(network, path := tmp_path / f"{int8}.onnx", int8)
        ours[int8], stock[int8] = (frames(run_onnx(path, image, sizes, library)).exp() for library in (LIBRARY, None))
    assert all(map(torch.equal, load_onnx(path).parameters(), network.parameters()))
    assert torch.equal(stock["products"], stock[False])
    assert (ours["products"] - ours[True]).abs().max() < 0.05 and not torch.equal(ours["products"], ours[False])


@pytest.mark.parametrize("broken", ["function", "graph"])
def test_a_wrong_export_fails_and_leaves_the_old_file(tmp_path, monkeypatch, broken):
    if broken == "function":
        monkeypatch.setattr(
            functions, "_MDLSTM", functions._MDLSTM.replace("Sub (c_vert, c_side)", "Sub (c_side, c_vert)")
        )
    else:
        monkeypatch.setattr(graph.Graph, "_standardize", lambda self, x, sizes: x)
    (tmp_path / "model.onnx").write_text("old")
    with pytest.raises(HtrError, match="differ from PyTorch"):
        export(build("every layer"), tmp_path / "model.onnx", force=True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("out", ["model.pt", "iam.050", "chars.txt", "theirs.onnx"])
def test_no_file_is_replaced_that_is_no_exported_model(tmp_path, out):
    content = helper.make_model(helper.make_graph([], "theirs", [], [])).SerializeToString() if "onnx" in out else b"PK"
    (tmp_path / out).write_bytes(content)
    notices = run_command("htr-export", "default", tmp_path / out, code=2).stderr
    assert ("checkpoint first" if out == "model.pt" else "--force") in notices
    assert (tmp_path / out).read_bytes() == content


def test_a_model_is_exported_again_and_stays_private(tmp_path):
    checkpoint, path = tmp_path / "model.pt", tmp_path / "model.onnx"
    save_checkpoint(checkpoint, build("every layer"))
    checkpoint.chmod(0o600)
    shutil.copy(STORED / "model.onnx", path)
    run_command("htr-export", checkpoint, path)
    assert path.stat().st_mode & 0o777 == 0o600 and load_onnx(path).info.preparation.channels == 3
    assert "also an input" in run_command("htr-export", path, path, "--force", code=2).stderr


@pytest.mark.parametrize("name, flags", [("model.onnx", []), ("int8.onnx", ["--int8"])])
def test_exporting_a_file_of_release_1_again_mends_it_and_keeps_its_weights(tmp_path, name, flags):
    run_command("htr-export", STORED / name, tmp_path / "new.onnx", *flags)
    assert all(node.name.startswith("htr.") for node in onnx.load(tmp_path / "new.onnx").graph.node)
    torch.testing.assert_close(load_onnx(tmp_path / "new.onnx").state_dict(), load_onnx(STORED / name).state_dict())

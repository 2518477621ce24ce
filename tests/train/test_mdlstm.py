"""One op, several bodies, one answer."""

import os
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from htr.train import MDLSTM
from htr.train.ops import library
from htr.train.ops.mdlstm import _has_kernels, mdlstm
from htr.train.ops.reference import mdlstm_reference
from htr.train.ops.wavefront import mdlstm_wavefront
from tests.training import exit_code, started

CELL = np.load(Path(__file__).parents[1] / "golden/returnn/cell.npz")


def native(*arguments):
    calls = library._load().htr_mdlstm_calls()
    y = mdlstm(*arguments)
    assert library._load().htr_mdlstm_calls() == calls + 1, "the native kernel did not run"
    return y


def on_cuda(cuda):
    def run(x, sizes, weight, bias, concat=False):
        x, weight, bias = (tensor.to(cuda.DEVICE_TYPE) for tensor in (x, weight, bias))
        assert _has_kernels(x.device), "the CUDA kernel failed its self-check"
        calls = cuda._load().htr_cuda_mdlstm_calls()
        y = mdlstm(x, sizes, weight, bias, concat)
        assert cuda._load().htr_cuda_mdlstm_calls() == calls + 1, "the CUDA kernel did not run"
        return y.cpu()

    return run


CPU_BODIES = {"native": native, "wavefront": mdlstm_wavefront, "reference": mdlstm_reference}
KERNELS = ["native", "emulated", pytest.param("gpu", marks=pytest.mark.gpu)]


@pytest.fixture(params=[*KERNELS, "wavefront"])
def body(request):
    return CPU_BODIES.get(request.param) or on_cuda(request.getfixturevalue(f"{request.param}_torch"))


def golden_weights(prefix=""):
    weight = np.stack([np.concatenate([CELL[f"{prefix}{name}{d}"] for name in "WUV"]) for d in "1234"])
    return torch.tensor(weight).float(), torch.tensor(np.stack([CELL[f"{prefix}b{d}"] for d in "1234"])).float()


def random_case(sizes, channels, hidden):
    generator = torch.Generator().manual_seed(0)
    sizes = torch.tensor(sizes)
    x = torch.randn(len(sizes), *sizes.max(0).values.tolist(), channels, generator=generator)
    weight = torch.randn(4, channels + 2 * hidden, 5 * hidden, generator=generator) / (channels + 2 * hidden) ** 0.5
    return x, sizes, weight, torch.randn(4, 5 * hidden, generator=generator)


def with_gradients(body, x, sizes, weight, bias, concat=False, grad_y=None):
    x, weight, bias = (tensor.detach().requires_grad_() for tensor in (x, weight, bias))
    y = body(x, sizes, weight, bias, concat)
    if grad_y is None:
        grad_y = torch.randn(y.shape, generator=torch.Generator().manual_seed(1))
    return y.detach(), *torch.autograd.grad(y, (x, weight, bias), grad_y.to(y.dtype))


def assert_close(got, want, tolerance=1e-5):
    torch.testing.assert_close(got, want, rtol=tolerance, atol=tolerance, check_dtype=False)


@pytest.mark.parametrize("body", [*KERNELS, "wavefront", "reference"], indirect=True)
def test_golden_cell(body):
    x, sizes, grad_y = torch.tensor(CELL["x"]).float(), torch.tensor(CELL["sizes"]).long(), torch.tensor(CELL["grad_y"])
    want = torch.tensor(CELL["y"]), torch.tensor(CELL["grad_x"]), *golden_weights("grad_")
    assert_close(with_gradients(body, x, sizes, *golden_weights(), grad_y=grad_y), want)
    assert_close(body(x, sizes, *golden_weights(), True), torch.tensor(CELL["y_concat"]))


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    sizes=st.lists(st.tuples(st.integers(1, 4), st.integers(1, 6)), min_size=1, max_size=3),
    channels=st.integers(1, 20),
    hidden=st.integers(1, 35),
    concat=st.booleans(),
)
def test_matches_reference(body, sizes, channels, hidden, concat):
    case = random_case(sizes, channels, hidden)
    assert_close(with_gradients(body, *case, concat), with_gradients(mdlstm_reference, *case, concat))


@pytest.mark.parametrize("threads", [1, 2, 3, 8])
def test_large_ragged_batch_on_any_number_of_threads(threads):
    case = random_case([(110, 7), (3, 90), (20, 20), (1, 1), (30, 31)], 7, 18)
    before = torch.get_num_threads()
    want = with_gradients(mdlstm_wavefront, *case)
    torch.set_num_threads(threads)
    try:
        assert_close(with_gradients(native, *case), want, 1e-4)
    finally:
        torch.set_num_threads(before)


def test_padding_is_never_read(body):
    x, sizes, weight, bias = random_case([(3, 4), (6, 9)], 3, 5)
    alone = body(x[:1, :3, :4], sizes[:1], weight, bias)
    x[0, 3:], x[0, :, 4:] = torch.nan, torch.nan
    y, *gradients = with_gradients(body, x, sizes, weight, bias)
    assert_close(y[:1, :3, :4], alone)
    assert not y[0, 3:].any() and not y[0, :, 4:].any()
    assert all(gradient.isfinite().all() for gradient in gradients)


@pytest.mark.parametrize("body", KERNELS, indirect=True)
def test_saturated_gates_stay_finite_and_nan_is_not_hidden(body):
    x, sizes, weight, bias = random_case([(3, 4)], 3, 5)
    assert_close(body(x * 1e6, sizes, weight, bias), mdlstm_reference(x * 1e6, sizes, weight, bias))
    x[0, 1, 1] = torch.nan
    assert body(x, sizes, weight, bias)[0, 1, 1].isnan().all()


def test_autocast_multiplies_in_bfloat16_where_the_cpu_can():
    case = random_case([(5, 30), (4, 11)], 9, 17)
    want = with_gradients(native, *case)
    with torch.autocast("cpu", torch.bfloat16):
        got = with_gradients(native, *case)
        assert native(case[0].bfloat16(), *case[1:]).dtype == torch.float32
    assert_close(got, want, 3e-2)
    assert torch.equal(got[0], want[0]) == library.kernel_name(library.BFLOAT16).endswith("float32")


@pytest.mark.parametrize("concat", [False, True])
def test_opcheck(concat, request):
    request.addfinalizer(lambda: torch.use_deterministic_algorithms(False))
    torch.use_deterministic_algorithms(True)  # which clears the unused end of the state
    x, sizes, weight, bias = random_case([(3, 5), (2, 2)], 4, 3)
    strided = x.transpose(1, 2).contiguous().transpose(1, 2)
    arguments = (strided.requires_grad_(), sizes, weight.requires_grad_(), bias.requires_grad_(), concat, 0, True)
    assert set(torch.library.opcheck(torch.ops.htr.mdlstm, arguments).values()) == {"SUCCESS"}


def test_module_takes_any_strides_and_compiles():
    layer = MDLSTM(3, 5)
    x = torch.randn(2, 6, 8, 4)[:, ::2].transpose(2, 3)
    want = mdlstm_reference(x.permute(0, 2, 3, 1), torch.tensor([[4, 8]] * 2), layer.weight, layer.bias)
    assert_close(layer(x), want.permute(0, 3, 1, 2))
    assert_close(torch.compile(layer, fullgraph=True, backend="aot_eager")(x), layer(x))
    assert_close(layer.double()(x.double()), want.permute(0, 3, 1, 2))


@pytest.mark.parametrize(
    "x, sizes",
    [
        (torch.zeros(1, 2, 4, 4), None),
        (torch.zeros(3, 4, 4), None),
        (torch.zeros(0, 3, 4, 4), None),
        (torch.zeros(1, 3, 4, 4, dtype=torch.int32), None),
        (torch.zeros(1, 3, 4, 4, dtype=torch.float64), None),
        (torch.zeros(1, 3, 4, 4), torch.tensor([[5, 4]])),
        (torch.zeros(1, 3, 4, 4), torch.tensor([[4, 0]])),
        (torch.zeros(1, 3, 4, 4), torch.tensor([[4.0, 4.0]])),
        (torch.zeros(2, 3, 4, 4), torch.tensor([[4, 4]])),
    ],
)
def test_bad_input_is_an_exception(x, sizes):
    with pytest.raises((ValueError, TypeError)):
        MDLSTM(3, 5)(x, sizes)


def test_raw_ops_check_their_arguments():
    x, sizes, weight, bias = random_case([(3, 5)], 4, 3)
    with pytest.raises(ValueError, match="needs a weight"):
        torch.ops.htr.mdlstm(x, sizes, weight[:, 1:], bias, False, 0, True)
    with pytest.raises(TypeError, match="float32"):
        torch.ops.htr.mdlstm(x.half(), sizes, weight, bias, False, 0, True)
    y, no_state = torch.ops.htr.mdlstm(x, sizes, weight, bias, False, 0, False)
    with pytest.raises(ValueError, match="saved its state"):
        torch.ops.htr.mdlstm_backward(x, sizes, weight, bias, no_state, y, False, 0)


def scan_with_unknown_instruction_set():
    os.environ["HTR_ISA"] = "mmx"
    MDLSTM(1, 1)(torch.zeros(1, 1, 1, 1))


def test_unknown_instruction_set_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with started("--help", before=scan_with_unknown_instruction_set) as process:  # the choice is made once a process
        assert exit_code(process) == 1
    assert "ValueError: HTR_ISA names an instruction set" in (tmp_path / "notices.txt").read_text()

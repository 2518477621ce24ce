"""What the CUDA op does beyond the common tests in test_mdlstm.py."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
import torch
from torch.utils.checkpoint import checkpoint

from htr.core.alphabet import Alphabet
from htr.core.native import library_path
from htr.train import MDLSTM
from htr.train.augment import augment
from htr.train.network import Network
from htr.train.ops.mdlstm import mdlstm
from htr.train.ops.reference import mdlstm_reference
from htr.train.ops.wavefront import mdlstm_wavefront
from htr.train.recipe import load_recipe
from tests.planted import run, write_lines
from tests.train.test_mdlstm import assert_close, on_cuda, random_case, with_gradients


@pytest.fixture
def warnings(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("htr"), "propagate", True)
    return caplog


def calls(cuda):
    return cuda._load().htr_cuda_mdlstm_calls()


def test_large_ragged_batch_is_right_and_repeats_exactly(cuda_kernels):
    case = random_case([(50, 7), (3, 40), (1, 1), (12, 13)], 7, 18)
    first, second = (with_gradients(on_cuda(cuda_kernels), *case) for _ in range(2))
    assert_close(first, with_gradients(mdlstm_wavefront, *case), 1e-4)
    assert all(map(torch.equal, first, second))


def test_autocast_takes_half_inputs_and_stays_float32(cuda_kernels):
    x, *rest = random_case([(3, 5), (2, 2)], 4, 3)
    x, body = x.bfloat16(), on_cuda(cuda_kernels)
    with torch.autocast(cuda_kernels.DEVICE_TYPE, torch.bfloat16):
        y, grad_x, *others = with_gradients(body, x, *rest)
    want = with_gradients(body, x.float(), *rest)
    assert (y.dtype, grad_x.dtype) == (torch.float32, torch.bfloat16)
    assert all(map(torch.equal, (y, grad_x, *others), (want[0], want[1].bfloat16(), *want[2:])))


@pytest.mark.parametrize("concat", [False, True])
def test_opcheck(cuda_kernels, concat):
    x, sizes, weight, bias = random_case([(3, 5), (2, 2)], 4, 3)
    x, weight, bias = (
        tensor.to(cuda_kernels.DEVICE_TYPE).requires_grad_() for tensor in (x.mT.contiguous().mT, weight, bias)
    )
    results = torch.library.opcheck(torch.ops.htr.mdlstm, (x, sizes, weight, bias, concat, 0, True))
    assert set(results.values()) == {"SUCCESS"}


@pytest.mark.parametrize("mode", ["inference", "no_grad", "compiled"])
def test_first_use_in_any_mode_leaves_the_random_numbers_alone(cuda_kernels, mode):
    cuda_kernels.is_usable.cache_clear()
    torch.compiler.reset()
    layer, x = MDLSTM(3, 5).to(cuda_kernels.DEVICE_TYPE), torch.randn(2, 3, 4, 6, device=cuda_kernels.DEVICE_TYPE)
    before, random_state = calls(cuda_kernels), torch.get_rng_state()
    if mode == "compiled":
        y = torch.compile(layer, fullgraph=True, backend="aot_eager")(x)
    else:
        with torch.inference_mode() if mode == "inference" else torch.no_grad():
            y = layer(x)
    assert calls(cuda_kernels) == before + 4, "three times for the self-check and once for the layer"
    assert torch.equal(random_state, torch.get_rng_state())
    assert torch.equal(y, layer(x))
    assert calls(cuda_kernels) == before + 5


def test_first_use_under_activation_checkpointing(cuda_kernels):
    cuda_kernels.is_usable.cache_clear()
    case = random_case([(3, 5), (2, 2)], 4, 3)
    body = partial(checkpoint, on_cuda(cuda_kernels), use_reentrant=False, preserve_rng_state=False)
    assert_close(with_gradients(body, *case), with_gradients(mdlstm_reference, *case))


@pytest.mark.parametrize("size", [(4, 5), (3, 0)])
def test_sizes_outside_the_frame_are_refused(cuda_kernels, size):
    x, _, weight, bias = random_case([(3, 5)], 4, 3)
    with pytest.raises(ValueError, match="sizes must hold"):
        on_cuda(cuda_kernels)(x, torch.tensor([size]), weight, bias)


def assert_falls_back(warnings, reason):
    case = random_case([(3, 5), (2, 2)], 4, 3)
    for _ in range(2):
        assert_close(with_gradients(mdlstm, *case), with_gradients(mdlstm_reference, *case))
    (message,) = warnings.messages
    assert "plain PyTorch" in message and reason in message


@pytest.mark.parametrize("error", [0.01, torch.nan])
@pytest.mark.parametrize("step", ["forward", "backward"])
def test_a_wrong_kernel_is_never_used(emulated_torch, monkeypatch, warnings, step, error):
    right = getattr(emulated_torch, step)

    def wrong(layer, x, sizes, y_or_state, *rest):
        if step == "backward":
            y_or_state = y_or_state + error
        right(layer, x, sizes, y_or_state, *rest)
        y_or_state.view(-1)[0] += error

    monkeypatch.setattr(emulated_torch, step, wrong)
    assert_falls_back(warnings, "self-check")


@pytest.mark.parametrize("path", ["concat", "inference"])
def test_the_self_check_takes_every_path(emulated_torch, monkeypatch, warnings, path):
    right = emulated_torch.forward

    def wrong(layer, x, sizes, y, state):
        right(layer, x, sizes, y, state)
        y += bool(layer.concat if path == "concat" else not state.numel())

    monkeypatch.setattr(emulated_torch, "forward", wrong)
    assert_falls_back(warnings, "self-check")


def test_without_the_library_it_falls_back(emulated_torch, monkeypatch, warnings):
    monkeypatch.setattr(emulated_torch, "library_path", lambda name: None)
    assert_falls_back(warnings, "nvcc")


def test_the_real_library_without_a_gpu_falls_back(emulated_torch, monkeypatch, warnings):
    if library_path("htr_cuda") is None or any(Path("/dev").glob("nvidia*")) or Path("/dev/dxg").exists():
        pytest.skip("needs the CUDA op and no GPU")
    monkeypatch.setattr(emulated_torch, "library_path", library_path)
    assert_falls_back(warnings, "the CUDA op failed with")


@pytest.mark.parametrize("name", ["small", "iam"])
def test_networks_and_augmentation_keep_to_the_device_of_the_images(name):
    # Like a GPU's, tensors on the meta device refuse to be mixed with the CPU's.
    recipe, sizes = load_recipe(name), torch.tensor([[8, 12], [8, 9]])
    network = Network.create(recipe.layers, Alphabet(("a", "b")), recipe.preparation).to("meta")
    images, paper = torch.empty(2, 1, 8, 12, device="meta"), torch.empty(2, 1, 1, 1, device="meta")
    log_probs, lengths = network(*augment(images, sizes, paper, sizes[:, 1], 1))
    assert log_probs.is_meta and lengths.is_cpu


@pytest.mark.gpu
@pytest.mark.parametrize("name", ["small", "iam"])
def test_training_and_resuming_on_a_gpu(gpu_torch, name, tmp_path):
    (tmp_path / "lines.tsv").write_text(write_lines(tmp_path / "lines", 40))
    options = ["lines.tsv", "--net", name, "--device", "cuda"]
    for more in (["--epochs", 1], ["--epochs", 2, "--resume"]):
        notices = run("htr-train", *options, *more, cwd=tmp_path).stderr
        assert torch.cuda.get_device_name() in notices
        assert "plain PyTorch" not in notices and "Skipped" not in notices
    run("htr-export", "run/model.pt", "model.onnx", cwd=tmp_path)


@pytest.mark.gpu
@pytest.mark.parametrize("height, width, channels, hidden", [(76, 863, 15, 30), (15, 212, 105, 120)])
def test_layers_of_iam_size(gpu_torch, height, width, channels, hidden):
    case = random_case([(height - line % 4, width - 9 * line) for line in range(10)], channels, hidden)

    def in_double(x, sizes, weight, bias, concat):
        return mdlstm_wavefront(x.cuda().double(), sizes, weight.cuda().double(), bias.cuda().double(), concat).cpu()

    for got, want in zip(with_gradients(on_cuda(gpu_torch), *case), with_gradients(in_double, *case), strict=True):
        assert (got - want).norm() < 1e-4 * want.norm()


@pytest.mark.gpu
def test_it_keeps_to_the_stream_of_each_thread(gpu_torch):
    x, *rest = random_case([(20, 200)] * 4, 16, 32)
    body = on_cuda(gpu_torch)
    want = body(x, *rest)
    x, sizes, weight, bias = x.cuda(), rest[0], rest[1].cuda(), rest[2].cuda()
    torch.cuda.synchronize()

    def after_slow_work(_):
        with torch.cuda.stream(torch.cuda.Stream()):
            late = torch.full_like(x, torch.nan)
            torch.cuda._sleep(10**8)
            return mdlstm(late.copy_(x), sizes, weight, bias).cpu()

    with ThreadPoolExecutor(3) as threads:
        assert all(torch.equal(y, want) for y in threads.map(after_slow_work, range(6)))

"""The MDLSTM op against torch's sgemm and a PyTorch wavefront, and onnxruntime with our ops against without.

python benchmarks/kernel.py
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import htr  # noqa: F401 (it turns telemetry off before onnxruntime loads)

# isort: split
import onnxruntime
import torch
from timing import SGEMM_FLOP, hardware, median_seconds, sgemm

from htr.core.alphabet import Alphabet
from htr.decode import op_library
from htr.export.write import build_model
from htr.train.memory import keep_freed_memory
from htr.train.network import Network
from htr.train.ops import library
from htr.train.ops.mdlstm import mdlstm
from htr.train.ops.wavefront import mdlstm_wavefront
from htr.train.recipe import load_recipe

# The five layers of the `iam` network on one line: height, width, inputs, hidden.
LAYERS = ((63, 1000, 15, 30), (30, 499, 45, 60), (14, 248, 75, 90), (12, 246, 105, 120), (10, 244, 105, 120))
LINE = (128, 2002)
FORWARD_FLOP = sum(height * width * 4 * 2 * (m + 2 * n) * 5 * n for height, width, m, n in LAYERS)


def five_layers(body: Callable[..., torch.Tensor], backward: bool) -> Callable[[], None]:
    cases = []
    for height, width, m, n in LAYERS:
        inputs = torch.randn(1, height, width, m), torch.randn(4, m + 2 * n, 5 * n) * 0.05, torch.zeros(4, 5 * n)
        inputs = tuple(tensor.requires_grad_(backward) for tensor in inputs)
        cases.append((inputs, torch.tensor([[height, width]]), torch.randn(1, height, width, n)))

    def run() -> None:
        for (x, weight, bias), sizes, grad_y in cases:
            y = body(x, sizes, weight, bias)
            if backward:
                torch.autograd.grad(y, (x, weight, bias), grad_y)

    return run


def iam_session(path: Path, threads: int, ours: bool) -> Callable[[], object]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if ours:
        options.register_custom_ops_library(op_library())
    session = onnxruntime.InferenceSession(path, options)
    inputs = {"image": torch.rand(1, 1, *LINE).numpy(), "sizes": torch.tensor([LINE]).numpy()}
    return lambda: session.run(None, inputs)


def measure(threads: int, model: Path, rounds: int, wavefront: bool) -> dict[str, float]:
    torch.set_num_threads(threads)
    jobs = {"sgemm": sgemm(threads)}
    for name, body in ({"ours": mdlstm} | ({"wavefront": mdlstm_wavefront} if wavefront else {})).items():
        jobs |= {f"{name} forward": five_layers(body, False), f"{name} both": five_layers(body, True)}
    jobs |= {"session": iam_session(model, threads, True), "stock": iam_session(model, threads, False)}
    return median_seconds(jobs, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-wavefront", action="store_true", help="leave out the peer that takes most of the time")
    args = parser.parse_args()
    keep_freed_memory()  # as htr-train does; the peers gain from it too
    recipe = load_recipe("iam")
    network = Network.create(recipe.layers, Alphabet(tuple(map(chr, range(40, 119)))), recipe.preparation)
    with tempfile.TemporaryDirectory() as work:
        model = Path(work, "iam.onnx")
        model.write_bytes(build_model(network).SerializeToString())
        one, two = (measure(threads, model, args.rounds, not args.no_wavefront) for threads in (1, 2))
    rows: dict[str, Callable[[dict[str, float]], float]] = {
        "sgemm, GFLOP/s": lambda t: SGEMM_FLOP / t["sgemm"] / 1e9,
        "MDLSTM forward, GFLOP/s": lambda t: FORWARD_FLOP / t["ours forward"] / 1e9,
        "forward against sgemm": lambda t: FORWARD_FLOP / t["ours forward"] / (SGEMM_FLOP / t["sgemm"]),
        "forward and backward against sgemm": lambda t: 3 * FORWARD_FLOP / t["ours both"] / (SGEMM_FLOP / t["sgemm"]),
        "forward against the wavefront": lambda t: t["wavefront forward"] / t["ours forward"],
        "forward and backward against the wavefront": lambda t: t["wavefront both"] / t["ours both"],
        "onnxruntime with our ops against without, net `iam`": lambda t: t["stock"] / t["session"],
    }
    print(f"{hardware()}, kernel {library.kernel_name(library.FLOAT32)}\n")
    print("| measure | 1 thread | 2 threads |\n|---|---|---|")
    for name, figure in rows.items():
        if not (args.no_wavefront and "wavefront" in name):
            print(f"| {name} | {figure(one):.2f} | {figure(two):.2f} |")
    gain = {job: one[job] / two[job] for job in one}
    for name, job in {"forward": "ours forward", "forward and backward": "ours both"}.items():
        print(f"| gain from a second thread against sgemm's, {name} | | {gain[job] / gain['sgemm']:.2f} |")


if __name__ == "__main__":
    main()

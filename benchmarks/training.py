"""Whole training steps, loading and optimiser included, against torch's sgemm on the same threads.

python benchmarks/training.py ../shared/handwriting/train.tsv

It times single steps, which the public `htr.train.train` does not show.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import torch
from iam_sized import IAM_LABELS, IAM_PIXELS, write_iam_sized
from timing import SGEMM_FLOP, hardware, output_of, sgemm

from htr.core.alphabet import Alphabet
from htr.core.datasets import read_lines
from htr.core.lines import Line
from htr.train import layers
from htr.train.batching import pixels, plan_epoch
from htr.train.memory import keep_freed_memory
from htr.train.network import Network
from htr.train.recipe import Recipe, load_recipe
from htr.train.step import Stepper
from htr.train.team import Team
from htr.train.text.data import Data
from htr.train.text.samples import Sample, alignable, prepare
from htr.train.text.store import PixelStore
from htr.train.text.task import TextTask

BUNDLED = Path(__file__).parents[1] / "data/training/recognizer.toml"
PEER_INTERVAL = 5  # steps between two timings of sgemm


def useful_flop(network: Network, samples: Sequence[Sample]) -> float:
    """Count the products of a forward pass over the lines' own pixels, three times for the backward pass too."""
    sizes, flop = torch.tensor([(sample.height, sample.width) for sample in samples]), 0
    for layer in network.layers.modules():
        if isinstance(layer, layers.Conv):
            sizes = layer.shape.output_sizes(sizes)
            flop += 2 * layer.weight.numel() * layer.shape.pool[0] * layer.shape.pool[1] * int(sizes.prod(1).sum())
        elif isinstance(layer, layers.Scan):
            neighbours = 2 if sizes[:, 0].max() > 1 else 1  # one row has nothing above it
            weights = layer.weight[:, : layer.in_channels + neighbours * layer.hidden].numel()
            flop += 2 * weights * int(sizes.prod(1).sum())
    return 3 * (flop + 2 * network.output.weight.numel() * int(sizes[:, 1].sum()))


def measure(name: str, recipe: Recipe, lines: Sequence[Line], alphabet: Alphabet, steps: int, work: Path) -> None:
    network = Network.create(recipe.layers, alphabet, recipe.preparation)
    samples = alignable(prepare(lines, network.info, PixelStore(work)), network)
    task = TextTask(network, recipe.training, Data(samples, ()))
    stepper = Stepper(task, Team(torch.device("cpu")))
    plan = [batch for epoch in range(1, steps + 2) for batch in plan_epoch(samples, recipe.training, epoch)][
        : steps + 1
    ]
    peer, seconds, data_seconds, peer_seconds = sgemm(torch.get_num_threads()), [], [], []
    for number, members in enumerate(plan):
        start = time.perf_counter()
        batch = task.load(members)
        loaded = time.perf_counter()
        result = stepper.step(members, batch, task.units(members), 1e-4)
        done = time.perf_counter()
        seconds.append(done - start)
        data_seconds.append(loaded - start + result.augment_seconds)
        if number % PEER_INTERVAL == 0:
            peer()
            peer_seconds.append(time.perf_counter() - done)
    timed, total = [sample for members in plan[1:] for sample in members], sum(seconds[1:])
    rate, peer_rate = useful_flop(network, timed) / total, SGEMM_FLOP * len(peer_seconds[1:]) / sum(peer_seconds[1:])
    epoch = f"{IAM_PIXELS / sum(map(pixels, timed)) * total / 60:.0f} min" if name == "iam" else ""
    print(
        f"| `{name}` | {stepper.short_type or 'float32'} | {rate / 1e9:.0f} | {rate / peer_rate:.2f} "
        f"| {len(timed) / total:.1f} | {sum(data_seconds[1:]) / total:.1%} | {epoch} |",
        flush=True,
    )


def against_other(command: Path, lines: Sequence[Line], threads: int, work: Path) -> None:
    """Train the bundled network for one epoch with each command in turn, and take the rates that they log."""
    (listing := work / "lines.tsv").write_text("".join(f"{Path(line.id).absolute()}\t{line.text}\n" for line in lines))
    newer = ("license", "language_models", "loss_limit", "parent_share")  # than the first release
    rows = [row for row in BUNDLED.read_text().splitlines() if not row.startswith(newer)]
    (recipe := work / "recipe.toml").write_text("\n".join(rows))
    rates = []
    for number, program in enumerate(["htr-train", command] * 2):
        out = work / f"run{number}"
        output_of(program, listing, "--net", recipe, "--out", out, "--epochs", 1, "--threads", threads)
        rates.append(json.loads((out / "metrics.jsonl").read_text().splitlines()[-1])["lines_per_second"])
    ours, theirs = mean(rates[::2]), mean(rates[1::2])
    print(f"\nhtr-train: {ours:.1f} lines/s; the other release: {theirs:.1f}; {ours / theirs:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="real lines, for the networks other than `iam`")
    parser.add_argument("--net", choices=["bundled", "small", "iam"], action="append", help="default: all")
    parser.add_argument("--other", type=Path, metavar="HTR_TRAIN", help="compare whole runs with another release's")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    if args.steps < PEER_INTERVAL:
        parser.error(f"--steps must be at least {PEER_INTERVAL}")
    keep_freed_memory()
    torch.set_num_threads(args.threads)
    print(f"{hardware()}, {args.threads} threads, {args.steps} steps\n")
    print("| net | products | GFLOP/s | against sgemm | lines/s | time on data | an IAM epoch |\n" + "|---" * 7 + "|")
    real = list(read_lines([args.data], transcribed=True))[::10]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for name in args.net or ["bundled", "small", "iam"]:
            lines, alphabet = real, Alphabet.from_texts(line.text for line in real)
            if name == "iam":
                write_iam_sized(work / "iam.h5", min(300, 3 * args.steps))
                lines, alphabet = list(read_lines([work / "iam.h5"], transcribed=True)), Alphabet(IAM_LABELS)
            recipe = load_recipe(str(BUNDLED) if name == "bundled" else name)
            for bfloat16 in {False, bool(Team(torch.device("cpu")).short_type)}:
                measure(name, recipe.with_training(bfloat16=bfloat16), lines, alphabet, args.steps, work)
        if args.other:
            against_other(args.other, real[:: max(1, len(real) // (15 * args.steps))], args.threads, work)


if __name__ == "__main__":
    main()

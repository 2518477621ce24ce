"""Validation CER after equal CPU time on one thread: recipes against each other, and against a CNN-BLSTM.

python benchmarks/recipes.py ../shared/handwriting/train.tsv ../shared/handwriting/val-tune.tsv small cnn-blstm

Each --report adds the CER on other lines, such as val-report.tsv or those of a source that is not trained on.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import torch
from cnn_blstm import CnnBlstm
from timing import hardware

from htr.core.alphabet import Alphabet
from htr.core.datasets import read_lines
from htr.core.lines import Line
from htr.train.checkpoint import save_checkpoint
from htr.train.corpus import PixelStore, alignable, prepare
from htr.train.loop import Trainer
from htr.train.memory import keep_freed_memory
from htr.train.network import Network
from htr.train.recipe import load_recipe
from htr.train.step import Stepper
from htr.train.team import Team
from htr.train.validation import validate

RIVAL = "cnn-blstm"  # takes its preparation, augmentation and optimiser from `small`


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def compete(name: str, minutes: float, train: list[Line], scored: list[list[Line]], work: Path) -> Network:
    recipe = load_recipe("small" if name == RIVAL else name).with_training(minutes=minutes, epochs=None)
    torch.manual_seed(recipe.training.seed)
    network = Network.create(recipe.layers, Alphabet.from_texts(line.text for line in train), recipe.preparation)
    if name == RIVAL:
        network = CnnBlstm(network.info)
    store, team = PixelStore(work), Team(torch.device("cpu"))
    val, *others = (prepare(lines, network.info, store) for lines in scored)
    sets = alignable(prepare(train, network.info, store), network), val
    trainer = Trainer(Stepper(network, recipe.training, team), recipe.training, team, *sets, clock=time.process_time)
    trainer.on_epoch = lambda trainer, _: print(name, trainer.progress.history[-1], file=sys.stderr)
    trainer.run()
    last = trainer.progress.history[-1]
    parameters = sum(parameter.numel() for parameter in network.parameters())
    errors = [last.val_cer, last.val_wer, *(validate(network, lines, recipe.training, team).cer for lines in others)]
    print_row(name, f"{parameters:,}", last.step, *(f"{error:.3f}" for error in errors))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("val", type=Path)
    parser.add_argument("recipes", nargs="+", help=f"names, TOML files or {RIVAL}")
    parser.add_argument("--report", type=Path, action="append", default=[], help="more lines to score at the end")
    parser.add_argument("--minutes", type=float, default=50, help="of CPU time for each")
    parser.add_argument("--out", type=Path, help="keep each recipe's network in this folder, for htr-train --init")
    args = parser.parse_args()
    keep_freed_memory()
    torch.set_num_threads(1)
    train, *scored = (list(read_lines([path], transcribed=True)) for path in (args.train, args.val, *args.report))
    print(f"{hardware()}, {args.minutes:g} CPU-minutes each\n")
    columns = ["net", "parameters", "steps", "CER", "WER", *(f"CER on {path.name}" for path in args.report)]
    print_row(*columns)
    print_row(*["---"] * len(columns))
    with tempfile.TemporaryDirectory() as work:
        for name in args.recipes:
            network = compete(name, args.minutes, train, scored, Path(work))
            if args.out and name != RIVAL:
                save_checkpoint(args.out / f"{Path(name).stem}.pt", network)


if __name__ == "__main__":
    main()

"""Validation CER after equal CPU time on one thread: recipes against each other, and against a CNN-BLSTM.

python benchmarks/recipes.py ../shared/handwriting/train.tsv ../shared/handwriting/val-tune.tsv small cnn-blstm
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

RIVAL = "cnn-blstm"  # takes its preparation, augmentation and optimiser from `small`


def compete(name: str, minutes: float, train: list[Line], val: list[Line], work: Path) -> Network:
    recipe = load_recipe("small" if name == RIVAL else name).with_training(minutes=minutes, epochs=None)
    torch.manual_seed(recipe.training.seed)
    network = Network.create(recipe.layers, Alphabet.from_texts(line.text for line in train), recipe.preparation)
    if name == RIVAL:
        network = CnnBlstm(network.info)
    store, team = PixelStore(work), Team(torch.device("cpu"))
    sets = alignable(prepare(train, network.info, store), network), prepare(val, network.info, store)
    trainer = Trainer(Stepper(network, recipe.training, team), recipe.training, team, *sets, clock=time.process_time)
    trainer.on_epoch = lambda trainer, _: print(name, trainer.progress.history[-1], file=sys.stderr)
    trainer.run()
    last = trainer.progress.history[-1]
    parameters = sum(parameter.numel() for parameter in network.parameters())
    print(f"| {name} | {parameters:,} | {last.step} | {last.val_cer:.3f} | {last.val_wer:.3f} |", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("val", type=Path)
    parser.add_argument("recipes", nargs="+", help=f"names, TOML files or {RIVAL}")
    parser.add_argument("--minutes", type=float, default=50, help="of CPU time for each")
    parser.add_argument("--out", type=Path, help="keep each recipe's network in this folder, for htr-train --init")
    args = parser.parse_args()
    keep_freed_memory()
    torch.set_num_threads(1)
    train, val = (list(read_lines([path], transcribed=True)) for path in (args.train, args.val))
    print(
        f"{hardware()}, {args.minutes:g} CPU-minutes each\n\n| net | parameters | steps | CER | WER |\n"
        + "|---" * 5
        + "|"
    )
    with tempfile.TemporaryDirectory() as work:
        for name in args.recipes:
            network = compete(name, args.minutes, train, val, Path(work))
            if args.out and name != RIVAL:
                save_checkpoint(args.out / f"{Path(name).stem}.pt", network)


if __name__ == "__main__":
    main()

"""Writes the mean of two models' weights, with the second one's priors and other settings.

python data/training/average.py EARLIER LATER OUT.pt
"""

import argparse
from pathlib import Path

from htr.train.checkpoint import save_checkpoint
from htr.train.models import load_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier")
    parser.add_argument("later", help="trained on from the earlier one, with the same layers and alphabet")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    earlier, network = load_model(args.earlier).state_dict(), load_model(args.later)
    network.load_state_dict({name: (earlier[name] + later) / 2 for name, later in network.state_dict().items()})
    save_checkpoint(args.out, network)


if __name__ == "__main__":
    main()

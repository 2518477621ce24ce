#!/bin/sh
# Trains the bundled model, exports it with its licence, and tunes its search. Needs the train extra.
# Usage: data/train_model.sh [HANDWRITING_FOLDER [RUN_FOLDER]]. Install again afterwards.
set -eu
here=$(dirname "$0")
handwriting=${1:-$here/../../shared/handwriting}
run=${2:-run}

htr-train "$handwriting/train.tsv" --val "$handwriting/val.tsv" --minutes 25 --out "$run" --resume

python - "$run/model.pt" "$here/default.onnx" <<'PYTHON'
import sys
from dataclasses import replace
from pathlib import Path

from htr.export.write import export
from htr.train.models import load_model

network = load_model(sys.argv[1])
terms = "CC-BY-SA-4.0, with credits and caveats on commercial use in MODEL_CARD.md of mdlstm-htr"
network.info = replace(network.info, license=terms)
export(network, Path(sys.argv[2]))
PYTHON

"$here/tune_search.sh" "$handwriting"

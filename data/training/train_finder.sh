#!/bin/sh
# Trains the bundled line finder. Usage: data/training/train_finder.sh CLONES WORK_FOLDER [htr-train's options].
# Give --init default to go on from the bundled one, and --resume after a stop.
set -eu
here=$(dirname "$0")
clones=$1
work=$2
shift 2

[ -d "$work/pages" ] || {
    python "$here/finder_pages.py" "$clones" "$work/pages.unfinished"
    mv "$work/pages.unfinished" "$work/pages"
}
{
    echo 'license = "CC-BY-SA-4.0, with credits and caveats on commercial use in MODEL_CARD.md of mdlstm-htr"'
    sed 's/^minutes = .*/minutes = 50/' "$here/../recipes/finder.toml"
} >"$work/finder.toml"
htr-train "$work/pages/train" --val "$work/pages/val" --net "$work/finder.toml" --out "$work/run" "$@"
htr-export "$work/run/last.pt" "$here/../finder.onnx"

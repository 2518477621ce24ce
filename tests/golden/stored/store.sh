#!/bin/bash
# Writes one file of each stored format into FOLDER, with the installed commands. When a format's version rises, add a
# folder: the old ones stand for what users have stored, and never change. Usage, in the checkout: store.sh FOLDER
set -euo pipefail
mkdir "$1"
out=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python - "$work" <<'PYTHON'
import sys
from pathlib import Path
from tests.training import write_lines, write_recipe

write_lines(Path(sys.argv[1], "lines"), 24)
write_recipe(Path(sys.argv[1], "recipe.toml"), epochs=60)
PYTHON
cd "$work"
htr-data pack lines --out lines.h5
htr-train lines.h5 --val lines.h5 --net recipe.toml --threads 1 --device cpu
htr-export run/model.pt model.onnx
htr-export run/model.pt int8.onnx --int8
htr-lm lines --unit char --order 3 --out char.htrlm
htr-eval lines.h5 --lm char.htrlm --tune
htr-decode lines.h5 --lm char.htrlm --posteriors posteriors.h5 --format jsonl --nbest 2 >readings.jsonl
cp recipe.toml ./*.h5 run/{model,last}.pt ./*.onnx char.htrlm model.search.json readings.jsonl "$out"

#!/bin/bash
# From the public corpus to the bundled recogniser, its language models and its tuned search.
# Usage: data/training/build.sh CLONES WORK [MINUTES]. Repeat it to resume. Needs git, npm and an editable install with
# the train extra. CLONES gets the sources that it lacks, 6 GB in all. The results replace the files in data/.
# Training goes on from the ONNX file in INIT, or the bundled model, in STAGES stages (2) of MINUTES (60) each.
# INIT=none starts from nothing, with one more stage. MODEL_CARD.md says how much training the bundled model has had.
# To do without a source, delete it from sources.toml and start from nothing.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1" "$2"
clones=$(cd "$1" && pwd)
model=${INIT:-default}
[ ! -f "$model" ] || model=$(realpath "$model")
minutes=${3:-60}
cd "$2"

# Runs a step unless an earlier call finished it. Usage: once NAME COMMAND...
once() { [ -e "$1.done" ] || { "${@:2}" && touch "$1.done"; }; }
script() { python "$here/$1.py" "${@:2}"; }

# Usage: fetch_fonts hand|print STYLES
fetch_fonts() {
    local names=($(cat "$here/$1-fonts.txt"))
    mkdir -p "fonts/$1"
    npm install --no-audit --no-fund --ignore-scripts --prefix "packages/$1" "${names[@]/#/@fontsource/}" &&
        cp packages/"$1"/node_modules/@fontsource/*/files/*-latin-$2.woff "fonts/$1"
}

# Usage: train_stage N OPTION...
train_stage() {
    htr-train "lines/stage$1.tsv" --val lines/choose.tsv --net "$here/recognizer.toml" --seed "$1" --out "stage$1" \
        --resume --minutes "$minutes" "${@:2}" && htr-export "stage$1/model.pt" "stage$1.onnx"
}

once cut script cut "$clones" lines
once texts script texts "$clones" texts
once hand-fonts fetch_fonts hand 400-normal
once print-fonts fetch_fonts print '[47]00-*'

if [ "$model" = none ]; then
    once synthetic0 script synthetic lines texts fonts --count 24000 --seed 0
    once mix0 script mix lines stage0 train synthetic-0 --count 200000 --seed 0
    once stage0 train_stage 0
    model=stage0.onnx
fi

# Each stage's model pairs more of the English lines, and finds their letters for splicing.
for stage in $(seq "${STAGES:-2}"); do
    once "pair$stage" script pair "$clones" lines "found$stage" --model "$model"
    once "synthetic$stage" script synthetic lines texts fonts --count 24000 --seed "$stage"
    once "spliced$stage" script spliced lines texts "$model" --seed "$stage"
    once "mix$stage" script mix lines "stage$stage" train paired-train $(seq -f synthetic-%g "$stage") \
        $(seq -f spliced-%g "$stage") --count 200000 --seed "$stage"
    once "stage$stage" train_stage "$stage" --init "$model"
    model=stage$stage.onnx
done

htr-export "$model" "$here/../default.onnx" --int8-products
once language-models script language_models "$clones" texts lines --out "$here/.."
pip install -q --no-deps -e "$here/../.."  # the package holds copies of the bundled files
script tune_search lines
echo "Done. Install the package again, and score it as MODEL_CARD.md says."

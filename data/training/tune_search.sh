#!/bin/sh
# Tunes the bundled model's search weights and confidences on val-tune.tsv, then scores them on val-report.tsv.
# Usage: data/training/tune_search.sh [HANDWRITING_FOLDER]. Run it whenever the model or the language models change,
# with the language models installed, and install again afterwards.
set -eu
data=$(dirname "$0")/..
handwriting=${1:-$data/../../shared/handwriting}
tuned=$(mktemp -d)/default.search.json

evaluate() {
    htr-eval --model "$data/default.onnx" --search "$tuned" "$@"
}

evaluate --greedy --tune "$handwriting/val-tune.tsv" >/dev/null
evaluate --lm default --tune "$handwriting/val-tune.tsv" >/dev/null
evaluate --lm default "$handwriting/val-report.tsv"
mv "$tuned" "$data/default.search.json"
rmdir "$(dirname "$tuned")"

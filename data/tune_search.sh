#!/bin/sh
# Tunes the bundled model's search weights and confidences on val-tune.tsv, then scores them on val-report.tsv.
# Usage: data/tune_search.sh [HANDWRITING_FOLDER]. Run it whenever the model or the language models change, with the
# language models installed, and install again afterwards.
set -eu
here=$(dirname "$0")
handwriting=${1:-$here/../../shared/handwriting}
tuned=$(mktemp -d)/default.search.json

evaluate() {
    htr-eval --model "$here/default.onnx" --search "$tuned" "$@"
}

evaluate --greedy --tune "$handwriting/val-tune.tsv" >/dev/null
evaluate --lm default --tune "$handwriting/val-tune.tsv" >/dev/null
evaluate --lm default "$handwriting/val-report.tsv"
mv "$tuned" "$here/default.search.json"
rmdir "$(dirname "$tuned")"

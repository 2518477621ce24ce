#!/bin/sh
# Builds the bundled language models from the training transcriptions and the plain text, never from validation text.
# Usage: data/training/build_lm.sh [HANDWRITING_FOLDER [TRANSCRIPTIONS [OUT_FOLDER]]].
set -eu
data=$(dirname "$0")/..
handwriting=${1:-$data/../../shared/handwriting}
transcriptions=${2:-$handwriting/train.tsv}
out=${3:-$data}

build() {
    htr-lm "$handwriting/text/en.txt.gz" "$handwriting/text/fr.txt.gz" \
        --adapt "$transcriptions" --adapt-weight 0.5 "$@"
}

build --unit char --order 7 --max-ngrams 1000000 --out "$out/default.char.htrlm"
build --unit word --order 3 --vocabulary 100000 --max-ngrams 650000 --out "$out/default.word.htrlm"

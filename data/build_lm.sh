#!/bin/sh
# Builds the bundled language models from the training transcriptions and the plain text, never from validation text.
# Usage: data/build_lm.sh [HANDWRITING_FOLDER].
set -eu
here=$(dirname "$0")
handwriting=${1:-$here/../../shared/handwriting}

build() {
    htr-lm "$handwriting/text/en.txt.gz" "$handwriting/text/fr.txt.gz" \
        --adapt "$handwriting/train.tsv" --adapt-weight 0.5 "$@"
}

build --unit char --order 7 --max-ngrams 1000000 --out "$here/default.char.htrlm"
build --unit word --order 3 --vocabulary 100000 --max-ngrams 650000 --out "$here/default.word.htrlm"

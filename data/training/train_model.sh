#!/bin/bash
# Trains the bundled model in stages, each of which ends annealed. Needs the train extra, and npm for the fonts.
# Usage: data/training/train_model.sh HANDWRITING_FOLDER WORK_FOLDER [STAGE...]. Repeat it to resume.
# A stage's result is WORK_FOLDER/stageN/mean.pt if it is averaged with its start, and model.pt there otherwise.
# The next stage starts from that. The bundled model can stand in for its own stage.
# Afterwards: htr-export RESULT data/default.onnx, then tune_search.sh, then install again.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
handwriting=$(cd "$1" && pwd)
mkdir -p "$2"
cd "$2"
shift 2

# The first two stages leave out one source, which then shows how an unseen hand is read.
minutes=([1]=50 [2]=35 [3]=24 [4]=60 [5]=62 [6]=80 [7]=50 [8]=50)
threads=([1]=1 [2]=2 [3]=1 [4]=2 [5]=2 [6]=2 [7]=2 [8]=2)
left_out=([1]=peraire [2]=peraire)
extra_english=([5]=2 [6]=1 [7]=1 [8]=1)
synthetic_seed=([2]=2 [3]=2 [4]=4 [5]=5 [6]=5 [7]=7 [8]=7)
spliced_seed=([6]=100 [7]=7 [8]=8)
settings_of=([8]=7)
averaged=([5]=yes [7]=yes [8]=yes)
bundled_stage=8

# Runs a script that makes lines, unless its folder is there. Usage: make_lines FOLDER SCRIPT ARGUMENT...
make_lines() {
    [ ! -d "$1" ] || return 0
    rm -rf unfinished
    python "$here/$2" "${@:3}" unfinished
    mv unfinished "$1"
}

fetch_fonts() {
    local names=($(cat "$here/fonts.txt"))
    npm install --no-audit --no-fund --ignore-scripts --prefix packages "${names[@]/#/@fontsource/}"
    mkdir -p packages/fonts
    cp packages/node_modules/@fontsource/*/files/*-latin-400-normal.woff packages/fonts
    mv packages/fonts fonts
}

for stage in ${@:-${!minutes[@]}}; do
    awk -F '\t' -v folder="$handwriting" -v left_out="${left_out[stage]:-}" \
        'NR == 1 { print } NR > 1 && $3 != left_out { print folder "/" $0 }' "$handwriting/train.tsv" >"real$stage.tsv"
    options=(--val "$handwriting/val-tune.tsv" --minutes "${minutes[stage]}" --threads "${threads[stage]}")
    options+=(--seed $((stage - 1)) --out "stage$stage" --resume)
    if ((stage == 1)); then
        htr-train real1.tsv "${options[@]}"
        continue
    fi
    [ -d fonts ] || fetch_fonts
    seed=${synthetic_seed[stage]}
    make_lines "synthetic$seed" synthetic.py --lines 10000 --seed "$seed" "$handwriting" fonts
    init=stage$((stage - 1))/model.pt
    [ -z "${averaged[stage - 1]:-}" ] || init=stage$((stage - 1))/mean.pt
    [ -f "$init" ] || ((stage != bundled_stage + 1)) || init=default
    # The real lines go in twice, which leaves a fifth of the lines or fewer in fonts.
    lists=("real$stage.tsv" "real$stage.tsv")
    # The English ones go in more often: they hold a fifth of the characters, and are read worst even once trained on.
    awk -F '\t' 'NR == 1 || $4 == "en"' "real$stage.tsv" >english.tsv
    for _ in $(seq "${extra_english[stage]:-0}"); do lists+=(english.tsv); done
    lists+=("synthetic$seed/lines.tsv")
    if seed=${spliced_seed[stage]:-} && [ -n "$seed" ]; then
        htr-export "$init" aligner.onnx
        make_lines "spliced$seed" spliced.py --per-line 1 --seed "$seed" "$handwriting" aligner.onnx
        lists+=("spliced$seed/lines.tsv")
    fi
    htr-train "${lists[@]}" --init "$init" --net "$here/stage${settings_of[stage]:-$stage}.toml" "${options[@]}"
    # With last.pt, since model.pt is the start itself if the stage did not beat that.
    [ -z "${averaged[stage]:-}" ] || python "$here/average.py" "$init" "stage$stage/last.pt" "stage$stage/mean.pt"
done

#!/usr/bin/env bash
# Train a bundled model again: models/reproduce.sh aerial|satellite DATA OUT_FOLDER
# Run it again after a stop: finished stages are kept, and the stopped one resumes.
set -euo pipefail
model=$1 data=$2 out=$3
export OMP_NUM_THREADS=1  # the minutes below are those of one core
mkdir -p "$out"

stage() {
    local file=$out/$1.onnx
    shift
    [ -f "$file" ] || fireroad train "$@" -o "$file"
}
aerial=("$data/aerial/train" "$data/dryland/train" "$data/massachusetts/train"
    --share .66 --share .17 --share .17)

stage first "${aerial[@]}" --start-from imagenet --minutes 55
case $model in
aerial)
    stage second "${aerial[@]}" --start-from "$out/first.onnx" --rate 0.002 --minutes 65
    stage aerial "${aerial[@]}" --start-from "$out/second.onnx" --rate 0.0007 --minutes 26 \
        --hold-out 0
    ;;
satellite)
    stage satellite "$data/satellite/train" "$data/aerial/train" "$data/massachusetts/train" \
        --share .75 --share .17 --share .08 --start-from "$out/first.onnx" --rate 0.002 \
        --pixel-m 4 --coarsest-m 11 --threshold 0.5 --minutes 20
    ;;
*)
    echo "Name the model: aerial or satellite." >&2
    exit 2
    ;;
esac

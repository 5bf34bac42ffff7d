#!/usr/bin/env bash
# Remakes the pictures in docs/images from the built-in example. Build first.
# screenshots.sh [RUN GOLDEN]: two msprobe dumps of a model remake its picture too.
set -euo pipefail
model=()
(($# < 2)) || model=("$(realpath "$1")" "$(realpath "$2")")
cd "$(dirname "$0")"
export LANGUAGE=en
shoot() {
    ../build/bin/tilescope --example --size 1440x810 --screenshot "images/$1.png" "${@:2}"
}
shoot diff
shoot inspect --page inspect --theme light
shoot learn --lesson 3,3 --theme light
../build/bin/tilescope --page img2col --size 1440x810 --screenshot images/img2col.png

runs=$(mktemp -d)
trap 'rm -r "$runs"' EXIT
../build/bin/tilescope-cli example --runs -o "$runs" >/dev/null
shoot run "$runs/npu" "$runs/golden"
shoot chinese "$runs/npu" "$runs/golden" --language zh_CN --theme light
shoot check "$runs/npu" --check --theme light
sed -n '/^import numpy/,$p' views.md | head -n -1 | (cd "$runs" && /usr/bin/python3)
shoot views "$runs/int8.npy" "$runs/golden.npy" --a-view "(x - 3) * load('scale.npy')" --atol 0.03
((${#model[@]} == 0)) || shoot model "${model[@]}"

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
shoot learn --lesson 5,3 --theme light
../build/bin/tilescope --lesson 3,3 --theme light --figure images/nc1hwc0.gif
../build/bin/tilescope --page img2col --size 1440x810 --screenshot images/img2col.png

runs=$(mktemp -d)
trap 'rm -r "$runs"' EXIT
../build/bin/tilescope-cli example --runs -o "$runs" >/dev/null
shoot run "$runs/npu" "$runs/golden"
shoot chinese "$runs/npu" "$runs/golden" --language zh_CN --theme light
shoot check "$runs/npu" --check --theme light
sed -n '/^import numpy/,$p' views.md | head -n -1 | (cd "$runs" && /usr/bin/python3)
shoot views "$runs/int8.npy" "$runs/golden.npy" --a-view "(x - 3) * load('scale.npy')" --atol 0.03
(cd "$runs" && /usr/bin/python3) <<'PYTHON'
import json
import numpy as np
random = np.random.default_rng(0)
x, w = random.standard_normal((512, 256), "f4"), random.standard_normal((256, 1024), "f4") / 16
good = (x.astype("f2").astype("f4") @ w.astype("f2").astype("f4")).astype("f2")
new = good.copy()
for row in 0, 256:
    new[row + 128 : row + 256, 256:512] = x[row + 128 : row + 256, :240] @ w[:240, 256:512]
for name, values in ("product", x @ w), ("old_kernel", good), ("new_kernel", new):
    np.save(name, values)

parts = {"attn.qkv": (384, 128), "attn.out": (128, 128), "mlp.up": (512, 128), "mlp.down": (128, 512), "norm": (128,)}
weights = {f"model.layers.{layer}.{part}.weight": (random.standard_normal(shape) / 50).astype("f2")
           for layer in range(60) for part, shape in parts.items()}
weights["model.layers.7.mlp.down.weight"][:, [77, 300]] *= 40
weights["model.layers.11.mlp.up.weight"][175, 73] = np.nan
np.savez("checkpoint", **weights)

def save_session(name, *tabs, **more):
    with open(name + ".tilescope", "w") as file:
        json.dump({"tilescope_session": 1, "tabs": tabs, **more}, file)

def tab(page, *paths, **more):
    sources = [{"path": path} for path in paths]
    return {"page": page, "roots": sources, "selected": sources[0], "partner": [*sources, {"path": ""}][1], **more}

save_session("overview", tab("inspect", "checkpoint.npz", overview="checkpoint.npz"))
kernels = [tab("diff", f"{age}_kernel.npy", "product.npy", cursors={"diff": [175, 473]}) for age in ("old", "new")]
save_session("tabs", *kernels, current=1, beside=0)
PYTHON
shoot kernel "$runs/new_kernel.npy" "$runs/product.npy" --baseline "$runs/old_kernel.npy" --tiling 128x256 --cores 8
shoot overview "$runs/overview.tilescope" --theme light
shoot tabs "$runs/tabs.tilescope"
((${#model[@]} == 0)) || shoot model "${model[@]}"

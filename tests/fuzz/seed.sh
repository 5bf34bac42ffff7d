#!/usr/bin/env bash
# seed.sh FOLDER: makes FOLDER/TARGET for each fuzz target, with the sound inputs that it starts from.
set -euo pipefail
data=$(cd "$(dirname "${BASH_SOURCE[0]}")/../data" && pwd)
samples=$data/samples
mkdir -p "$1"/{npy,zip,pickle,safetensors,dump,atb,log,table,names}
cd "$1"

cp "$samples"/*.npy npy
cp "$samples"/*.npz "$samples"/*.pt zip
for name in views-2 views-5 types; do unzip -p "$samples/$name.pt" '*/data.pkl' >"pickle/$name"; done
cp "$samples"/*.safetensors "$data"/*.safetensors safetensors
cp "$samples"/*.dump dump
cp "$samples/atb.bin" atb
cp "$samples/kernel.log" log
cp "$samples/table.csv" table
cp "$samples/mapping.csv" names
number=0
for name in Conv2D.c.2.5.17.output.0.1_2_4_4_16.float16.NC1HWC0.bin a--b_input_1_shape_16_16_kNumberTypeFloat32_FRACTAL_NZ.bin \
    Tensor.add.0.forward.output.0.1.pt c.0.1700.npy nChw8c '(1, 3)' '{"data": {"a": {"Max": NaN}}}'; do
    number=$((number + 1))
    printf %s "$name" >"names/$number"
done

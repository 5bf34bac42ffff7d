#!/usr/bin/env bash
# seed.sh FOLDER: makes FOLDER/TARGET for each fuzz target, with the sound inputs that it starts from.
set -euo pipefail
data=$(cd "$(dirname "${BASH_SOURCE[0]}")/../data" && pwd)
samples=$data/samples
mkdir -p "$1"/{npy,zip,pickle,safetensors,dump,atb,log,table,names,msprobe,printed,kernel,slices,onnx,mindspore,polygraphy,shards,graph,session,lesson,view,layout,request,reply}
cd "$1"

cp "$samples"/*.npy npy
cp "$samples"/*.npz "$samples"/*.pt zip
for name in views-2 views-5 types objects; do unzip -p "$samples/$name.pt" '*/data.pkl' >"pickle/$name"; done
cp "$samples"/*.safetensors "$data"/*.safetensors safetensors
cp "$samples"/*.dump dump
cp "$samples/atb.bin" atb
cp "$samples/kernel.log" log
cp "$samples/table.csv" table
cp "$samples/mapping.csv" names
cp "$samples/printed.txt" printed
cp "$samples"/kernel-*.bin kernel
cp "$samples/slice.dump" slices
cp "$samples/model.onnx" "$samples/tensor.pb" onnx
cp "$samples/model.ckpt" mindspore
head -c -17 "$samples/model.ckpt" >mindspore/without-checksum
cp "$samples/polygraphy.json" polygraphy
cp "$samples/shards.index.json" shards
cp "$samples/graph.txt" graph
cp "$data"/*.tilescope session
cp "$data"/lesson-*.json "$data"/../../resources/lessons/*.json lesson
echo '{"graph": [{"op": [{"name": "a", "attr": [{"key": "k", "value": {"list": {"i": [1]}}}], "output_desc": [{"attr": [
  {"key": "origin_shape", "value": {"list": {"i": ["2"]}}}, {"key": "origin_format", "value": {"s": "NCHW"}}]}]}]}]}' >graph/json
number=0
for name in Conv2D.c.2.5.17.output.0.1_2_4_4_16.float16.NC1HWC0.bin a--b_input_1_shape_16_16_kNumberTypeFloat32_FRACTAL_NZ.bin \
    Tensor.add.0.forward.output.0.1.pt c.0.1700.npy nChw8c '(1, 3)' '{"data": {"a": {"Max": NaN}}}'; do
    number=$((number + 1))
    printf %s "$name" >"names/$number"
done
for text in "x[1, ::-2, [[0, 3], [1, 1]], None].T.reshape(-1, 2)[3:]" "(x - 3.5e0) * load('s', dtype=int8) / -abs(x).max(axis=(0, -1), keepdims=True)" \
    "np.stack([x[..., 0], concatenate((x[:1], x[1:])).sum(3)], 2).astype(np.uint8)" "rearrange(x, 'b (h two) ... -> (two ...) b h', two=2).squeeze()" \
    "x.permute(0, 2, 1, 3).contiguous().view(8, -1).swapaxes(0, 1)[load('t')].flatten(0, 1).mean(0).min()" \
    "arange(2, 20, 3)[::2] + zeros((2, 1), float32) + ones(3) * randn(2, 3, seed=1).transpose(0, 1)"; do
    number=$((number + 1))
    printf %s "$text" >"view/$number"
done
for text in '(m m0) k (n n0) -> n (m k) m0 1 n0, m0=2, n0=4' '... (k two) -> (...) two k, two=2' '(30,52):(64,1)' \
    '((4,8),(2,2,2)):((32,1),(16,8,128))' 'Sw<3,3,3> o _0 o (_8,_60):(_60,_1)' '(3,4,5):(100,7,0)'; do
    number=$((number + 1))
    printf %s "$text" >"layout/$number"
done

tensor() { printf '{"type":"torch.Tensor","dtype":"torch.%s","shape":[2,%s],"Max":%s,"Min":-1,"Mean":0,"Norm":3,"md5":"0a"}' "$@"; }
for top in 2 NaN; do
    x=$(tensor float16 4 $top)
    printf '{"data":{"Functional.linear.0.forward":{"input_args":[%s,%s],"output":[%s]},' "$x" "$x" "$x"
    printf '"Torch.topk.0.forward":{"input_args":[{"type":"int","value":2}],"output":[%s]},' "$(tensor int64 2 1)"
    printf '"Module.m.experts.E.forward.0":{"output":[%s],"parameters":{"w":%s}},' "$x" "$x"
    printf '"Module.m.experts.E.parameters_grad.0":{"w":[%s]},"Distributed.all_reduce.0.forward":{}}}\0' "$x"
    printf '{"Torch.topk.0.forward":"Module.m.experts.E.forward.0","Module.m.experts.E.forward.0":["Module.m.M.forward.0",1]}\0'
    printf '{"0":[["Torch.topk.0.forward"],["File m.py, line 3, in forward, \\n topk(x)"]]}\0'
done >msprobe/runs

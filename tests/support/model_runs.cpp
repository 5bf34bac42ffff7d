#include "tests/support/model_runs.h"

#include <fmt/format.h>

namespace tilescope::test {
namespace {

constexpr std::string_view kRecorder = R"python(
import collections, json, os, pickle, shutil, threading, types, zipfile, zlib

class Value:
    def __init__(self, data, dtype):
        self.dtype = dtype
        with np.errstate(over="ignore"):
            self.data = np.array(data, {"int64": "i8", "float16": "f2"}.get(dtype, "f4"), order="C")
        if dtype == "bfloat16":
            bits = self.data.view("u4")
            self.data = ((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).astype("u4").view("f4")
        self.x = self.data if dtype == "int64" else self.data.astype("f4")

    def bytes(self):
        return ((self.data.view("u4") >> 16).astype("u2") if self.dtype == "bfloat16" else self.data).tobytes()

    def save(self, path):
        literal = lambda value: pickle.dumps(value, 2)[2:-1]
        storage = dict(int64=b"Long", float16=b"Half", bfloat16=b"BFloat16", float32=b"Float")[self.dtype]
        strides = tuple(step // self.data.itemsize for step in self.data.strides)
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("t/data.pkl", b"\x80\2ctorch._utils\n_rebuild_tensor\n((" + literal("storage") + b"ctorch\n" + storage
                             + b"Storage\n" + literal("0") + b"tQK\0" + literal(self.data.shape) + literal(strides) + b"tR.")
            archive.writestr("t/data/0", self.bytes())

class Recorder:
    def __init__(self, folder, o):
        self.folder, self.o = folder, o
        self.data, self.parents, self.stacks = {}, {}, collections.defaultdict(list)
        self.counts, self.open = collections.Counter(), [(None, ())]
        os.makedirs(folder + "/dump_tensor_data")

    def describe(self, value, name):
        if isinstance(value, (list, tuple)): return [self.describe(each, f"{name}.{i}") for i, each in enumerate(value)]
        if isinstance(value, dict): return {key: self.describe(each, f"{name}.{key}") for key, each in value.items()}
        if not isinstance(value, Value): return value if value is None else dict(type=type(value).__name__, value=value)
        x, rounded = value.x, lambda figure: None if value.dtype == "int64" else float(Value(figure, value.dtype).x)
        with np.errstate(all="ignore"):
            entry = dict(type="torch.Tensor", dtype="torch." + value.dtype, shape=x.shape, Max=x.max().item(), Min=x.min().item(),
                         Mean=rounded(x.mean(dtype="f8")), Norm=rounded(np.linalg.norm(x.astype("f8"))))
        if self.o.task == "md5": entry["md5"] = f"{zlib.crc32(value.bytes()):08x}"
        if self.o.task == "tensor":
            entry["data_name"] = name + ".pt"
            value.save(f"{self.folder}/dump_tensor_data/{name}.pt")
        return entry

    def record(self, name, **parts):
        if self.o.level in ("mix", "L0" if name.startswith("Module") else "L1"):
            self.data[name] = {key: self.describe(value, f"{name}.{key.replace('input_args', 'input').replace('input_', '')}")
                               for key, value in parts.items()}

    def call(self, name, line, body, args, kwargs={}, parameters={}):
        parent, frames = self.open[-1]
        frames = (f"File /app/model.py, line {len(line)}, in forward, \n {line}",) + frames
        self.parents[name] = parent
        self.stacks[frames].append(name)
        self.open.append((name, frames))
        result = body()
        self.open.pop()
        self.record(name, input_args=args, input_kwargs=kwargs, output=result if isinstance(result, tuple) else [result], parameters=parameters)
        return result

    def number(self, name):
        self.counts[name] += 1
        return self.counts[name] - 1

    def api(self, name, line, result, *args, **kwargs):
        return self.call(f"{name}.{self.number(name)}.forward", line, lambda: result, args, kwargs)

    def module(self, path, kind, body, *args, **parameters):
        line = f"self.{'layer' if path[-1].isdigit() else path.split('.')[-1]}(x)"
        return self.call(f"Module.{path}.{kind}.forward.{self.number(path)}", line, body, args, {}, parameters)

    def close(self):
        stacks = {str(i): [names, frames] for i, (frames, names) in enumerate(self.stacks.items())}
        for name, value in dict(dump=dict(task=self.o.task, level=self.o.level, data=self.data), stack=stacks,
                                construct={} if self.o.level == "L1" else self.parents).items():
            with open(f"{self.folder}/{name}.json", "w") as file: json.dump(value, file, indent=1)
)python";

constexpr std::string_view kModel = R"python(
class Model:
    def __init__(self, o, rank, meeting):
        self.o, self.rank, self.meeting, self.cache = o, rank, meeting, {}

    def has(self, fault, path): return self.o.fault == fault and f"layers.{self.o.at}." in path + "."
    def value(self, data): return Value(data, self.o.dtype)

    def weight(self, path, *shape, split=None):
        random = np.random.default_rng(zlib.crc32(path.encode()))
        w = random.standard_normal(shape, "f4")
        w = np.exp(w / 4) if len(shape) == 1 else w * 0.02 if path == "embed" else w / shape[-1] ** 0.5 * (0.3 if split == 1 else 1)
        if path.endswith(("q_proj", "k_proj")): w = w * self.o.sharp
        w = Value(Value(w, "bfloat16").x * (abs(w) > 1e-4), "float32").x
        if self.o.trains: w = w + self.step * 1e-4 * np.sign(random.standard_normal(shape))
        if path.endswith("o_proj") and self.has("transposed", path): w = w.T
        if path.endswith("up_proj") and self.has("stale", path): w = w * (1 + 0.03 * random.standard_normal(shape))
        if path.endswith("experts.down") and self.has("experts", path): w = w[::-1]
        share = 0 if path.endswith("up_proj") and self.has("shard", path) else self.rank
        return self.value(w if split is None else np.split(w, max(self.o.ranks, 1), split)[share])

    def product(self, path, x, w, bias=None):
        y = x.x @ w.x.T + (0 if bias is None else bias.x)
        if path.endswith("up_proj") and self.has("kernel", path): y[0, -1, 3] += 0.25
        if path.endswith("up_proj") and self.has("overflow", path): y[0, 2] = np.inf
        return self.r.api("Functional.linear", "F.linear(x, w, b)", Value(y, w.dtype), x, w, bias)

    def linear(self, path, x, rows, columns, split=None):
        w = self.weight(path, rows, columns, split=split)
        bias = dict(bias=self.weight(path + ".bias", rows, split=0)) if path.endswith("q_proj") and not self.has("bias", path) else {}
        def body():
            y = self.product(path, x, w, *bias.values())
            if split != 1 or not self.o.ranks or (path.endswith("down_proj") and self.has("all_reduce", path)): return y
            parts, barrier = self.meeting
            parts[self.rank] = y.x
            barrier.wait()
            total = sum(parts.values()) * (1.1 if self.has("sum", path) else 1)
            barrier.wait()
            return self.r.api("Distributed.all_reduce", "dist.all_reduce(y)", self.value(total), y)
        return self.r.module(path, "RowParallelLinear" if split == 1 and self.o.ranks else "Linear", body, x, weight=w, **bias)

    def norm(self, path, x):
        w, api, eps = self.weight(path, self.o.hidden), self.r.api, 1e-5 if self.o.fault == "eps" else 1e-6
        def body():
            wide = lambda data: Value(data, "float32")
            if self.o.fused:
                y = x.x / np.sqrt((x.x ** 2).mean(-1, keepdims=True) + eps) * w.x
                return api("NPU.npu_rms_norm", "npu_rms_norm(x, w, eps)", self.value(y), x, w, epsilon=eps)
            squares = api("Tensor.pow", "x.pow(2)", wide(x.x ** 2), wide(x.x), 2)
            mean = api("Tensor.mean", "s.mean(-1)", wide(squares.x.mean(-1, keepdims=True)), squares, -1, keepdim=True)
            total = api("Tensor.__add__", "m + eps", wide(mean.x + eps), mean, eps)
            root = api("Torch.rsqrt", "rsqrt(m)", wide(total.x ** -0.5), total)
            unit = self.value(api("Tensor.__mul__", "x * r", wide(x.x * root.x), wide(x.x), root).x)
            gain = self.value(w.x + self.o.offset)
            return api("Tensor.__mul__", "w * x", self.value(gain.x * unit.x), gain, unit)
        return self.r.module(path, self.o.norm, body, x, weight=w)

    def attention(self, path, x, mask, angles):
        h, api, value = self.o.hidden, self.r.api, self.value
        q, k, v = (self.linear(f"{path}.{n}_proj", x, h, h, 0).x.reshape(1, x.x.shape[1], -1, h // 4).swapaxes(1, 2) for n in "qkv")
        def rotated(t):
            turned = np.concatenate((-t[..., h // 8:], t[..., :h // 8]), -1)
            if self.has("rope", path): turned = np.stack((-t[..., 1::2], t[..., ::2]), -1).reshape(t.shape)
            sine = value(np.sin(angles))
            return value(t * np.cos(angles) + api("Tensor.__mul__", "rotate(q) * sin", value(turned * sine.x), value(turned), sine).x).x
        q, k = rotated(q), rotated(k)
        if path in self.cache: k, v = (np.concatenate(both, 2) for both in zip(self.cache[path], (k, v)))
        if self.has("cache", path) and self.step == 2: v[:, :, :4] = v[:, :, 4:8]
        if not self.o.trains: self.cache[path] = k, v
        if self.has("mask", path): mask = value(np.triu(mask.x, 2))
        keys = value(k.swapaxes(2, 3) / (h // 4) ** 0.5)
        scores = api("Torch.matmul", "q @ k", value(q @ keys.x), value(q), keys)
        scores = api("Tensor.__add__", "s + mask", value(scores.x + mask.x), scores, mask)
        powers = np.exp(scores.x - scores.x.max(-1, keepdims=True))
        p = api("Functional.softmax", "softmax(s)", value(powers / powers.sum(-1, keepdims=True)), scores, dim=-1)
        mixed = api("Torch.matmul", "p @ v", value(p.x @ v), p, value(v))
        return self.linear(path + ".o_proj", value(mixed.x.swapaxes(1, 2).reshape(1, x.x.shape[1], -1)), h, h, 1)

    def silu(self, path, x):
        self.gate = x
        return self.r.module(path, "SiLU", lambda: self.r.api("Functional.silu", "silu(x)", self.value(x.x / (1 + np.exp(-x.x))), x), x)

    def mlp(self, path, x):
        h = self.o.hidden
        gate = self.silu(path + ".act", self.linear(path + ".gate_proj", x, 2 * h, h, 0))
        up = self.linear(path + ".up_proj", x, 2 * h, h, 0)
        return self.linear(path + ".down_proj", self.r.api("Tensor.__mul__", "gate * up", self.value(gate.x * up.x), gate, up), h, 2 * h, 1)

    def mixture(self, path, x):
        h, count, api, rows = self.o.hidden, self.o.experts, self.r.api, self.value(x.x[0])
        router = self.weight(path + ".gate", count, h)
        if self.has("router", path): router = Value(router.x, "bfloat16")
        def route():
            scores = self.product(path, rows, router)
            chosen = np.argsort(-scores.x, kind="stable")[:, :2]
            best = Value(np.take_along_axis(scores.x, chosen, 1), scores.dtype)
            return (scores,) + api("Torch.topk", "topk(s, 2)", (best, Value(chosen, "int64")), scores, 2)
        _, _, chosen = self.r.module(path + ".gate", "Router", route, rows, weight=router)
        up, down = self.weight(path + ".experts.up", count, h, h), self.weight(path + ".experts.down", count, h, h)
        def loop():
            total = np.zeros_like(rows.x)
            for expert in np.unique(chosen.x):
                flags = Value(chosen.x == expert, "int64")
                tokens = api("Torch.where", "where(mask)", Value(flags.x.nonzero()[0], "int64"), flags).x
                inner = self.silu(path + ".experts.act", self.product(path, self.value(rows.x[tokens]), self.value(up.x[expert])))
                total[tokens] += self.product(path, inner, self.value(down.x[expert])).x / 2
            return self.value(total)
        return self.value(self.r.module(path + ".experts", "Experts", loop, rows, chosen, up=up, down=down).x[None])

    def layer(self, path, x, mask, angles):
        add = lambda line, a, b: self.r.api("Tensor.__add__", line, self.value(a.x + b.x), a, b)
        y = self.norm(path + ".norm", x)
        x = add("x + attended", x, self.r.module(path + ".attn", "Attention", lambda: self.attention(path + ".attn", y, mask, angles), y, mask))
        y = self.norm(path + ".post_norm", x)
        return add("x + fed", x, self.r.module(path + ".mlp", "MLP", lambda: (self.mixture if self.o.experts else self.mlp)(path + ".mlp", y), y))

    def forward(self, ids, start):
        o, table = self.o, self.weight("embed", 64, self.o.hidden)
        x = self.r.module("model.embed", "Embedding", lambda: self.r.api("Functional.embedding", "embed(ids)", self.value(table.x[ids.x]), ids, table), ids, weight=table)
        if o.extra: x = self.r.api("Tensor.__mul__", "x * scale", x, x, 1.0)
        places = start + np.arange(ids.x.shape[1])[:, None]
        mask = self.value(np.where(np.arange(places.max() + 1) > places, -65504 if o.dtype == "float16" else -3.38e38, 0))
        angles = places * np.tile(0.6 ** np.arange(o.hidden // 8), 2)
        for n in range(o.layers):
            x = self.r.module(f"model.layers.{n}", "Layer", lambda: self.layer(f"model.layers.{n}", x, mask, angles), x)
        return self.norm("model.norm", x)

    def backward(self):
        """Of the last layer's down_proj and activation, which is enough to have a backward pass."""
        path, h = f"model.layers.{self.o.layers - 1}.mlp", self.o.hidden
        incoming = self.value(np.random.default_rng(1).standard_normal((1, self.o.tokens, h)) / 100)
        inner = self.value(incoming.x @ self.weight(path + ".down_proj", h, 2 * h, split=1).x)
        self.r.record(f"Module.{path}.down_proj.Linear.parameters_grad.0", weight=[self.value(incoming.x[0].T @ self.gate.x[0])])
        self.r.record(f"Module.{path}.down_proj.Linear.backward.0", input=[incoming], output=[inner])
        s = 1 / (1 + np.exp(-self.gate.x))
        slope = s if self.has("gradient", path) else s * (1 + self.gate.x * (1 - s))
        self.r.record(f"Module.{path}.act.SiLU.backward.0", input=[inner], output=[self.value(inner.x * slope)])

    def run(self, folder):
        o = self.o
        for self.step in range(o.steps):
            self.r = Recorder(f"{folder}/step{self.step}/" + (f"rank{self.rank}" if o.ranks else f"proc{os.getpid() + len(folder)}"), o)
            decodes = self.step > 0 and not o.trains
            ids = Value(np.random.default_rng(self.step).integers(0, 63, (1, 1 if decodes else o.tokens)) + (o.fault == "token" and self.step > 1), "int64")
            x = self.r.module("model", "Model", lambda: self.forward(ids, o.tokens + self.step - 1 if decodes else 0), ids)
            self.linear("head", x, 64, o.hidden)
            if o.trains: self.backward()
            self.r.close()

def write(folder, *choices):
    o = dict(level="mix", task="tensor", layers=2, hidden=32, tokens=8, steps=1, ranks=0, experts=0, trains=False, fault="", at=1,
             fused=False, extra=False, norm="RMSNorm", offset=0, sharp=1)
    for choice in choices: o.update(choice)
    o = types.SimpleNamespace(**o)
    shutil.rmtree(folder, ignore_errors=True)
    meeting = {}, threading.Barrier(max(o.ranks, 1), timeout=20)
    others = [threading.Thread(target=Model(o, rank, meeting).run, args=[folder]) for rank in range(1, o.ranks)]
    for thread in others: thread.start()
    with np.errstate(all="ignore"): Model(o, 0, meeting).run(folder)
    for thread in others: thread.join()
)python";

constexpr std::string_view kManyCalls = R"python(
import json, os
def tensor(size):
    return json.dumps(dict(type="torch.Tensor", dtype="torch.bfloat16", shape=[1, 24, 512], Max=size, Min=-size, Mean=0.01, Norm=30 * size))

def write(folder, calls, has_modules, factor):
    os.makedirs(folder)
    names, parents = [], {}
    with open(folder + "/dump.json", "w") as file:
        for n in range(calls):
            layer = f"Module.layers.{n // 100}.Layer.forward.0"
            name = layer if has_modules and n % 100 == 99 else f"Tensor.{('mul', 'add', 'exp')[n % 3]}.{n}.forward"
            if has_modules and name != layer: parents[name] = layer
            names.append(name)
            start = n - 99 if name == layer else n
            file.write(("," if n else '{"data": {') + f'"{name}": {{"input_args": [{tensor(factor * (1 + start))}], "output": [{tensor(factor * (2 + n))}]}}\n')
        file.write("}}")
    json.dump(parents, open(folder + "/construct.json", "w"))
    json.dump({str(i): [names[i::100], [f"File model.py, line {i}, in forward, \n x = f{i}(x)"]] for i in range(100)}, open(folder + "/stack.json", "w"))
)python";

}  // namespace

void writeModelRuns(const Scratch& scratch, const std::string& options, const std::string& changes) {
    runPython(fmt::format("{0}{1}write('actual', dict(dtype='bfloat16'), dict({2}), dict({3}))\nwrite('golden', "
                          "dict(dtype='float32'), dict({2}))",
                          kRecorder, kModel, options, changes),
              scratch.path());
}

void writeManyCalls(const Scratch& scratch, const std::string& name, int64_t calls, bool hasModules) {
    runPython(fmt::format("{0}for side, factor in ('actual', 1.001), ('golden', 1): write(f'{1}/{{side}}/step0/rank0', "
                          "{2}, {3}, factor)",
                          kManyCalls, name, calls, hasModules ? 1 : 0),
              scratch.path());
}

}  // namespace tilescope::test

#include <nlohmann/json.hpp>

#include "tests/support/files.h"

namespace tilescope::test {
namespace {

using FrameworkCalls = FileTest;

/// Dumps what PyTorch gives for each call into good/, and the same with one element changed into bad/.
constexpr std::string_view kCalls = R"(
import json, os, torch, torch.nn.functional as F
torch.manual_seed(1)
x, y, w = torch.randn(2, 3, 8), torch.randn(2, 3, 8), torch.randn(5, 8)
ids, size = torch.tensor([4, 0, 4]), x.abs() + 0.1
calls = [(F, "linear", (x, w, w[:, 0]), {}), (F, "linear", (x,), dict(weight=w)), (torch, "matmul", (x, w.T), {}),
         (F, "embedding", (ids[None], w, None, None, 2.0, False, False), {}), (F, "softmax", (x,), dict(dim=1, dtype=torch.float32)),
         (F, "layer_norm", (x, (8,), w[0], w[1], 0.1), {}), (F, "gelu", (x,), {}), (F, "gelu", (x,), dict(approximate="tanh")),
         (F, "dropout", (x,), dict(p=0.5, training=False)), (torch, "where", (x > 0, x, y), {}), (torch, "topk", (x, 3), dict(dim=-1)),
         (F, "cross_entropy", (x[0], torch.tensor([1, -100, 7])), {}), (F, "cross_entropy", (x[0], ids), dict(reduction="none")),
         (torch, "cat", ((x, y[:, :2]),), dict(dim=1)), (torch, "index_add", (w, 0, ids, x[0]), {}), (torch, "transpose", (x, 0, -1), {}),
         (torch.Tensor, "mean", (x, -1), dict(keepdim=True)), (torch.Tensor, "sum", (x,), {}), (torch.Tensor, "sum", (x,), dict(dim=(0, 2))),
         (torch.Tensor, "reshape", (x, 6, -1), {}), (torch.Tensor, "to", (x, torch.float16), {}), (torch.Tensor, "pow", (size, 1.5), {})]
calls += [(torch.Tensor, f"__{name}__", (x, other), {}) for name in "add sub mul truediv lt le gt ge eq ne".split() for other in (y[0], 0.5)]
calls += [(torch, name, (size,), {}) for name in "neg sqrt rsqrt exp cos sin tanh sigmoid".split()] + [(F, "silu", (x,), {}), (F, "relu", (x,), {})]
unknown = [(torch, "add", (x, y), dict(alpha=2)), (F, "dropout", (x,), dict(p=0.5)), (torch, "div", (x, y), dict(rounding_mode="floor")),
           (F, "cross_entropy", (x[0], ids), dict(label_smoothing=0.1)), (torch, "topk", (x, 2), dict(largest=False))]
for run in "good", "bad":
    os.makedirs(run + "/dump_tensor_data")
    def describe(value):
        if isinstance(value, tuple): return [describe(each) for each in value]
        if isinstance(value, dict): return {key: describe(each) for key, each in value.items()}
        if isinstance(value, torch.dtype): return dict(type="torch.dtype", value=str(value))
        if not torch.is_tensor(value): return value if value is None else dict(type=type(value).__name__, value=value)
        name = f"{len(os.listdir(run + '/dump_tensor_data'))}.pt"
        torch.save(value.contiguous().clone(), f"{run}/dump_tensor_data/{name}")
        return dict(type="torch.Tensor", dtype=str(value.dtype), shape=list(value.shape), data_name=name)
    data = {}
    for number, (owner, name, args, kwargs) in enumerate(calls + unknown):
        result = getattr(owner, name)(*args, **kwargs)
        result = (result[0] if isinstance(result, tuple) else result).contiguous().clone()
        last = result.view(-1)[-1:]
        if run == "bad": last.copy_(~last if last.dtype == torch.bool else last + 0.1)
        data[f"{'Functional' if owner is F else 'Torch'}.{name}.{number}.forward"] = dict(input_args=describe(args), input_kwargs=describe(kwargs), output=[describe(result)])
    json.dump(dict(data=data), open(run + "/dump.json", "w"))
print(len(calls), len(unknown))
)";

TEST_F(FrameworkCalls, EachReferenceGivesWhatPyTorchGivesAndAnUnknownUseHasNone) {
    const std::string counts = python(std::string(kCalls));
    for (const auto& [run, verdict] : {std::pair("good", "pass"), {"bad", "fail"}}) {
        const nlohmann::json report = nlohmann::json::parse(cli(fmt::format("check {} --json", run)).out);
        EXPECT_EQ(fmt::format("{} {}\n", report["counts"][verdict].dump(), report["counts"]["unchecked"].dump()),
                  counts)
            << cli(fmt::format("check {}", run)).out;
    }
}

}  // namespace
}  // namespace tilescope::test

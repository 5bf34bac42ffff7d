#include <nlohmann/json.hpp>

#include "tests/support/files.h"
#include "tests/support/torch_cases.h"

namespace tilescope::test {
namespace {

using FrameworkCalls = FileTest;

/// Dumps what PyTorch gives for each call into good/, and the same with one element changed into bad/.
constexpr std::string_view kCalls = R"(
import json, os, types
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
# For what this PyTorch cannot call, the outputs are worked out from the formula.
def worked(name, outputs, *args, **kwargs): calls.append((types.SimpleNamespace(**{name: lambda *_, **__: outputs}), name, args, kwargs))
def native(owner, name, *args, **kwargs): calls.append((owner, name, args, kwargs))
r = torch.randn
x, g = r(2, 4, 9, 16), r(16)
native(F, "conv2d", x, r(6, 2, 3, 3), None, (2, 1), (1, 0), (1, 1), 2)
native(F, "max_pool2d", x, 3, 2, 1, (1, 1), ceil_mode=True)
native(F, "avg_pool2d", x, 2)
native(F, "leaky_relu", x)
native(F, "log_softmax", x, dim=1)
native(torch, "index_select", x, 2, T([3, 0]))
native(torch, "amax", x, 1)
rstd = lambda x: (x.square().mean(-1, True) + 1e-5).rsqrt()
worked("npu_rms_norm", [x * rstd(x) * g, rstd(x)], x, g, epsilon=1e-5)
worked("npu_add_rms_norm", [2 * x * rstd(2 * x) * g, rstd(2 * x), 2 * x], x, x, g, 1e-5)
worked("npu_layer_norm_eval", F.layer_norm(x, [16], None, g), x, [16], None, g)
worked("npu_swiglu", F.silu(x[:, :2]) * x[:, 2:], x, dim=1)
worked("npu_rotary_mul", x * g + torch.stack([-x[..., 1::2], x[..., ::2]], -1).flatten(-2) * g, x, g, g, "interleave")
k, v, ahead = r(2, 2, 12, 16), r(2, 2, 12, 16), torch.arange(12) - torch.arange(9)[:, None]
worked("scaled_dot_product_attention", attend(x, k, v, ahead > 0, 0.25), x, k, v, is_causal=True, enable_gqa=True)
worked("scaled_dot_product_attention", attend(x, k, v, ahead > 3, 0.5), x, k, v, ahead <= 3, scale=0.5)
worked("npu_fusion_attention", [attend(x, k, v, ahead > 3, 0.25), r(2, 4, 9, 8), r(2, 4, 9, 8), torch.zeros(0), 0, 0, 0], x, k, v, 4, "BNSD", atten_mask=ahead > 3, scale=0.25)
y = attend(x, k, v, torch.arange(12) >= T([7, 12]).view(2, 1, 1, 1), 1)
worked("npu_prompt_flash_attention", y, x, k, v, actual_seq_lengths_kv=[7, 12], num_heads=4, input_layout="BNSD")
worked("npu_fused_infer_attention_score", [y, torch.zeros(1)], x, k, v, actual_seq_lengths_kv=[7, 12], num_heads=4, input_layout="BNSD")
worked("npu_incre_flash_attention", y[:, :, :1], x[:, :, :1], k, v, actual_seq_lengths=[7, 12], num_heads=4, input_layout="BNSD")
a, w, t = torch.randint(-9, 9, (5, 32)).char(), torch.randint(-9, 9, (32, 16)).char(), r(5)
worked("npu_quant_matmul", (a.float() @ w.float() + 3) * g * t[:, None], a, w, g, pertoken_scale=t, bias=torch.full((16,), 3).int())
worked("npu_weight_quant_batchmatmul", a.float() @ (w * g) + g, a.float(), w, g, bias=g)
a, ws = r(5, 32), r(2, 32, 16)
worked("npu_grouped_matmul", torch.cat([a[:2] @ ws[0], a[2:] @ ws[1]]), [a], [ws], group_list=T([2, 3]), split_item=2, group_type=0, group_list_type=1)
step = a.abs().amax(1) / 127
worked("npu_dynamic_quant", [(a / step[:, None]).round().char(), step], a)
worked("npu_quantize", torch.quantize_per_channel(a.float(), step, torch.zeros(5).long(), 0, torch.qint8).int_repr(), a, step, None, "torch.qint8", 0)
top = a.softmax(-1).topk(2)
worked("npu_moe_gating_top_k_softmax", [top.values, top.indices.int(), torch.arange(10).view(2, 5).T.int()], a, k=2)
sound = calls + unknown
worked("scaled_dot_product_attention", attend(x, k, v, ahead > 3, 0.25), x, k, v, is_causal=True)
slip = [calls.pop()]
for run in "good", "bad", "slip":
    os.makedirs(run + "/dump_tensor_data")
    def describe(value):
        if isinstance(value, (tuple, list)): return [describe(each) for each in value]
        if isinstance(value, dict): return {key: describe(each) for key, each in value.items()}
        if isinstance(value, torch.dtype): return dict(type="torch.dtype", value=str(value))
        if not torch.is_tensor(value): return value if value is None else dict(type=type(value).__name__, value=value)
        name = f"{len(os.listdir(run + '/dump_tensor_data'))}.pt"
        torch.save(value.contiguous().clone(), f"{run}/dump_tensor_data/{name}")
        return dict(type="torch.Tensor", dtype=str(value.dtype), shape=list(value.shape), data_name=name)
    data = {}
    for number, (owner, name, args, kwargs) in enumerate(slip if run == "slip" else sound):
        result = getattr(owner, name)(*args, **kwargs)
        others = result[1:] if isinstance(result, list) else []
        result = (result[0] if isinstance(result, (tuple, list)) else result).contiguous().clone()
        last = result.view(-1)[-1:]
        if run == "bad": last.copy_(~last if last.dtype == torch.bool else last + 0.1 * (1 + last.abs()) if last.is_floating_point() else last ^ 8)
        data[f"{'Functional' if owner is F else 'NPU' if name.startswith('npu') else 'Torch'}.{name}.{number}.forward"] = dict(input_args=describe(args), input_kwargs=describe(kwargs), output=describe([result] + others))
    json.dump(dict(data=data), open(run + "/dump.json", "w"))
print(len(calls), len(unknown))
)";

TEST_F(FrameworkCalls, EachReferenceGivesWhatPyTorchGivesAndAnUnknownUseHasNone) {
    const std::string counts = runTorch(scratch, kCalls);
    for (const auto& [run, verdict] : {std::pair("good", "pass"), {"bad", "fail"}}) {
        const nlohmann::json report = nlohmann::json::parse(cli(fmt::format("check {} --json", run)).out);
        EXPECT_EQ(fmt::format("{} {}\n", report["counts"][verdict].dump(), report["counts"]["unchecked"].dump()),
                  counts)
            << cli(fmt::format("check {}", run)).out;
    }
    EXPECT_THAT(cli("check slip").out, HasSubstr("gives with the causal mask anchored at the bottom right."));
}

}  // namespace
}  // namespace tilescope::test

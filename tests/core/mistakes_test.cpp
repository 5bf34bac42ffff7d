#include "tests/support/files.h"
#include "tests/support/torch_cases.h"

namespace tilescope::test {
namespace {

/// A case is named after its mistake, and then a dash and anything. All operands are rounded to float16.
constexpr std::string_view kMistakes = R"(
def wrong(name, attributes, inputs, *outputs):
    narrow = lambda t: t.half() if t.dtype == torch.float64 else t
    case(name, attributes, [narrow(t) for t in inputs], *map(narrow, outputs))
def narrowly(a, w, block):
    total = torch.zeros(len(a), w.shape[1]).half()
    for x, y in zip(a.split(block, 1), w.split(block)):
        total = (total.float() + (x @ y).half().float()).half()
    return total
a, w, b = h(40, 1000), h(1000, 48), h(48)
wrong("MatMulV2.bias_missing", "", [a, w, b], a @ w)
wrong("MatMulV2.bias_missing-fused", "", [a, w, b], (a @ w).relu())
wrong("MatMulV2.partial_sum-tail", "", [a, w, b], a[:, :992] @ w[:992] + b)
wrong("MatMulV2.partial_sum-twice", "", [a, w], a @ w + a[:, 256:384] @ w[256:384])
wrong("MatMulV2.narrow_accumulator", "", [a, w], narrowly(a, w, 16))
wrong("MatMulV2.transposed_operand", "transpose_x2=false", [a[:, :48], w[:48]], a[:, :48] @ w[:48].T)
wrong("MatMulV2.none-noise", "", [a, w, b], a @ w + b + r(40, 48))
wrong("MatMulV2.none-factor", "", [a, w, b], (a @ w + b) * 1.02)
saturated = (a @ w * 16).tanh()
saturated[(a @ w).argmax() // 48, (a @ w).argmax() % 48] = 0.75
wrong("MatMulV2.none-saturated", "", [a * 16, w], saturated)
x, f, b = h(1, 40, 12, 12), h(8, 40, 3, 3), h(8)
wrong("Conv2D.bias_missing", "", [x, f, b], F.conv2d(x, f, None, 1, 1))
wrong("Conv2D.partial_sum", "", [x, f, b], F.conv2d(x[:, :32], f[:, :32], b, 1, 1))
wrong("Conv2D.padding-amount", "pads=1", [x, f], F.conv2d(F.pad(x, (0, 2, 0, 2)), f))
wrong("Conv2D.padding-shape", "pads=1 strides=1 dilations=1", [x, f], F.conv2d(x, f))
wrong("Conv2D.padding-value", "", [x, f], F.conv2d(F.pad(x, (1, 1, 1, 1), value=1), f))
x, g = h(12, 1000), h(1000)
rms = lambda x, total, e=1e-6: x * (total / x.shape[-1] + e).rsqrt()
squares = lambda x: x.square().sum(-1, True)
small = (x / 300).half().double()
wrong("RmsNorm.epsilon", "epsilon=1e-6", [small, g], rms(small, squares(small), 1e-5) * g)
wrong("RmsNorm.epsilon-outside", "epsilon=1e-5", [small, g], small / ((squares(small) / 1000).sqrt() + 1e-5) * g)
wrong("RmsNorm.padded_count", "", [x, g], rms(x, squares(x) * 1000 / 1024) * g)
wrong("RmsNorm.weight_missing", "", [x, g], rms(x, squares(x)))
large = x * 16
wrong("RmsNorm.narrow_accumulator", "", [large, g], rms(large, squares(large).half().double()) * g)
x, angles = h(1, 4, 30, 16), torch.arange(31)[:, None] * r(8).repeat(2)
cos, sin = angles.cos().half().double(), angles.sin().half().double()
turn = lambda x: torch.cat([-x[..., 8:], x[..., :8]], -1)
wrong("RotaryMul.rotary_pairing", "", [x, cos[:30], sin[:30]], x * cos[:30] + torch.stack([-x[..., 1::2], x[..., ::2]], -1).flatten(-2) * sin[:30])
wrong("RotaryMul.position_shift", "", [x, cos[:30], sin[:30]], x * cos[1:] + turn(x) * sin[1:])
wrong("SwiGlu.halves_swapped", "", [x], F.silu(x[..., 8:]) * x[..., :8])
wrong("SwiGlu.other_activation", "", [x], F.gelu(x[..., :8]) * x[..., 8:])
q, k, v = x, h(1, 2, 50, 16), h(1, 2, 50, 16)
ahead = torch.arange(50) - torch.arange(30)[:, None]
operands, known = [q, k, v, ahead > 20], "input_layout=BNSD scale_value=0.25"
wrong("PromptFlashAttention.attention_scale", known, operands, attend(q, k, v, ahead > 20, 1 / 16))
wrong("PromptFlashAttention.mask_anchor", "", operands, attend(q, k, v, ahead > 0, 0.25))
wrong("PromptFlashAttention.mask_anchor-one", known + " sparse_mode=3", operands, attend(q, k, v, ahead > 21, 0.25))
wrong("PromptFlashAttention.mask_missing", "", operands, attend(q, k, v, T(False), 0.25))
wrong("PromptFlashAttention.head_mapping", "", operands, attend(q, k.repeat(1, 2, 1, 1), v.repeat(1, 2, 1, 1), ahead > 20, 0.25))
single = v[:, :1, :1].expand(1, 4, 1, 16).clone()
single[0, 0] += r(16)
wrong("PromptFlashAttention.none-undefined", "", [t.transpose(1, 2) for t in (q[:, :, :1], k[:, :1, :1], v[:, :1, :1])], single.transpose(1, 2))
a, w, s, o = h(24, 64), torch.randint(-128, 128, (64, 24)).char(), (h(24).abs() / 50 + 0.02).half().double(), (h(24) * 8).round()
wrong("WeightQuantBatchMatmulV2.offset_sign", "", [a, w, s, o], a @ ((w - o) * s))
wrong("WeightQuantBatchMatmulV2.scale_inverted", "", [a / 64, w, s], (a / 64).half().double() @ (w / s))
wrong("QuantBatchMatmulV3.scale_axis", "", [w.T, w, s.float()], w.T.double() @ w.double() * s[:, None])
wrong("QuantBatchMatmulV3.scale_axis-first", "", [w.T, w, s.float()], w.T.double() @ w.double() * s[0])
wrong("AscendQuant.rounding_mode", "scale=20 offset=0", [a], (a * 20).trunc().char())
step = a.abs().amax(1) / 127
wrong("DynamicQuant.rounding_mode", "", [a], (a / step[:, None]).floor().char(), step.float())
)";

class Mistakes : public FileTest {};

TEST_F(Mistakes, EachIsNamedAndNoOtherErrorIsTakenForOne) {
    const std::vector<TorchCase> cases = torchCases(scratch, kMistakes);
    EXPECT_EQ(cases.size(), 35U);
    for (const TorchCase& each : cases) {
        const DumpCheck check = DumpCheck::of(each.dump(scratch), each.options);
        const Findings& findings = check.telling().diagnosis.findings;
        const bool isNamed = !findings.empty() && findings.front().kind == Finding::Kind::Mistake;
        EXPECT_FALSE(check.passes()) << each.name;
        EXPECT_EQ(isNamed ? findings.front().mistake : "none", each.label().substr(0, each.label().find('-')))
            << each.name << ": " << check.attributes;
        EXPECT_EQ(check.doubt.text(), "") << each.name;
        if (each.name != "MatMulV2.partial_sum-twice" || !isNamed) continue;
        EXPECT_EQ(findings.front().message, "This is what MatMulV2 gives if terms 256–383 of 1000 are added twice.");
        EXPECT_THAT(valuesOf(*findings.front().mistaken),
                    testing::Pointwise(testing::DoubleNear(0.07), valuesOf(each.outputs[0])));
    }
}

TEST_F(Mistakes, AnOutputThatOnlyItsBiasBringsNearIsNotBlamed) {
    const TorchCase odd = torchCases(scratch, R"(
x, f, b = r(1, 4, 40, 40), r(4, 4, 2, 2) / 4, r(4) + 9
case("Conv2D.odd", "", [x, f, b], F.conv2d(x, f, b, 1, (5, 6), (11, 13)))
)")
                              .front();
    const DumpCheck check = DumpCheck::of(odd.dump(scratch), {});
    EXPECT_FALSE(check.passes()) << "the search does not try such dilations";
    EXPECT_THAT(check.doubt.text(), HasSubstr("perhaps fused"));
}

}  // namespace
}  // namespace tilescope::test

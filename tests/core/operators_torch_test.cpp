// Each reference beside PyTorch. A case is checked with its attributes, and without them unless its name says "given".

#include "tests/support/files.h"
#include "tests/support/torch_cases.h"

namespace tilescope::test {
namespace {

/// The larger cases take several pieces.
constexpr std::string_view kFirstOperators = R"(
last = lambda t: t.permute(0, 2, 3, 1)
x, w, b = r(3, 12, 60, 71), r(10, 6, 3, 2), r(10)
y = F.conv2d(F.pad(x, (3, 0, 1, 2)), w, b, (1, 2), 0, (2, 1), 2)
case("Conv2D.given", "strides=1,1,1,2 dilations=1,1,2,1 pads=1,2,3,0 groups=2", [x, w, b], y)
case("Conv2D.given_last", "strides=1,1,2,1 dilations=1,2,1,1 pads=1,2,3,0 groups=2 data_format=NHWC", [last(x), w.permute(2, 3, 1, 0), b], last(y))
x, w = r(1, 40, 90, 90), r(40, 1, 5, 5)
case("Conv2D.c", "groups=40 pads=2", [x, w], F.conv2d(x, w, None, 1, 2, 1, 40))
case("MaxPool.given", "ksize=1,1,3,2 strides=1,1,2,3", [x], F.max_pool2d(x, (3, 2), (2, 3)))
case("MaxPool.b", "ksize=1,3,3,1 strides=1,2,2,1 padding=SAME data_format=NHWC", [last(x)], last(F.max_pool2d(F.pad(x, (0, 1, 0, 1), value=-9), 3, 2)))
x, w, s, b = r(2, 4, 5, 6, 7), r(6, 2, 2, 3, 2), r(6).float(), r(6)
case("QuantConv3D.given", "strides=1,1,2,1,2 pad_mode=SAME_LOWER groups=2", [x, w, s, b], F.conv3d(F.pad(x, (1, 0, 1, 1, 1, 0)), w, b, (2, 1, 2), 0, 1, 2) * s.view(6, 1, 1, 1))
a, c, b = r(3, 1, 300, 410), r(2, 350, 300), r(350)
case("BatchMatMulV2.a", "adj_x1=true adj_x2=1", [a, c, b], a.mT @ c.mT + b)
a = torch.randint(-2**28, 2**28, (5, 9))
case("MatMul.a", "transpose_x2=true", [a.int(), a.int()], a @ a.T)
x = r(70, 90, 200)
case("ReduceSumD.a", "axes=0,-1", [x], x.sum((0, 2)))
case("ReduceMean.a", "keep_dims=true", [x, torch.tensor([1])], x.mean(1, True))
case("SoftmaxV2.a", "axes=1", [x * 300], (x * 300).softmax(1))
case("Stack.a", "axis=-2", [x, -x], torch.stack([x, -x], -2))
case("PadD.a", "paddings=[[1,0],[0,2],[3,4]]", [x], F.pad(x, (3, 4, 0, 2, 1, 0)))
case("Fmax.a", "", [x, x[:, :1, 0:1] * 2], torch.fmax(x, x[:, :1, 0:1] * 2))
x = r(3000, 400)
case("FillDiagonal.given", "fill_value=2.5 wrap=true", [x], x.clone().fill_diagonal_(2.5, True))
i = torch.randint(0, 300, (60, 70))
case("OneHot.a", "axis=1 depth=300", [i, torch.tensor(1), torch.tensor(0)], F.one_hot(i, 300).mT)
x, u = r(2, 3, 9, 14, 11).float(), torch.rand(2, 3, 3)
case("FractionalMaxPool3DWithFixedKsize.given", "ksize=2,3,2 output_shape=4,6,7", [x, u], *F.fractional_max_pool3d(x, (2, 3, 2), (4, 6, 7), None, True, u))
x = r(2, 16, 6, 7)
case("CusImg2Col.given", "ksizes=1,3,3,1 strides=1,2,1,1", [x], F.unfold(x, 3, 1, 1, (2, 1)).view(2, 16, 9, -1).permute(0, 3, 2, 1).reshape(-1, 144))
)";

constexpr std::string_view kGraphOperators = R"(
x, w, b = r(2, 6, 15, 17), r(4, 6, 3, 3), r(4)
for stride, pad, gap in [(1, 1, 1), (2, 1, 1), (2, 0, 1), (1, 2, 2), (3, 1, 1), (1, 6, 6)]:
    case(f"Conv2DV2.s{stride}p{pad}", f"strides={stride} pads={pad} dilations={gap}", [x, w, b], F.conv2d(x, w, b, stride, pad, gap))
case("Conv2D.even", "strides=1,1,1,2 pads=4 dilations=4", [x, w[..., :2, :2]], F.conv2d(x, w[..., :2, :2], None, (1, 2), 4, 4))
case("Conv2D.causal", "pads=2,0,2,0", [x, w], F.conv2d(F.pad(x, (2, 0, 2, 0)), w))
case("MaxPoolV2.a", "", [x, T([1, 1, 3, 3]), T([1, 1, 2, 2])], F.max_pool2d(x, 3, 2))
case("MaxPoolV3.a", "ksize=3 strides=2 pads=1", [x], F.max_pool2d(x, 3, 2, 1))
case("MaxPoolV3.ceil", "ksize=2 strides=2 ceil_mode=true", [x], F.max_pool2d(x, 2, 2, 0, 1, True))
case("AvgPool.a", "ksize=3 strides=1 padding=SAME", [x], F.avg_pool2d(x, 3, 1, 1, False, False))
case("AvgPoolV2.a", "ksize=3 strides=2 pads=1 exclusive=false", [x], F.avg_pool2d(x, 3, 2, 1))
case("AvgPoolV2.ceil", "ksize=4 strides=3 pads=1 exclusive=false ceil_mode=true", [x], F.avg_pool2d(x, 4, 3, 1, True))
case("Pooling.max", "window=2,2 stride=2,2", [x], F.max_pool2d(x, 2, 2, 0, 1, True))
case("Pooling.global", "mode=1 global_pooling=true", [x], x.mean((2, 3), True))
w = r(5, 6, 15, 17)
case("FullyConnection.a", "", [x, w, r(5) * 0 + 2], F.linear(x.flatten(1), w.flatten(1)) + 2)
m, v, g, b = r(6), r(6).abs(), r(6), r(6)
c = lambda t: t.view(6, 1, 1)
case("BNInferenceD.folded", "", [x, m, v, g, b], (x + c(m)) * c(v) * c(g) + c(b))
case("BNInferenceD.textbook", "", [x, m, v, g, b], F.batch_norm(x, m, v, g, b))
x, y = r(5, 6, 5), r(6, 1)
case("Transpose.a", "", [x, T([2, 1, 0])], x.permute(2, 1, 0))
case("TransposeD.a", "perm=2,1,0", [x], x.permute(2, 1, 0))
case("ConcatD.a", "concat_dim=1", [x, x[:, :2], -x], torch.cat([x, x[:, :2], -x], 1))
case("StridedSliceD.a", "begin=1,0,2 end=4,6,5 strides=1,2,1", [x], x[1:4, ::2, 2:])
case("StridedSliceD.given", "begin=0,0,-2 end=0,0,0 strides=-1,1,1 begin_mask=1 end_mask=1 ellipsis_mask=2 shrink_axis_mask=4", [x], x.flip(0)[..., -2])
case("StridedSlice.a", "", [x, T([-4]), T([99]), T([3])], x[-4::3])
i = torch.randint(0, 5, (3, 4))
case("GatherV2.a", "", [x, i - 5, T(2)], x[:, :, i])
big, rows = r(3000, 50), torch.randint(0, 3000, (7, 9))
case("GatherV2D.a", "axis=0", [big, rows], F.embedding(rows, big))
for mode, theirs in [("reflect", "reflect"), ("edge", "replicate")]:
    case(f"PadV3.{mode}", f"mode={mode}", [x, T([0, 0, 2, 1, 0, 3])], F.pad(x[None], (0, 3, 2, 1), theirs)[0])
case("PadV3.apart", "paddings_contiguous=false", [x, T([0, 2, 0, 0, 1, 3]), T(7.0)], F.pad(x, (0, 3, 2, 1), value=7))
for name, f in dict(Neg=torch.neg, Square=torch.square, Exp=torch.exp, Cos=torch.cos, Sin=torch.sin, Tanh=torch.tanh, Sigmoid=torch.sigmoid, Swish=F.silu, Gelu=F.gelu, Relu=F.relu, OnesLike=torch.ones_like, TransData=torch.clone, Cast=torch.Tensor.int).items():
    case(f"{name}.a", "", [x * 3], f(x * 3))
for name, f in dict(Sqrt=torch.sqrt, Rsqrt=torch.rsqrt).items():
    case(f"{name}.a", "", [x.abs()], f(x.abs()))
for name, f in dict(Add=torch.add, Sub=torch.sub, Mul=torch.mul, RealDiv=torch.div, Pow=torch.pow, Fmin=torch.fmin).items():
    case(f"{name}.a", "", [x.abs(), y], f(x.abs(), y))
for name, f in dict(Equal=torch.eq, NotEqual=torch.ne, Less=torch.lt, LessEqual=torch.le, Greater=torch.gt, GreaterEqual=torch.ge).items():
    case(f"{name}.a", "", [x.round(), y.round()], f(x.round(), y.round()).short())
case("Fill.a", "", [T([2, 3]), T(1.5)], torch.full((2, 3), 1.5))
case("Gelu.wide", "", [x.float() * 9], F.gelu(x.float() * 9))
case("Gelu.tanh", "approximate=tanh", [x], F.gelu(x, approximate="tanh"))
case("LeakyRelu.a", "negative_slope=0.33", [x.float()], F.leaky_relu(x.float(), 0.33))
case("LogSoftmaxV2.a", "axes=1", [x * 400], (x * 400).log_softmax(1))
case("ReduceMaxD.a", "axes=2", [x], x.amax(2))
case("ReduceMin.a", "keep_dims=true", [x, T([0, 1])], x.amin((0, 1), True))
)";

constexpr std::string_view kModelOperators = R"(
x, y, g, b = r(3, 7, 96) / 100, r(3, 7, 96) / 100, r(96), r(96)
rstd = lambda x, e: (x.square().mean(-1, True) + e).rsqrt()
case("RmsNorm.a", "epsilon=1e-5", [x, g], x * rstd(x, 1e-5) * g, rstd(x, 1e-5))
case("GemmaRmsNorm.a", "", [x, g], x * rstd(x, 1e-6) * (1 + g))
case("AddRmsNorm.a", "", [x, y, g], (x + y) * rstd(x + y, 1e-6) * g, rstd(x + y, 1e-6), x + y)
norm = lambda x, g, b, e: torch.native_layer_norm(x, g.shape, g, b, e)
case("LayerNorm.a", "begin_norm_axis=2", [x, g, b], *norm(x, g, b, 1e-7)[:2], x.var(-1, False, True))
case("LayerNormV3.a", "begin_norm_axis=1", [x, y[0], y[1]], *norm(x, y[0], y[1], 1e-5))
case("LayerNormV4.a", "", [x, T([96]), g, b], *norm(x, g, b, 1e-5))
case("AddLayerNorm.a", "", [x, y, g, b], *norm(x + y, g, b, 1e-5))
x, c, s = r(2, 9, 4, 16), r(1, 9, 1, 16), r(1, 9, 1, 16)
half = lambda x: torch.cat([-x[..., x.shape[-1] // 2:], x[..., :x.shape[-1] // 2]], -1)
case("RotaryMul.a", "", [x, c, s], x * c + half(x) * s)
case("RotaryPositionEmbedding.interleave", "mode=1", [x, c, s], x * c + torch.stack([-x[..., 1::2], x[..., ::2]], -1).flatten(-2) * s)
case("RotaryPositionEmbedding.quarter", "mode=2", [x, c, s], x * c + torch.cat([half(t) for t in x.chunk(2, -1)], -1) * s)
z = torch.cat([x[..., ::2], x[..., 1::2]], -1)
case("RotaryPositionEmbedding.both", "mode=3", [x, c, s], z * c + half(z) * s)
k = x[:, :, :2] * 2
case("ApplyRotaryPosEmb.a", "", [x, k, c, s], x * c + half(x) * s, k * c + half(k) * s)
case("SwiGlu.a", "dim=2", [x], F.silu(x[:, :, :2]) * x[:, :, 2:])
x = r(11, 16)
top = x.softmax(-1).topk(3)
case("MoeGatingTopKSoftmax.a", "k=3", [x], top.values, top.indices.int(), torch.arange(33).view(3, 11).T.int())
s, b = x.sigmoid(), r(16) / 5
groups = (s + b).view(11, 4, 4).topk(2).values.sum(-1).topk(2).indices
kept = torch.zeros(11, 4).scatter(1, groups, 1).repeat_interleave(4, 1).bool()
experts = (s + b).masked_fill(~kept, -9).topk(3).indices
weights = s.gather(1, experts)
case("MoeGatingTopK.a", "k=3 k_group=2 group_count=4 group_select_mode=1 norm_type=1 routed_scaling_factor=2.5", [x, b], weights / weights.sum(1, True) * 2.5, experts.int())
places = torch.arange(33).view(3, 11).T
ordered, order = experts.flatten().sort(stable=True)
sources = places.flatten()[order]
back = sources.argsort()
case("MoeInitRouting.a", "active_num=11", [x, places.int(), experts.int()], x[sources % 11], back.int(), ordered.int())
done, bias = r(33, 16), r(16, 16)
y = x + (weights[..., None] * (done[back.view(3, 11).T] + bias[experts])).sum(1)
case("MoeFinalizeRouting.a", "", [done, x, bias, weights, back.int(), experts.int()], y)
case("MoeFinalizeRoutingV2.a", "drop_pad_mode=2", [done, back.int(), weights], (weights[..., None] * done[back.view(11, 3)]).sum(1))
)";

constexpr std::string_view kAttentionOperators = R"(
q, k, v = r(2, 4, 600, 16), r(2, 2, 700, 16), r(2, 2, 700, 16)
ahead = torch.arange(700) - torch.arange(600)[:, None]
triangle, none = torch.ones(2048, 2048).triu(1).bool(), torch.zeros(0)
bsh = lambda t: t.transpose(1, 2).flatten(2)
for mode, hidden in [(2, ahead > 0), (3, ahead > 100), (4, (ahead > 100) | (ahead < 100 - 64))]:
    case(f"PromptFlashAttention.mode{mode}", f"input_layout=BNSD scale_value=0.25 sparse_mode={mode} pre_tokens=64", [q, k, v, triangle], attend(q, k, v, hidden, 0.25))
q, k, v, ahead = q[:, :, :20], k[:, :, :30], v[:, :, :30], ahead[:20, :30]
mask, pse = torch.rand(2, 20, 30) > 0.7, r(1, 4, 20, 30)
y = attend(q, k, v, mask[:, None], 0.25, pse)
case("PromptFlashAttention.bsh", "num_heads=4 num_key_value_heads=2 scale_value=0.25", [bsh(q), bsh(k), bsh(v), pse, mask], bsh(y))
case("FusedInferAttentionScore.bsnd", "input_layout=BSND scale=0.25", [t.transpose(1, 2) for t in (q, k, v)] + [pse, mask], y.transpose(1, 2))
case("FusedInferAttentionScore.scale", "input_layout=BNSD scale=0.1147", [q.float(), k.float(), v.float()], attend(q, k, v, T(False), 0.1147).float())
sbh = lambda t: bsh(t).transpose(0, 1)
case("FlashAttentionScore.sbh", "head_num=4 input_layout=SBH scale_value=0.25", [sbh(q), sbh(k), sbh(v), pse * 4, mask[:, None]], none, none, none, sbh(y))
hidden = (ahead > 10) & (torch.arange(30) >= T([25, 14]).view(2, 1, 1, 1))
case("FlashAttentionScore.prefix", "input_layout=BNSD scale_value=0.25 sparse_mode=5", [q, k, v, hidden, T([25, 14])], none, none, none, attend(q, k, v, hidden, 0.25))
cut = lambda t, a, b: t[:1, :, a:b]
tnd = lambda t: t[0].transpose(0, 1)
y = torch.cat([attend(cut(q, a, b), cut(k, c, d), cut(v, c, d), ahead[:b - a, :d - c] > d - c - b + a, 0.25) for a, b, c, d in [(0, 8, 0, 12), (8, 20, 12, 30)]], 2)
case("FlashAttentionScore.tnd", "input_layout=TND scale_value=0.25 sparse_mode=3", [tnd(q), tnd(k), tnd(v), triangle, T([8, 20]), T([12, 30])], none, none, none, tnd(y))
table, lengths, q = T([[4, 0, 2], [1, 5, -1]]), T([21, 10]), q[:, :, :1]
keys, values = r(6, 2, 8, 16), r(6, 2, 8, 16)
paged = lambda cache: cache[table].transpose(1, 2).flatten(2, 3)
y = attend(q, paged(keys), paged(values), torch.arange(24) >= lengths.view(2, 1, 1, 1), 0.25)
case("IncreFlashAttention.paged", "num_heads=4 scale_value=0.25", [bsh(q), bsh(keys), bsh(values), lengths, table.int()], bsh(y))
case("FusedInferAttentionScore.paged", "input_layout=BNSD scale=0.25", [q, keys, values, lengths, table.int()], y)
)";

constexpr std::string_view kQuantisedOperators = R"(
whole = lambda *shape: torch.randint(-128, 128, shape).char()
x, w, s, t, b = whole(9, 600), whole(600, 24), r(24).abs().float() / 999, r(9).abs().float(), torch.randint(-999, 999, (24,)).int()
p = x.double() @ w.double()
case("QuantBatchMatmulV3.a", "transpose_x2=true", [x, w.T, s, b, t], ((p + b) * s * t[:, None]).half())
case("QuantBatchMatmulV3.float_bias", "", [x, w, s, s * 999, t], (p * s * t[:, None] + s * 999).float())
bits = (s / 9).view(torch.int32) & -8192
case("QuantBatchMatmulV3.packed", "", [x, w, bits.long() | 1 << 46 | 3 << 37], ((p * bits.view(torch.float32)).round() + 3).clamp(-128, 127).char())
a, s, o, f = h(9, 600), h(5, 24), h(5, 24), h(24)
wide = (w + o.repeat_interleave(128, 0)[:600]) * s.repeat_interleave(128, 0)[:600]
case("WeightQuantBatchMatmulV2.groups", "antiquant_group_size=128", [a, w, s, o, f], a @ wide + f)
case("WeightQuantBatchMatmulV2.turned", "transpose_weight=true", [a, w.T, s[:1].T], a @ (w * s[0]))
ws, bs, counts = r(3, 600, 24), r(3, 24), [4, 0, 5]
each = lambda x, f: torch.cat([f(part.double(), n) for n, part in enumerate(x.split(counts))])
case("GroupedMatmul.totals", "", [a, ws, bs, T(counts).cumsum(0)], each(a, lambda x, n: x @ ws[n] + bs[n]))
case("GroupedMatmul.lists", "", [a, a[:2], ws[0], ws[1]], a @ ws[0], a[:2] @ ws[1])
case("GroupedMatmul.terms", "group_type=2", [a.T, ws[0, :9], T([4, 9])], torch.stack([a[:4].T @ ws[0, :4], a[4:].T @ ws[0, 4:9]]))
qs = whole(3, 600, 24)
case("GroupedMatmul.int8", "group_list_type=1", [x, qs, bs.float(), T(counts), t], (each(x, lambda x, n: x @ qs[n].double() * bs[n]) * t[:, None]).float())
case("GroupedMatmul.weights", "group_list_type=1 act_type=5", [a, qs, s[:3], o[:3], T(counts)], F.silu(each(a, lambda x, n: x @ ((qs[n] + o[n]) * s[n]))))
byte = lambda t: t.round().clamp(-128, 127).char()
a, smooth = r(9, 64), r(64).abs()
step = (a * smooth).abs().amax(1) / 127
case("DynamicQuant.a", "", [a, smooth], byte(a * smooth / step[:, None]), step)
step = (a.amax(1) - a.amin(1)) / 255
zero = 127 - a.amax(1) / step
case("DynamicQuantV2.a", "", [a], byte(a / step[:, None] + zero[:, None]), step, zero)
case("AscendQuant.given", "scale=20 offset=-3", [a], torch.quantize_per_tensor(a.float(), 0.05, -3, torch.qint8).int_repr())
case("AscendQuantV2.a", "axis=0", [a, 1 / step, zero], byte(a / step[:, None] + zero[:, None]))
)";

class BesideTorch : public FileTest {
protected:
    void expectAllRight(std::string_view script, size_t count) const {
        std::vector<TorchCase> cases = torchCases(scratch, script);
        EXPECT_EQ(cases.size(), count);
        for (TorchCase& each : cases) {
            SCOPED_TRACE(each.name);
            EXPECT_EQ(errorOf([&] { expectRight(each); }), "");
        }
    }

private:
    void expectRight(TorchCase& each) const {
        const DumpCheck sound = DumpCheck::of(each.dump(scratch), each.options);
        EXPECT_TRUE(sound.passes()) << sound.attributes;
        EXPECT_EQ(std::ssize(sound.outputs),
                  std::ranges::count_if(each.outputs, [](const Tensor& output) { return output.shape().count() > 0; }));
        if (!each.label().starts_with("given")) {
            const DumpCheck searched = DumpCheck::of(each.dump(scratch), {});
            EXPECT_TRUE(searched.passes()) << "without attributes: " << searched.attributes;
        }
        std::string bytes = storageOf(each.outputs.back());
        const int64_t width = cellBytes(each.outputs.back().dtype);
        bytes.back() = static_cast<char>(width == 1 ? bytes.back() ^ 0x40 : 0x71);
        each.outputs.back().bytes = std::make_shared<MemoryBytes>(std::as_bytes(std::span(bytes)));
        const DumpCheck spoiled = DumpCheck::of(each.dump(scratch), each.options);
        EXPECT_EQ(spoiled.telling().diagnosis.comparison.value_or(Comparison()).mismatches, 1);
        EXPECT_EQ(spoiled.doubt.text(), "");
    }
};

TEST_F(BesideTorch, TheFirstOperators) {
    expectAllRight(kFirstOperators, 18);
}

TEST_F(BesideTorch, TheCommonOperatorsOfGraphs) {
    expectAllRight(kGraphOperators, 64);
}

TEST_F(BesideTorch, NormsRotationsGatesAndRouting) {
    expectAllRight(kModelOperators, 18);
}

TEST_F(BesideTorch, Attention) {
    expectAllRight(kAttentionOperators, 11);
}

TEST_F(BesideTorch, QuantisedOperators) {
    expectAllRight(kQuantisedOperators, 14);
}

}  // namespace
}  // namespace tilescope::test

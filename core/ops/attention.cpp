// The attention operators: what their layouts, lengths and modes mean.

#include "core/base/text.h"
#include "core/ops/operator.h"
#include "core/ops/rearranging.h"
#include "core/ops/softmax_attention.h"

namespace tilescope::ops {
namespace {

enum AttentionInput : uint8_t { kQuery, kKey, kValue, kPse, kMask, kPrefix, kQueryLengths, kKeyLengths, kBlockTable };

/// The side of the triangle that stands in for the mask in the sparse modes.
constexpr int64_t kTriangle = 2048;

/// With the axes batch, head, token and channel. `size` is that of a head, for the layouts that join them.
Tensor byHeads(const Tensor& tensor, std::string_view role, std::string_view layout, int64_t size) {
    checkReal(tensor.dtype);
    const Shape& shape = tensor.shape();
    if (shape.rank() != layout.size() || shape.count() == 0)
        throw Error("expected {} to be {}, found {}", role, layout, shape.text());
    if (layout == "BNSD") return tensor;
    if (layout == "BSND") return permuted(tensor, std::array<size_t, 4>{0, 2, 1, 3});
    if (layout == "TND") return byHeads(reshaped(tensor, {1, shape[0], shape[1], shape[2]}), role, "BSND", size);
    if (size == 0 || shape[2] % size != 0)
        throw Error("expected {} to have heads of size {}, found {}", role, size, shape.text());
    const Tensor split = reshaped(tensor, {shape[0], shape[1], shape[2] / size, size});
    return permuted(split, layout == "BSH" ? std::array<size_t, 4>{0, 2, 1, 3} : std::array<size_t, 4>{1, 2, 0, 3});
}

Reference inLayout(const Reference& output, std::string_view layout) {
    if (layout == "BNSD") return output;
    const Reference byTokens =
        permuted(output, layout == "SBH" ? std::vector<size_t>{2, 0, 1, 3} : std::vector<size_t>{0, 2, 1, 3});
    if (layout == "TND") return withoutAxis(byTokens, 0);
    return layout == "BSND" ? byTokens : merged(byTokens, 2);
}

void takeOperands(const Call& call, std::string_view layout, Attention& attention) {
    const Shape& query = call.inputs[kQuery].shape();
    if (isInteger(call.inputs[kKey].dtype) || isInteger(call.outputs[0].dtype))
        throw Error("there is no reference for quantised attention");
    const bool joinsHeads = layout.ends_with('H') && query.rank() == 3;
    const int64_t heads = joinsHeads ? call.attributes.integer("num_heads", 1) : 1;
    attention.q = byHeads(call.inputs[kQuery], "query", layout, joinsHeads ? query[2] / heads : 0);
    const std::string_view cache =
        !call.has(kBlockTable) ? layout : (call.inputs[kKey].shape().rank() == 3 ? "BSH" : "BNSD");
    attention.k = byHeads(call.inputs[kKey], "key", cache, attention.q.shape()[3]);
    const Shape& k = attention.k.shape();
    const Shape& value = call.inputs[kValue].shape();
    attention.v = byHeads(call.inputs[kValue], "value", cache, value.rank() == 3 ? value[2] / k[1] : 0);
    const Shape& q = attention.q.shape();
    expectShape(attention.v, translated("value by heads"), {k[0], k[1], k[2], attention.v.shape()[3]});
    if (q[3] != k[3] || q[1] % k[1] != 0 || (q[0] != k[0] && !call.has(kBlockTable)))
        throw Error("expected query and key to share a batch, a head size and heads, found {} and {} as {}",
                    query.text(), call.inputs[kKey].shape().text(), layout);
    for (const auto& [name, count] : {std::pair("num_heads", q[1]), {"num_key_value_heads", k[1]}}) {
        if (call.attributes.isGiven(name) && call.attributes.integer(name, 0) > 1 &&
            call.attributes.integer(name, 0) != count)
            throw call.attributes.senseless(name, phrase("as {} there are {}", layout, count));
    }
}

/// The tokens of each of `count` sequences. The list has lengths, or running totals for sequences that lie end to end.
std::vector<Range> tokensOf(const Tensor& list, std::string_view role, int64_t count, int64_t room, bool areTotals) {
    if (!list.bytes) return std::vector(count, Range{0, room});
    std::vector<int64_t> numbers = indicesOf(list, role, {0, room + 1});
    if (numbers.size() == 1) numbers.resize(count, int64_t{numbers[0]});
    if (std::ssize(numbers) < count || (areTotals && !std::ranges::is_sorted(numbers)))
        throw Error("expected {} to have the tokens of {} sequences, found {}", role, count,
                    excerpt(joined(numbers, ",")));
    std::vector<Range> ranges;
    for (int64_t i = 0; i < count; ++i) ranges.push_back({areTotals && i > 0 ? numbers[i - 1] : 0, numbers[i]});
    return ranges;
}

void takeSequences(const Call& call, bool areEndToEnd, Attention& attention) {
    const Shape& q = attention.q.shape();
    const Shape& k = attention.k.shape();
    const bool isPaged = call.has(kBlockTable);
    if ((areEndToEnd && !call.has(kQueryLengths)) || ((isPaged || areEndToEnd) && !call.has(kKeyLengths)))
        throw Error("expected the lengths of the sequences among the inputs");
    const int64_t count = areEndToEnd ? call.inputs[kQueryLengths].shape().count() : q[0];
    const std::vector<int64_t> table =
        isPaged ? integersOf(call.inputs[kBlockTable], "block_table") : std::vector<int64_t>();
    const int64_t pages =
        isPaged && call.inputs[kBlockTable].shape().rank() == 2 ? call.inputs[kBlockTable].shape()[1] : 0;
    if (isPaged) expectShape(call.inputs[kBlockTable], "block_table", {count, pages});
    const std::vector<Range> queries =
        tokensOf(call.optional(kQueryLengths), "actual_seq_lengths", count, q[2], areEndToEnd);
    const std::vector<Range> keys = tokensOf(call.optional(kKeyLengths), "actual_seq_lengths_kv", count,
                                             isPaged ? pages * k[2] : k[2], areEndToEnd && !isPaged);
    const std::vector<Range> prefixes =
        tokensOf(call.optional(kPrefix), "prefix", count, call.has(kPrefix) ? k[2] : 0, false);
    for (int64_t i = 0; i < count; ++i) {
        attention.sequences.push_back({areEndToEnd ? 0 : i, queries[i], keys[i], prefixes[i].end});
        for (int64_t page = 0; isPaged && page * k[2] < keys[i].size(); ++page) {
            const int64_t block = table[i * pages + page];
            if (block < 0 || block >= k[0])
                throw Error("expected {} from {} to {}, found {}", "block_table", 0, k[0] - 1, block);
            attention.sequences.back().blocks.push_back(block);
        }
    }
}

/// A mask or a bias with four axes. One of three lacks the heads; one of two lacks the batch too, unless there is one
/// query.
Tensor overScores(const Tensor& tensor, std::string_view role, const Attention& attention, bool lacksHeads = true) {
    checkReal(tensor.dtype);
    const Shape& q = attention.q.shape();
    std::vector<int64_t> extents = tensor.shape().extents();
    if (lacksHeads && extents.size() == 2 && q[2] == 1 && extents[0] == q[0]) extents.insert(extents.begin() + 1, 1);
    if (lacksHeads && extents.size() == 3) extents.insert(extents.begin() + 1, 1);
    while (extents.size() >= 2 && extents.size() < 4) extents.insert(extents.begin(), 1);
    const auto covers = [&](const Attention::Sequence& sequence) {
        return (extents[2] == 1 || extents[2] >= sequence.queries.size()) && extents[3] >= sequence.keys.size();
    };
    if (extents.size() != 4 || (extents[0] != 1 && extents[0] != q[0]) || (extents[1] != 1 && extents[1] != q[1]) ||
        !std::ranges::all_of(attention.sequences, covers))
        throw Error("expected {} to have a value for each query and key, found {}", role, tensor.shape().text());
    return reshaped(tensor, Shape(extents));
}

void takeMask(const Call& call, Attention& attention) {
    const int64_t mode = call.attributes.integer("sparse_mode", 0);
    if (mode > 6)
        throw call.attributes.senseless("sparse_mode",
                                        translated("there is no reference for a sequence that was split outside"));
    if (call.has(kPrefix) != (mode >= 5))
        throw call.attributes.senseless("sparse_mode", translated("a prefix goes with the modes 5 and 6"));
    if (mode >= 2) attention.band = {.endsAtCorner = mode > 2, .after = 0};
    if (mode == 4)
        attention.band = {true, call.attributes.integer("pre_tokens", INT64_MIN),
                          call.attributes.integer("next_tokens", INT64_MIN)};
    if (mode < 2 && call.has(kMask)) attention.mask = overScores(call.inputs[kMask], "atten_mask", attention);
    if (mode >= 2 && call.has(kMask) && call.inputs[kMask].shape().rank() < 2) throw Error("it drops values at random");
}

/// The amount of a slip of the mask's anchor.
constexpr int64_t anchorOf(bool endsAtCorner, int64_t shift) {
    return (endsAtCorner ? 3 : 0) + shift + 1;
}

Reference attended(const Call& call, Attention attention) {
    attention.rounding = call.rounding();
    attention.tilesHeads = call.makes(Mistake::HeadMapping);
    if (call.makes(Mistake::MaskMissing) || call.makes(Mistake::MaskAnchor)) attention.mask = {};
    if (call.makes(Mistake::MaskMissing)) attention.band = {};
    if (call.makes(Mistake::MaskAnchor))
        attention.band = {call.slip.amount >= 3, attention.band.before, call.slip.amount % 3 - 1};
    return attention.output();
}

template <size_t Output>
References defineAttention(const Call& call) {
    const Attributes& attributes = call.attributes;
    if (attributes.has("keep_prob") && attributes.real("keep_prob") != 1) throw Error("it drops values at random");
    const std::string layout = attributes.word("input_layout");
    Attention attention{.scale = attributes.real("scale_value")};
    takeOperands(call, std::string_view(layout).substr(0, 4), attention);
    takeSequences(call, layout == "TND", attention);
    takeMask(call, attention);
    if (call.has(kPse)) {
        const int64_t type = attributes.has("pse_type") ? attributes.integer("pse_type", 0) : 0;
        if (type > 1)
            throw attributes.senseless("pse_type",
                                       translated("there is no reference for a bias that the kernel makes itself"));
        attention.bias = overScores(call.inputs[kPse], "pse", attention);
        attention.biasFactor = type == 1 ? attention.scale : 1;
    }
    return {inLayout(attended(call, std::move(attention)), layout == "BNSD_BSND" ? "BSND" : layout).asOutput(Output)};
}

/// PyTorch's own, whose fourth input is a mask that keeps, or a bias.
References defineTorchAttention(const Call& call) {
    if (call.attributes.real("dropout_p") != 0) throw Error("it drops values at random");
    Attention attention;
    takeOperands(call, "BNSD", attention);
    takeSequences(call, false, attention);
    attention.scale = call.attributes.has("scale") ? call.attributes.real("scale")
                                                   : 1 / std::sqrt(static_cast<double>(attention.q.shape()[3]));
    attention.maskKeeps = true;
    if (call.has(3))
        (call.inputs[3].dtype == DType::Bool ? attention.mask : attention.bias) =
            overScores(call.inputs[3], "attn_mask", attention, false);
    if (call.attributes.flag("is_causal")) attention.band.after = 0;
    return {attended(call, std::move(attention))};
}

Choices layoutsFor(const Call& call) {
    if (call.inputs[kQuery].shape().rank() == 4) return {"BNSD", "BSND", "BNSD_BSND"};
    return {"BSH", "TND", "SBH"};
}

Choices headCountsFor(const Call& call) {
    const Shape& query = call.inputs[kQuery].shape();
    Choices counts;
    if (!call.attributes.word("input_layout").ends_with('H') || query.rank() != 3) return counts;
    std::vector<int64_t> sizes{128, 64, 256};
    for (int64_t size = 8; size <= 576; size += 8) {
        if (std::ranges::count(sizes, size) == 0) sizes.push_back(size);
    }
    for (const int64_t size : sizes) {
        if (query[2] % size == 0) counts.push_back(std::to_string(query[2] / size));
    }
    return counts;
}

/// A mask of the size of the scores says all. The fixed triangle says only that there is a mode.
Choices modesFor(const Call& call) {
    if (call.has(kPrefix)) return {"5"};
    if (!call.has(kMask)) return {"0", "3", "2"};
    return call.inputs[kMask].shape().squeezed() == Shape{kTriangle, kTriangle} ? Choices{"3", "2", "0", "4"}
                                                                                : Choices{"0"};
}

Choices windowsFor(const Call& call) {
    Choices windows;
    if (call.attributes.integer("sparse_mode", 0) != 4) return windows;
    for (int64_t size = 16; size < call.inputs[kKey].shape().count() && size <= 32'768; size *= 2)
        windows.insert(windows.end(), {std::to_string(size), std::to_string(size - 1)});
    return windows;
}

Choices scalesFor(const Call& call) {
    const Shape& query = call.inputs[kQuery].shape();
    if (query.rank() == 0) return {};
    const bool joinsHeads = call.attributes.word("input_layout").ends_with('H');
    const int64_t size = query.extents().back() / (joinsHeads ? call.attributes.integer("num_heads", 1) : 1);
    return {fmt::format("{:.7g}", 1 / std::sqrt(static_cast<double>(std::max<int64_t>(size, 1)))), "1"};
}

Slips attentionSlips(const Call& call) {
    Slips slips{{Mistake::HeadMapping,
                 translated("if the shared heads are tiled (0, 1, 0, 1), and not repeated (0, 0, 1, 1)")}};
    const bool isSparse = call.attributes.has("sparse_mode") ? call.attributes.integer("sparse_mode", 0) >= 2
                                                             : call.attributes.flag("is_causal");
    if (!isSparse && !call.has(call.attributes.has("sparse_mode") ? kMask : kPse)) return slips;
    slips.push_back({Mistake::MaskMissing, translated("without its mask")});
    for (const int64_t shift : {0, 1, -1}) {
        for (const bool endsAtCorner : {false, true}) {
            std::string how = endsAtCorner ? translated("with the causal mask anchored at the bottom right")
                                           : translated("with the causal mask anchored at the top left");
            if (shift != 0)
                how = shift > 0 ? phrase("{}, where each query sees one key too many", how)
                                : phrase("{}, where each query sees one key too few", how);
            slips.push_back({Mistake::MaskAnchor, how, anchorOf(endsAtCorner, shift)});
        }
    }
    return slips;
}

/// With what all of Ascend's attention operators share.
Operator flashOperator(Operator entry, std::string_view nextTokens = "2147483647") {
    using enum Attribute::Kind;
    entry.leastInputs = 3;
    entry.mostInputs = 3 + entry.optionalInputs.size();
    entry.attributes.insert(entry.attributes.end(),
                            {{"input_layout", Word, "BSH|SBH|BSND|BNSD|TND|BNSD_BSND", "BSH"},
                             {"num_heads", Integers, "N", std::nullopt, "head_num"},
                             {"num_key_value_heads", Integers, "N"},
                             {"scale_value", Real, "X", "1", "scale", Mistake::AttentionScale, {{1e-3, 16}}},
                             {"sparse_mode", Integers, "N", "0"},
                             {"pre_tokens", Integers, "N", "2147483647", "pre_tockens"},
                             {"next_tokens", Integers, "N", nextTokens, "next_tockens"},
                             takenFromTensors("block_size"),
                             takenFromTensors("inner_precise")});
    entry.searches = {among("input_layout", layoutsFor),
                      among("num_heads", headCountsFor),
                      among("sparse_mode", modesFor),
                      among("pre_tokens", windowsFor),
                      among("next_tokens",
                            [](const Call& call) {
                                return call.attributes.integer("sparse_mode", 0) == 4 ? Choices{"0"} : Choices();
                            }),
                      among("scale_value", scalesFor),
                      among("pse_type", [](const Call& call) {
                          return call.has(kPse) && call.attributes.has("pse_type") ? Choices{"1", "0"} : Choices();
                      })};
    entry.slips = attentionSlips;
    return entry;
}

}  // namespace

std::vector<Operator> attentionOperators() {
    using enum Attribute::Kind;
    using enum Takes;
    return {
        flashOperator(
            {.types = {"FlashAttentionScore"},
             .inputNames = "query, key, value, real_shift?, atten_mask?, prefix?, actual_seq_qlen?, actual_seq_kvlen?",
             .optionalInputs = {Reals, Bytes, Indices, Indices, Indices},
             .attributes = {{"keep_prob", Real, "X", "1"}, {"pse_type", Integers, "N", "1"}},
             .define = defineAttention<3>,
             .leastOutputs = 4,
             .spellings = {{"npu_fusion_attention",
                            "query key value head_num:num_heads input_layout:input_layout pse padding_mask= atten_mask "
                            "scale:scale_value keep_prob:keep_prob pre_tockens:pre_tokens next_tockens:next_tokens "
                            "inner_precise: prefix actual_seq_qlen actual_seq_kvlen sparse_mode:sparse_mode "
                            "gen_mask_parallel: sync: softmax_layout:",
                            "",
                            {1, 2, 3, 0}}}}),
        flashOperator(
            {.types = {"PromptFlashAttention"},
             .inputNames = "query, key, value, pse_shift?, atten_mask?, actual_seq_lengths?, actual_seq_lengths_kv?",
             .optionalInputs = {Reals, Bytes, Nothing, Indices, Indices},
             .define = defineAttention<0>,
             .spellings = {{"npu_prompt_flash_attention",
                            "query key value pse_shift atten_mask actual_seq_lengths@6 actual_seq_lengths_kv@7 "
                            "num_heads:num_heads scale_value:scale_value pre_tokens:pre_tokens next_tokens:next_tokens "
                            "input_layout:input_layout num_key_value_heads: sparse_mode:sparse_mode",
                            "num_heads=1"}}},
            "0"),
        flashOperator(
            {.types = {"IncreFlashAttention"},
             .inputNames = "query, key, value, pse_shift?, atten_mask?, actual_seq_lengths?, block_table?",
             .optionalInputs = {Reals, Bytes, Nothing, Nothing, Indices, Indices},
             .define = defineAttention<0>,
             .spellings =
                 {{"npu_incre_flash_attention",
                   "query key value pse_shift atten_mask actual_seq_lengths@7 block_table@8 num_heads:num_heads "
                   "scale_value:scale_value input_layout:input_layout num_key_value_heads: block_size: inner_precise:",
                   "num_heads=1"}}}),
        flashOperator(
            {.types = {"FusedInferAttentionScore"},
             .inputNames = "query, key, value, pse_shift?, atten_mask?, actual_seq_lengths?, actual_seq_lengths_kv?, "
                           "block_table?",
             .optionalInputs = {Reals, Bytes, Nothing, Indices, Indices, Indices},
             .define = defineAttention<0>,
             .spellings = {{"npu_fused_infer_attention_score",
                            "query key value pse_shift atten_mask actual_seq_lengths@6 actual_seq_lengths_kv@7 "
                            "block_table@8 num_heads:num_heads scale:scale_value pre_tokens:pre_tokens "
                            "next_tokens:next_tokens input_layout:input_layout num_key_value_heads: "
                            "sparse_mode:sparse_mode inner_precise: block_size: antiquant_mode: softmax_lse_flag:",
                            "num_heads=1"}}}),
        {.inputNames = "query, key, value, attn_mask?",
         .leastInputs = 3,
         .mostInputs = 4,
         .attributes = {{"dropout_p", Real, "X", "0"},
                        {"is_causal", Flag, "true|false", "false"},
                        {"scale", Real, "X", std::nullopt, {}, Mistake::AttentionScale, {{1e-3, 16}}}},
         .define = defineTorchAttention,
         .slips = attentionSlips,
         .spellings = {{"scaled_dot_product_attention",
                        "query key value attn_mask dropout_p:dropout_p is_causal:is_causal scale:scale enable_gqa:"}}},
    };
}

}  // namespace tilescope::ops

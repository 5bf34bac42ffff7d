// The operators that send tokens to experts, and bring them back.

#include <numeric>

#include "core/ops/activations.h"
#include "core/ops/operator.h"
#include "core/ops/rearranging.h"
#include "core/ops/rows.h"

namespace tilescope::ops {
namespace {

/// Scores this close may come out in either order in float32.
bool areTied(double one, double other) {
    return std::abs(one - other) <= 0x1p-20 * std::abs(one);
}

std::vector<int64_t> bestFirst(std::span<const double> scores) {
    std::vector<int64_t> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](int64_t one, int64_t other) { return outweighs(scores[one], scores[other]); });
    return order;
}

/// How a router chooses its experts.
struct Gate {
    int64_t count = 1;
    bool isSigmoid = false;
    std::vector<double> bias;
    int64_t groups = 1;
    int64_t keptGroups = 1;
    bool sumsTwoBest = false;
    double factor = 1;
    double epsilon = 0;

    void score(std::span<double> row) const {
        const double largest = std::ranges::max(row);
        for (double& value : row) value = isSigmoid ? activated(Activation::Sigmoid, value) : std::exp(value - largest);
        const double total = isSigmoid ? 1 : std::accumulate(row.begin(), row.end(), 0.0);
        for (double& value : row) value /= total;
    }

    /// Rules out the experts of all but the best groups. False if a tie decides which those are.
    bool keepBestGroups(std::span<double> merits) const {
        const size_t size = merits.size() / groups;
        std::vector<double> ofGroups;
        for (int64_t group = 0; group < groups; ++group) {
            const std::span own = merits.subspan(group * size, size);
            const std::vector<int64_t> order = bestFirst(own);
            ofGroups.push_back(own[order[0]] + (sumsTwoBest && size > 1 ? own[order[1]] : 0));
        }
        const std::vector<int64_t> order = bestFirst(ofGroups);
        for (const int64_t group : std::span(order).subspan(keptGroups))
            std::ranges::fill(merits.subspan(group * size, size), -HUGE_VAL);
        return keptGroups == groups || !areTied(ofGroups[order[keptGroups - 1]], ofGroups[order[keptGroups]]);
    }

    /// Leaves the weights of the chosen experts in a row, or their numbers.
    void choose(const Row& row, bool givesNumbers) const {
        score(row.values);
        const std::vector<double> scores(row.values.begin(), row.values.end());
        std::vector<double> merits = scores;
        for (size_t i = 0; i < bias.size(); ++i) merits[i] += bias[i];
        const bool isSettled = keepBestGroups(merits);
        const std::vector<int64_t> order = bestFirst(merits);
        const auto tiesWithNext = [&](int64_t place) {
            return place >= 0 && place + 1 < std::ssize(order) &&
                   areTied(merits[order[place]], merits[order[place + 1]]);
        };
        double total = epsilon;
        for (int64_t place = 0; place < count; ++place) total += scores[order[place]];
        for (int64_t place = 0; place < count; ++place) {
            const bool isTied = tiesWithNext(place - 1) || tiesWithNext(place) ||
                                (isSigmoid && !bias.empty() && tiesWithNext(count - 1));
            row.values[place] = givesNumbers ? static_cast<double>(order[place])
                                             : scores[order[place]] * factor / (isSigmoid ? total : 1);
            row.leeway[place] = !isSettled || (isTied && (givesNumbers || !bias.empty())) ? kAnyValue : 0;
        }
    }

    References outputs(const Call& call) const {
        const int64_t experts = widthOf(call.inputs[0].shape());
        if (experts % groups != 0 || keptGroups > groups || count > experts / groups * keptGroups)
            throw Error("expected {} experts to give {} from {} of {} equal groups", experts, count, keptGroups,
                        groups);
        References both;
        for (const size_t output : {0, 1})
            both.push_back(byRows(Reference::of(call.inputs[0]), count, [self = *this, output](const Row& row) {
                               self.choose(row, output == 1);
                           }).asOutput(output));
        return both;
    }
};

Reference wholeNumbers(const Shape& shape, const std::vector<double>& values, size_t output) {
    return Reference::of(tensorOf(shape, values)).asOutput(output);
}

References defineTopKSoftmax(const Call& call) {
    const int64_t count = call.attributes.integer("k", 1);
    References outputs = Gate{count}.outputs(call);
    const Shape shape = outputs[0].shape;
    if (call.has(1)) {
        std::vector<int64_t> extents = shape.extents();
        extents.back() = 1;
        const auto experts = static_cast<double>(widthOf(call.inputs[0].shape()));
        outputs[1] = mapped(
            outputs[1],
            [experts](Estimate expert, double isFinished) { return isFinished != 0 ? Estimate{experts} : expert; },
            reshaped(call.inputs[1], Shape(extents)));
    }
    const int64_t rows = shape.count() / count;
    std::vector<double> places(shape.count());
    for (int64_t cell = 0; cell < shape.count(); ++cell) {
        const int64_t place = cell % count * rows + cell / count;
        places[cell] = static_cast<double>(place);
    }
    outputs.push_back(wholeNumbers(shape, places, 2));
    return outputs;
}

References defineGatingTopK(const Call& call) {
    const Attributes& attributes = call.attributes;
    if (attributes.integer("renorm", 0) != 0) throw attributes.senseless("renorm", translated("expected 0"));
    const Gate gate{
        attributes.integer("k", 1),
        attributes.integer("norm_type", 0) == 1,
        call.has(1) ? perChannel(call.inputs[1], "bias", widthOf(call.inputs[0].shape())) : std::vector<double>(),
        attributes.integer("group_count", 1),
        attributes.integer("k_group", 1),
        attributes.integer("group_select_mode", 0) == 1,
        attributes.real("routed_scaling_factor"),
        attributes.real("eps")};
    References outputs = gate.outputs(call);
    if (attributes.flag("out_flag"))
        outputs.push_back(byRows(Reference::of(call.inputs[0]), std::nullopt, [gate](const Row& row) {
                              gate.score(row.values);
                          }).asOutput(2));
    return outputs;
}

References defineInitRouting(const Call& call) {
    const Tensor& x = call.inputs[0];
    const int64_t count = widthOf(call.inputs[2].shape());
    const int64_t rows = call.inputs[2].shape().count() / count;
    expectShape(x, "x", {rows, widthOf(x.shape())});
    expectShape(call.inputs[1], "row_idx", call.inputs[2].shape());
    const std::vector<int64_t> places = indicesOf(call.inputs[1], "row_idx", {0, rows * count});
    const std::vector<int64_t> experts = integersOf(call.inputs[2], "expert_idx");
    std::vector<int64_t> order(experts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int64_t cell) { return experts[cell]; });
    std::vector<int64_t> tokens;
    std::vector<double> targets(order.size());
    std::vector<double> sorted;
    for (const int64_t cell : order) {
        targets[places[cell]] = static_cast<double>(tokens.size());
        tokens.push_back(places[cell] % rows);
        sorted.push_back(static_cast<double>(experts[cell]));
    }
    const int64_t active = std::min(call.attributes.integer("active_num", 0), rows) * count;
    return {picked(Reference::of(x), 0, Picks::listed({active}, tokens)), wholeNumbers({rows * count}, targets, 1),
            wholeNumbers({rows * count}, sorted, 2)};
}

/// Where an operator has its inputs.
struct FinalizingInputs {
    size_t places, x1, x2, bias, scales, experts;
};

References finalized(const Call& call, FinalizingInputs at) {
    const int64_t width = widthOf(call.inputs[0].shape());
    const Reference expanded = asReference(reshaped(call.inputs[0], {call.inputs[0].shape().count() / width, width}));
    const int64_t mode = call.attributes.integer("drop_pad_mode", 0);
    const std::vector<int64_t> places =
        indicesOf(call.inputs[at.places], "expanded_row_idx", {-(mode % 2), expanded.shape[0]});
    const int64_t count = call.has(at.scales) ? widthOf(call.inputs[at.scales].shape()) : 1;
    const int64_t rows = std::ssize(places) / count;
    if (call.has(at.scales)) expectShape(call.inputs[at.scales], "scales", {rows, count});
    if (call.has(at.bias) && !call.has(at.experts)) throw Error("expected expert_idx beside a bias");
    const Reference biases =
        call.has(at.bias) ? asReference(call.inputs[at.bias]) : Reference::of(orScalar({}, 0), {1, width});
    std::vector<int64_t> experts(places.size());
    if (call.has(at.bias)) {
        expectShape(call.inputs[at.bias], "bias", {biases.shape.count() / width, width});
        expectShape(call.inputs[at.experts], "expert_idx", {rows, count});
        experts = indicesOf(call.inputs[at.experts], "expert_idx", {0, biases.shape[0]});
    }
    for (const size_t skip : {at.x1, at.x2})
        expectBroadcast(orScalar(call.optional(skip), 0).shape(), "x1", {rows, width});
    const double rounding = call.rounding();
    Reference y = mapped(
        Reference::of(orScalar(call.optional(at.x1), 0), {rows, width}), [](Estimate x1, double x2) { return x1 + x2; },
        orScalar(call.optional(at.x2), 0));
    for (int64_t choice = 0; choice < count; ++choice) {
        std::vector<int64_t> sources;
        std::vector<int64_t> chosen;
        std::vector<double> kept;
        for (int64_t row = 0; row < rows; ++row) {
            const int64_t place = places[mode < 2 ? choice * rows + row : row * count + choice];
            sources.push_back(std::max<int64_t>(place, 0));
            chosen.push_back(experts[row * count + choice]);
            kept.push_back(place >= 0 ? 1 : 0);
        }
        const auto add = [rounding](Estimate sum, double value, double bias, double scale, double isKept) {
            // Whether a dropped token still gets its bias is not documented.
            if (isKept == 0) return Estimate{sum.value, sum.leeway + 2 * std::abs(scale * bias)};
            const double term = scale * (value + bias);
            return Estimate{sum.value + term, sum.rounded(rounding).leeway + 2 * rounding * std::abs(term)};
        };
        y = mapped(y, add, picked(expanded, 0, Picks::listed({rows}, sources)),
                   picked(biases, 0, Picks::listed({rows}, chosen)),
                   sliced(Reference::of(orScalar(call.optional(at.scales), 1), {rows, count}), 1, {choice, choice + 1}),
                   tensorOf({rows, 1}, kept));
    }
    return {y};
}

References defineFinalizeRouting(const Call& call) {
    if (!call.has(5)) throw Error("expected expanded_row_idx among the inputs");
    return finalized(call, {.places = 5, .x1 = 1, .x2 = 2, .bias = 3, .scales = 4, .experts = 6});
}

References defineFinalizeRoutingV2(const Call& call) {
    return finalized(call, {.places = 1, .x1 = 2, .x2 = 3, .bias = 4, .scales = 5, .experts = 6});
}

Choices widthOfOutput(const Call& call) {
    return {std::to_string(widthOf(call.outputs[0].shape()))};
}

Choices activeRows(const Call& call) {
    return {std::to_string(call.outputs[0].shape().count() / widthOf(call.inputs[0].shape()) /
                           widthOf(call.inputs[2].shape()))};
}

Choices keptGroupsFor(const Call& call) {
    Choices counts{"1"};
    for (int64_t count = 2; count < call.attributes.integer("group_count", 1) && count <= 16; ++count)
        counts.push_back(std::to_string(count));
    return counts;
}

}  // namespace

std::vector<Operator> routingOperators() {
    using enum Attribute::Kind;
    using enum Takes;
    const Attribute count{"k", Integers, "N"};
    const Attribute drops{"drop_pad_mode", Integers, "N", "0"};
    return {
        {.types = {"MoeGatingTopKSoftmax"},
         .inputNames = "x, finished?",
         .optionalInputs = {Bytes},
         .attributes = {count},
         .searches = {among("k", widthOfOutput)},
         .define = defineTopKSoftmax,
         .spellings = {{"npu_moe_gating_top_k_softmax", "x finished k:k", "k=1"}}},
        {.types = {"MoeGatingTopK"},
         .inputNames = "x, bias?",
         .optionalInputs = {Reals},
         .attributes = {count,
                        {"k_group", Integers, "N", "1"},
                        {"group_count", Integers, "N", "1"},
                        {"group_select_mode", Integers, "N", "0"},
                        {"renorm", Integers, "N", "0"},
                        {"norm_type", Integers, "N", "0"},
                        {"out_flag", Flag, "true|false", "false"},
                        {"routed_scaling_factor", Real, "X", "1", {}, Mistake::None, {{0.1, 32}}},
                        {"eps", Real, "X", "1e-20"}},
         .searches = {among("k", widthOfOutput), among("norm_type", {"0", "1"}),
                      among("group_count", {"1", "8", "4", "2", "16"}), among("k_group", keptGroupsFor),
                      among("group_select_mode", {"0", "1"}), among("routed_scaling_factor", {"1", "2.5", "16"})},
         .define = defineGatingTopK,
         .spellings =
             {{"npu_moe_gating_top_k",
               "x k:k bias k_group:k_group group_count:group_count group_select_mode:group_select_mode renorm:renorm "
               "norm_type:norm_type out_flag:out_flag routed_scaling_factor:routed_scaling_factor eps:eps"}}},
        {.types = {"MoeInitRouting"},
         .inputNames = "x, row_idx, expert_idx",
         .leastInputs = 3,
         .attributes = {{"active_num", Integers, "N"}},
         .searches = {among("active_num", activeRows)},
         .define = defineInitRouting,
         .spellings = {{"npu_moe_init_routing", "x row_idx expert_idx active_num:active_num"}}},
        {.types = {"MoeFinalizeRouting"},
         .inputNames = "expanded_x, x1, x2?, bias, scales, expanded_row_idx, expanded_expert_idx",
         .optionalInputs = {Reals, Reals, Reals, Reals, Indices, Indices},
         .attributes = {drops},
         .define = defineFinalizeRouting,
         .spellings = {{"npu_moe_finalize_routing",
                        "expanded_permuted_rows skip1 skip2 bias scales expanded_src_to_dst_row export_for_source_row "
                        "drop_pad_mode:drop_pad_mode"}}},
        {.types = {"MoeFinalizeRoutingV2"},
         .inputNames = "expanded_x, expanded_row_idx, x1?, x2?, bias?, scales?, expert_idx?",
         .leastInputs = 2,
         .optionalInputs = {Reals, Reals, Reals, Reals, Indices},
         .attributes = {drops},
         .searches = {among("drop_pad_mode", {"0", "2", "1", "3"})},
         .define = defineFinalizeRoutingV2},
    };
}

}  // namespace tilescope::ops

#include "core/base/text.h"
#include "core/ops/operator.h"
#include "core/ops/pointwise.h"
#include "core/ops/rearranging.h"
#include "core/ops/rows.h"

namespace tilescope::ops {
namespace {

/// Which channels turn together. The numbers are those of the attribute `mode`.
enum class Pairing : uint8_t { Halves, Neighbours, Quarters, NeighboursToHalves };

constexpr std::string_view kPairings = "0|1|2|3|half|interleave|quarter|interleave-half";

Pairing pairingOf(const Call& call) {
    if (call.makes(Mistake::RotaryPairing)) return static_cast<Pairing>(call.slip.amount);
    if (!call.attributes.has("mode")) return Pairing::Halves;
    const std::vector<std::string_view> words = split(kPairings, '|');
    return static_cast<Pairing>((std::ranges::find(words, lowerCase(call.attributes.word("mode"))) - words.begin()) %
                                4);
}

/// The longest axis of a table but the last, if it has several positions.
std::optional<size_t> positionAxisOf(const Shape& table) {
    if (table.rank() < 2) return std::nullopt;
    const auto longest = std::max_element(table.extents().begin(), table.extents().end() - 1);
    return *longest > 2 ? std::optional<size_t>(longest - table.extents().begin()) : std::nullopt;
}

/// Positions that the table does not hold are NaN.
Reference shifted(const Tensor& table, int64_t shift) {
    const std::optional<size_t> axis = positionAxisOf(table.shape());
    if (shift == 0 || !axis) return asReference(table);
    Index corner(table.shape().rank());
    corner[*axis] = -shift;
    return assembled(Reference::of(orScalar({}, NAN), table.shape()), {{corner, asReference(table)}});
}

Reference rotated(const Call& call, const Tensor& x, const Tensor& cos, const Tensor& sin) {
    const Pairing pairing = pairingOf(call);
    const int64_t width = widthOf(x.shape());
    const int64_t parts = pairing == Pairing::Quarters ? 4 : 2;
    if (width % parts != 0) throw Error("expected the last axis of x to be a multiple of {}, found {}", parts, width);
    expectBroadcast(cos.shape(), "cos", x.shape());
    expectBroadcast(sin.shape(), "sin", x.shape());
    const int64_t apart = pairing == Pairing::Neighbours ? 1 : width / parts;
    const auto isFirst = [apart](int64_t channel) { return channel / apart % 2 == 0; };
    const auto sourceOf = [=](int64_t channel) {
        return pairing == Pairing::NeighboursToHalves ? channel % apart * 2 + channel / apart : channel;
    };
    const auto channels = [&](const std::function<int64_t(int64_t)>& index) {
        return picked(asReference(x), x.shape().rank() - 1, {{width}, index});
    };
    std::vector<double> signs(width);
    for (int64_t channel = 0; channel < width; ++channel) signs[channel] = isFirst(channel) ? -1 : 1;
    const int64_t shift = call.amountOf(Mistake::PositionShift);
    const auto turn = [shift, rounding = call.rounding()](Estimate own, double partner, double sign, double c,
                                                          double s) {
        if (shift != 0 && std::isnan(c)) return Estimate{0, kAnyValue};
        return Estimate{own.value * c + sign * partner * s,
                        rounding * (std::abs(own.value * c) + std::abs(partner * s))};
    };
    return mapped(channels(sourceOf), turn, channels([=](int64_t channel) {
                      return sourceOf(isFirst(channel) ? channel + apart : channel - apart);
                  }),
                  tensorOf({width}, signs), shifted(cos, shift), shifted(sin, shift));
}

References defineRotary(const Call& call) {
    return {rotated(call, call.inputs[0], call.inputs[1], call.inputs[2])};
}

References defineRotaryOfBoth(const Call& call) {
    return {rotated(call, call.inputs[0], call.inputs[2], call.inputs[3]),
            rotated(call, call.inputs[1], call.inputs[2], call.inputs[3]).asOutput(1)};
}

Slips rotarySlips(const Call& call) {
    Slips slips{{Mistake::RotaryPairing, translated("if it pairs the two halves of a head"),
                 static_cast<int64_t>(Pairing::Halves)},
                {Mistake::RotaryPairing, translated("if it pairs neighbouring channels"),
                 static_cast<int64_t>(Pairing::Neighbours)}};
    if (!positionAxisOf(call.inputs.back().shape())) return slips;
    for (const int64_t shift : {1, -1, 2, -2})
        slips.push_back({Mistake::PositionShift, phrase("with every position shifted by {:+}", shift), shift});
    return slips;
}

}  // namespace

std::vector<Operator> rotaryOperators() {
    const Attribute mode{"mode", Attribute::Kind::Word, kPairings, "0", "rotary_mode"};
    const Search anyMode = among("mode", {"0", "1", "2", "3"});
    return {
        {.types = {"RotaryMul"},
         .inputNames = "x, cos, sin",
         .leastInputs = 3,
         .define = defineRotary,
         .slips = rotarySlips},
        {.types = {"RotaryPositionEmbedding"},
         .inputNames = "x, cos, sin",
         .leastInputs = 3,
         .attributes = {mode},
         .searches = {anyMode},
         .define = defineRotary,
         .slips = rotarySlips,
         .spellings = {{"npu_rotary_mul", "self r1 r2 rotary_mode:mode rotate="},
                       {"npu_interleave_rope", "x cos sin", "mode=3"}}},
        {.types = {"ApplyRotaryPosEmb"},
         .inputNames = "query, key, cos, sin",
         .leastInputs = 4,
         .attributes = {mode, takenFromTensors("layout")},
         .searches = {anyMode},
         .define = defineRotaryOfBoth,
         .slips = rotarySlips,
         .spellings = {{"npu_apply_rotary_pos_emb", "query key cos sin layout: rotary_mode:mode"}}},
    };
}

}  // namespace tilescope::ops

#include "core/ops/quantising.h"

#include <numeric>
#include "core/base/text.h"
#include "core/ops/rearranging.h"
#include "core/ops/rows.h"

namespace tilescope::ops {
namespace {

enum ScaleAxisSlip : uint8_t { kOtherAxis, kFirstOnly };

/// round(x · scale + offset), or with a division.
Reference quantised(const Call& call, const Tensor& scale, const Tensor& offset, bool divides) {
    const Reference x = asReference(call.inputs[0]);
    const auto listOf = [&](const Tensor& list, std::string_view role) {
        if (list.shape().count() == 1) return asReference(reshaped(list, {}));
        const bool isShaped = list.shape().rank() == x.shape.rank();
        const size_t axis = axisAmong(call.attributes.integer("axis", INT64_MIN), x.shape.rank(), "axis");
        Reference applied = asApplied(call, asReference(isShaped ? list : alongAxis(list, role, x.shape, axis)));
        expectBroadcast(applied.shape, role, x.shape);
        return applied;
    };
    const auto function = [quantiser = Quantiser(call), divides, isTwice = call.attributes.flag("sqrt_mode")](
                              Estimate value, double factor, double addend) {
        factor = quantiser.factor(divides ? 1 / factor : factor);
        const Estimate scaled = (value * (isTwice ? factor * factor : factor)).rounded(kScaleRounding);
        return quantiser.finished((scaled + quantiser.addend(addend)).rounded(kScaleRounding / 2));
    };
    return mapped(x, function, listOf(scale, "scale"), listOf(orScalar(offset, 0), "offset"));
}

References defineAscendQuant(const Call& call) {
    const auto number = [&](std::string_view name) {
        return orScalar({}, static_cast<double>(call.attributes.real(name)));
    };
    return {quantised(call, number("scale"), number("offset"), false)};
}

References defineAscendQuantV2(const Call& call) {
    return {quantised(call, call.inputs[1], call.optional(2), call.attributes.flag("div_mode"))};
}

/// The least and the largest value of the output's type.
std::pair<double, double> rangeOfOutput(const Call& call) {
    const DType dtype = call.outputs[0].dtype;
    if (dtype == DType::Int8 || dtype == DType::Int4) return {roundedTo(dtype, -HUGE_VAL), roundedTo(dtype, HUGE_VAL)};
    if (dtype == DType::Float8E4M3) return {-448, 448};
    if (dtype == DType::Float8E5M2) return {-57344, 57344};
    throw Error("expected y to be int8, int4 or float8, found {}", nameOf(dtype));
}

Reference smoothed(const Call& call) {
    Reference x = asReference(call.inputs[0]);
    const int64_t width = widthOf(x.shape);
    if (!call.has(1)) return x;
    Reference scales = asReference(call.inputs[1]);
    if (call.has(2)) {
        const std::vector<int64_t> ends = indicesOf(call.inputs[2], "group_index", {0, x.shape.count() / width + 1});
        expectShape(call.inputs[1], "smooth_scales", {std::ssize(ends), width});
        if (ends.empty() || !std::ranges::is_sorted(ends) || ends.back() != x.shape.count() / width)
            throw Error("expected {} to rise to {}", "group_index", x.shape.count() / width);
        const Shape rows(std::vector(x.shape.extents().begin(), x.shape.extents().end() - 1));
        scales = picked(scales, 0,
                        {rows, [ends](int64_t row) { return std::ranges::upper_bound(ends, row) - ends.begin(); }});
    }
    expectBroadcast(scales.shape, "smooth_scales", x.shape);
    return mapped(
        x, [rounding = call.rounding()](Estimate value, double scale) { return (value * scale).rounded(rounding); },
        scales);
}

template <bool HasOffset>
References defineDynamicQuant(const Call& call) {
    const Reference x = smoothed(call);
    const auto stepsOf = [range = rangeOfOutput(call)](std::span<const double> row) {
        const auto [least, most] = std::ranges::minmax(row);
        if (!HasOffset) return std::pair(std::max(-least, most) / range.second, 0.0);
        const double scale = (most - least) / (range.second - range.first);
        return std::pair(scale, range.second - most / scale);
    };
    const Reference y = byRows(x, std::nullopt, [=, quantiser = Quantiser(call)](const Row& row) {
        const auto [scale, offset] = stepsOf(row.values);
        for (size_t i = 0; i < row.values.size(); ++i) {
            // The scale has the rounding of the row's largest value.
            const Estimate scaled =
                (Estimate{row.values[i], 2 * row.leeway[i]} * quantiser.factor(1 / scale)).rounded(kScaleRounding);
            const Estimate value =
                scale > 0
                    ? quantiser.finished((scaled + quantiser.addend(offset)).rounded(HasOffset ? kScaleRounding : 0))
                    : Estimate{0, kAnyValue};
            row.values[i] = value.value;
            row.leeway[i] = value.leeway;
        }
    });
    References outputs{y};
    for (size_t output = 1; output <= (HasOffset ? 2 : 1); ++output) {
        const Reference figure = byRows(x, 1, [=](const Row& row) {
            const auto [scale, offset] = stepsOf(row.values);
            row.values[0] = output == 1 ? scale : (scale > 0 ? offset : 0);
            row.leeway[0] = scale > 0 ? 0 : kAnyValue;
        });
        outputs.push_back(withoutAxis(figure, x.shape.rank() - 1).asOutput(output));
    }
    return outputs;
}

}  // namespace

Tensor unpackable(const Tensor& scales) {
    if (!isWideInteger(scales.dtype)) return scales;
    const Buffer codes = gatherBox(scales, wholeBox(scales.shape()));
    const std::span all(codes.as<uint64_t>(), static_cast<size_t>(scales.shape().count()));
    for (uint64_t& code : all) code &= (uint64_t{1} << 47) - 1;
    return {DType::UInt64, Layout::plain(scales.shape()), std::make_shared<MemoryBytes>(std::as_bytes(all))};
}

Quantiser::Quantiser(const Call& call) : mistake_(call.slip.mistake), isWhole_(isInteger(call.outputs[0].dtype)) {
    if (call.makes(Mistake::RoundingMode)) {
        rounding_ = static_cast<Rounding>(call.slip.amount);
    } else if (call.attributes.has("round_mode")) {
        const std::vector<std::string_view> words = split("ROUND FLOOR CEIL TRUNC", ' ');
        rounding_ =
            static_cast<Rounding>((std::ranges::find(words, call.attributes.word("round_mode")) - words.begin()) % 4);
    }
}

double Quantiser::whole(double value) const {
    switch (rounding_) {
        case Rounding::Even: break;
        case Rounding::Floor: return std::floor(value);
        case Rounding::Ceil: return std::ceil(value);
        case Rounding::Trunc: return std::trunc(value);
    }
    return std::nearbyint(value);
}

Estimate Quantiser::finished(Estimate value) const {
    if (!isWhole_) return value;
    const double result = whole(value.value);
    return {result, std::max(whole(value.value + value.leeway) - result, result - whole(value.value - value.leeway))};
}

Reference asApplied(const Call& call, const Reference& list) {
    if (!call.makes(Mistake::ScaleAxis) || list.shape.count() == 1) return list;
    const Shape& shape = list.shape;
    const auto longest = static_cast<size_t>(std::ranges::max_element(shape.extents()) - shape.extents().begin());
    if (call.slip.amount == kFirstOnly) return sliced(list, longest, {0, 1});
    if (longest + 1 == shape.rank()) {
        const Reference column = picked(list, longest, {{shape[longest], 1}, std::identity()});
        return longest == 0 ? column : withoutAxis(sliced(column, longest - 1, {0, 1}), longest - 1);
    }
    std::vector<size_t> order(shape.rank());
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[longest], order.back());
    return permuted(list, order);
}

Slips quantisingSlips(const Call& call) {
    using enum Quantiser::Rounding;
    Slips slips{{Mistake::OffsetSign, translated("with the sign of the offset reversed")},
                {Mistake::ScaleInverted, translated("with the reciprocal of the scale")},
                {Mistake::ScaleAxis, translated("with the scales along another axis"), kOtherAxis},
                {Mistake::ScaleAxis, translated("with the first scale for all channels"), kFirstOnly}};
    if (!isInteger(call.outputs[0].dtype)) return slips;
    for (const auto& [rounding, how] : {std::pair(Trunc, translatable("if it cuts fractions off")),
                                        {Floor, translatable("if it rounds down")},
                                        {Ceil, translatable("if it rounds up")},
                                        {Even, translatable("if it rounds to nearest")}})
        slips.push_back({Mistake::RoundingMode, translated(how), static_cast<int64_t>(rounding)});
    return slips;
}

std::vector<Operator> quantisingOperators() {
    using enum Attribute::Kind;
    const Attribute twice{"sqrt_mode", Flag, "true|false", "false"};
    const Attribute rounding{"round_mode", Word, "round|floor|ceil|trunc|rint", "round"};
    const Attribute type = takenFromTensors("dst_type");
    const auto dynamic = [&](std::string_view name, References (*define)(const Call&), std::string_view function) {
        return Operator{
            .types = {name},
            .inputNames = "x, smooth_scales?, group_index?",
            .optionalInputs = {Takes::Reals, Takes::Indices},
            .attributes = {type},
            .define = define,
            .slips = quantisingSlips,
            .convertsTypes = true,
            .spellings = {{function, "input smooth_scales group_index dst_type: quant_mode=pertoken dst_type_max=0"}}};
    };
    return {
        {.types = {"AscendQuant"},
         .inputNames = "x",
         .attributes = {{"scale", Real, "X"}, {"offset", Real, "X"}, twice, rounding, type},
         .define = defineAscendQuant,
         .slips = quantisingSlips,
         .convertsTypes = true},
        {.types = {"AscendQuantV2"},
         .inputNames = "x, scale, offset?",
         .leastInputs = 2,
         .optionalInputs = {Takes::Any},
         .attributes =
             {twice, rounding, type, {"axis", Integers, "N", "-1"}, {"div_mode", Flag, "true|false", "false"}},
         .searches = {eitherWay("sqrt_mode"), anyAxis("axis")},
         .define = defineAscendQuantV2,
         .slips = quantisingSlips,
         .convertsTypes = true,
         .spellings = {{"npu_quantize", "self scales zero_points dtype: axis:axis div_mode:div_mode",
                        "axis=1 div_mode=true"}}},
        dynamic("DynamicQuant", defineDynamicQuant<false>, "npu_dynamic_quant"),
        dynamic("DynamicQuantV2", defineDynamicQuant<true>, "npu_dynamic_quant_asymmetric"),
    };
}

}  // namespace tilescope::ops

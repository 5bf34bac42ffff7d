#include <numeric>

#include "core/base/text.h"
#include "core/ops/pointwise.h"
#include "core/ops/product.h"
#include "core/ops/rows.h"

namespace tilescope::ops {
namespace {

enum EpsilonSlip : uint8_t { kOutsideTheRoot = 1, kLeftOut };

/// How a row's mean and spread are taken.
struct Norm {
    bool centres = false;
    double epsilon = 0;
    Slip slip;
    DType narrowType;

    struct Figures {
        double mean = 0;
        double variance = 0;
        double factor = 1;
    };

    template <class Term>
    double meanOf(std::span<const double> row, const Term& term) const {
        const bool isNarrow = slip.mistake == Mistake::NarrowAccumulator;
        double sum = 0;
        double part = 0;
        for (int64_t done = 0; const double value : row) {
            part += isNarrow ? narrowedTo(narrowType, term(value)) : term(value);
            if (isNarrow && ++done % slip.amount == 0) sum = narrowedTo(narrowType, sum + std::exchange(part, 0));
        }
        const int64_t block = slip.mistake == Mistake::PaddedCount ? slip.amount : 1;
        return (isNarrow ? narrowedTo(narrowType, sum + part) : part) /
               static_cast<double>(ceilDiv(std::ssize(row), block) * block);
    }

    Figures of(std::span<const double> row) const {
        const double mean = centres ? meanOf(row, std::identity()) : 0;
        const double variance = meanOf(row, [mean](double value) { return (value - mean) * (value - mean); });
        if (slip.mistake != Mistake::Epsilon) return {mean, variance, 1 / std::sqrt(variance + epsilon)};
        return {mean, variance, 1 / (std::sqrt(variance) + (slip.amount == kOutsideTheRoot ? epsilon : 0))};
    }
};

/// One call of any of the norms.
struct Normalising {
    Reference x;
    Tensor gamma;
    Tensor beta;
    size_t firstAxis = 0;
    Norm norm;

    Normalising(const Call& call, Reference input, Tensor weight, Tensor bias, bool centres)
        : x(std::move(input)),
          gamma(std::move(weight)),
          beta(std::move(bias)),
          norm{centres, call.attributes.real("epsilon"), call.slip, narrowTypeOf(call)} {
        widthOf(x.shape);
        const size_t rank = x.shape.rank();
        firstAxis = rank - 1;
        if (call.attributes.has("begin_norm_axis")) {
            firstAxis = axisAmong(call.attributes.integer("begin_norm_axis", INT64_MIN), rank, "begin_norm_axis");
        } else if (call.attributes.has("shape")) {
            coverAxes(call.attributes.integers("shape").size());
        } else if (gamma.bytes) {
            coverAxes(gamma.shape().squeezed().rank());
        }
        if (gamma.bytes) expectBroadcast(gamma.shape(), "gamma", x.shape);
        if (beta.bytes) expectBroadcast(beta.shape(), "beta", x.shape);
        if (call.makes(Mistake::WeightMissing)) gamma = {};
    }

    void coverAxes(size_t count) { firstAxis = x.shape.rank() - std::clamp<size_t>(count, 1, x.shape.rank()); }

    /// A kernel may round the factor, the normalised value, and its product with gamma.
    Reference y(const Call& call, double weightOffset = 0) const {
        const double rounding = call.rounding();
        const Reference normalised = byRows(x, firstAxis, std::nullopt, [own = norm, rounding](const Row& row) {
            const auto [mean, variance, factor] = own.of(row.values);
            const double lostInMean = accumulationOf(std::ssize(row.values)) * std::abs(mean);
            for (size_t i = 0; i < row.values.size(); ++i) {
                row.values[i] = (row.values[i] - mean) * factor;
                row.leeway[i] = (row.leeway[i] + lostInMean) * factor + rounding * std::abs(row.values[i]);
            }
        });
        const auto scaled = [=](Estimate value, double weight, double bias) {
            return (value * (weight + weightOffset)).rounded(rounding) + bias;
        };
        return mapped(normalised, scaled, orScalar(gamma, 1 - weightOffset), orScalar(beta, 0));
    }

    Reference figure(double Norm::Figures::*which, size_t output) const {
        const auto function = [own = norm, which](const Row& row) {
            const double lost =
                std::accumulate(row.leeway.begin(), row.leeway.end(), 0.0) / static_cast<double>(row.leeway.size());
            const Norm::Figures figures = own.of(row.values);
            row.values[0] = figures.*which;
            row.leeway[0] = which == &Norm::Figures::mean
                                ? lost + accumulationOf(std::ssize(row.values)) * std::sqrt(figures.variance)
                                : 0;
        };
        return byRows(x, firstAxis, 1, function).asOutput(output);
    }
};

/// The first two inputs added. A kernel may round that before it goes on.
Reference sumOfInputs(const Call& call) {
    expectBroadcast(call.inputs[1].shape(), "x2", call.inputs[0].shape());
    return mapped(
        Reference::of(call.inputs[0]),
        [rounding = call.rounding()](Estimate x1, double x2) { return (x1 + x2).rounded(rounding); }, call.inputs[1]);
}

template <int WeightOffset>
References defineRmsNorm(const Call& call) {
    const Normalising rows(call, Reference::of(call.inputs[0]), call.optional(1), {}, false);
    const bool hasOffset = call.attributes.has("weight_offset");
    return {rows.y(call, hasOffset ? call.attributes.real("weight_offset") : WeightOffset),
            rows.figure(&Norm::Figures::factor, 1)};
}

References defineAddRmsNorm(const Call& call) {
    const Normalising rows(call, sumOfInputs(call), call.inputs[2], {}, false);
    return {rows.y(call), rows.figure(&Norm::Figures::factor, 1), rows.x.strict().asOutput(2)};
}

References layerNormOutputs(const Call& call, const Normalising& rows, double Norm::Figures::*third) {
    return {rows.y(call), rows.figure(&Norm::Figures::mean, 1), rows.figure(third, 2)};
}

template <bool GivesVariance>
References defineLayerNorm(const Call& call) {
    const Normalising rows(call, Reference::of(call.inputs[0]), call.optional(1), call.optional(2), true);
    References forms = layerNormOutputs(call, rows, GivesVariance ? &Norm::Figures::variance : &Norm::Figures::factor);
    if (GivesVariance)
        forms.emplace_back(rows.figure(&Norm::Figures::factor, 2)).variant =
            translated("it holds rstd, and not the variance");
    return forms;
}

References defineLayerNormV4(const Call& call) {
    Normalising rows(call, Reference::of(call.inputs[0]), call.optional(2), call.optional(3), true);
    rows.coverAxes(integersOf(call.inputs[1], "normalized_shape").size());
    return layerNormOutputs(call, rows, &Norm::Figures::factor);
}

References defineAddLayerNorm(const Call& call) {
    Reference sum = sumOfInputs(call);
    if (call.has(4)) sum = withBias(call, sum, Reference::of(call.inputs[4]));
    References outputs =
        layerNormOutputs(call, {call, sum, call.inputs[2], call.inputs[3], true}, &Norm::Figures::factor);
    if (call.attributes.flag("additional_output")) outputs.push_back(sum.asOutput(3));
    return outputs;
}

References defineBatchNorm(const Call& call) {
    const Reference x = Reference::of(call.inputs[0]);
    const size_t named = x.axes.letters().find('C');
    const size_t channels = named != std::string_view::npos ? named : axisAmong(1, x.shape.rank(), "x");
    const auto form = [&](auto normalised) {
        const auto list = [&](size_t input, std::string_view role, double usual) {
            return alongAxis(orScalar(call.optional(input), usual), role, x.shape, channels);
        };
        const auto function = [normalised, rounding = call.rounding()](Estimate value, double mean, double variance,
                                                                       double scale, double offset) {
            return (normalised(value, mean, variance, rounding).rounded(rounding) * scale).rounded(rounding) + offset;
        };
        return mapped(x, function, list(1, "mean", 0), list(2, "variance", 1), list(3, "scale", 1), list(4, "b", 0));
    };
    // The compiler has turned the statistics into an addend and a factor.
    References forms{form([](Estimate value, double mean, double variance, double rounding) {
                         return (value + mean).rounded(rounding) * variance;
                     }),
                     form([epsilon = call.attributes.real("epsilon")](Estimate value, double mean, double variance,
                                                                      double rounding) {
                         return (value + -mean).rounded(rounding) * (1 / std::sqrt(variance + epsilon));
                     })};
    forms[1].variant = translated("mean and variance are the statistics themselves, and not an addend and a factor");
    return forms;
}

Slips normSlips(const Call& call) {
    Slips slips{{Mistake::WeightMissing, translated("without its weight")},
                {Mistake::Epsilon, translated("without epsilon"), kLeftOut},
                {Mistake::Epsilon, translated("with epsilon added after the square root"), kOutsideTheRoot}};
    for (const int64_t block : {8, 16, 32, 64, 128, 256, 512})
        slips.push_back({Mistake::PaddedCount,
                         phrase("if it divides by the length of a row that is padded to a multiple of {}", block),
                         block});
    std::ranges::copy_if(summingSlips(call, false), std::back_inserter(slips),
                         [](const Slip& slip) { return slip.amount > 0; });
    return slips;
}

/// With epsilon, which is searched for, and the slips of all norms.
Operator normOperator(std::string_view epsilon, Operator entry) {
    entry.attributes.push_back({"epsilon", Attribute::Kind::Real, "X", epsilon, "eps", Mistake::Epsilon});
    Choices choices{std::string(epsilon)};
    for (const std::string_view other : split("1e-5 1e-6 1e-7 1e-8 1e-12 1e-4 1e-3", ' ')) {
        if (other != epsilon) choices.emplace_back(other);
    }
    entry.searches.push_back(among("epsilon", choices));
    entry.slips = normSlips;
    return entry;
}

}  // namespace

std::vector<Operator> normOperators() {
    using enum Attribute::Kind;
    const auto layerNorm = [](std::string_view type, std::string_view epsilon, References (*define)(const Call&)) {
        return normOperator(epsilon, {.types = {type},
                                      .inputNames = "x, gamma, beta",
                                      .leastInputs = 3,
                                      .attributes = {{"begin_norm_axis", Integers, "N", "0"},
                                                     {"begin_params_axis", Integers, "N", "0"}},
                                      .searches = {anyAxis("begin_norm_axis")},
                                      .define = define});
    };
    return {
        normOperator("1e-6", {.types = {"RmsNorm"},
                              .inputNames = "x, gamma",
                              .leastInputs = 2,
                              .define = defineRmsNorm<0>,
                              .spellings = {{"npu_rms_norm", "self gamma epsilon:epsilon"}}}),
        normOperator("1e-6", {.types = {"GemmaRmsNorm"},
                              .inputNames = "x, gamma",
                              .leastInputs = 2,
                              .define = defineRmsNorm<1>,
                              .spellings = {{"npu_gemma_rms_norm", "self gamma epsilon:epsilon"}}}),
        normOperator("1e-6", {.inputNames = "x, gamma?",
                              .mostInputs = 2,
                              .attributes = {{"weight_offset", Real, "X", "0"}},
                              .define = defineRmsNorm<0>,
                              .spellings = {{"RMSNorm", "input weight",
                                             "weight_offset=0|1 epsilon=1e-6|1e-5|1e-8|1e-12|1e-4"}}}),
        normOperator("1e-6", {.types = {"AddRmsNorm", "InplaceAddRmsNorm"},
                              .inputNames = "x1, x2, gamma",
                              .leastInputs = 3,
                              .define = defineAddRmsNorm,
                              .spellings = {{"npu_add_rms_norm", "x1 x2 gamma epsilon:epsilon"}}}),
        layerNorm("LayerNorm", "1e-7", defineLayerNorm<true>),
        layerNorm("LayerNormV3", "1e-5", defineLayerNorm<false>),
        normOperator("1e-5", {.types = {"LayerNormV4"},
                              .inputNames = "x, normalized_shape, gamma?, beta?",
                              .leastInputs = 2,
                              .optionalInputs = {Takes::Reals, Takes::Reals},
                              .define = defineLayerNormV4}),
        normOperator("1e-5", {.inputNames = "x, gamma?, beta?",
                              .mostInputs = 3,
                              .attributes = {{"shape", Integers, "N"}},
                              .define = defineLayerNorm<false>,
                              .spellings = {{"layer_norm npu_layer_norm_eval",
                                             "input normalized_shape:shape weight bias eps:epsilon"},
                                            {"LayerNorm", "input weight bias", "epsilon=1e-5|1e-6|1e-12"}}}),
        normOperator("1e-5", {.types = {"AddLayerNorm"},
                              .inputNames = "x1, x2, gamma, beta, bias?",
                              .leastInputs = 4,
                              .optionalInputs = {Takes::Reals},
                              .attributes = {{"additional_output", Flag, "true|false", "false"}},
                              .define = defineAddLayerNorm,
                              .spellings = {{"npu_add_layer_norm",
                                             "x1 x2 gamma beta epsilon:epsilon additional_output:additional_output"}}}),
        {.types = {"BNInferenceD"},
         .inputNames = "x, mean, variance, scale?, b?",
         .leastInputs = 3,
         .optionalInputs = {Takes::Reals, Takes::Reals},
         .attributes = {{"epsilon", Real, "X", "1e-5"}},
         .searches = {among("epsilon", {"1e-5", "1e-3"})},
         .define = defineBatchNorm},
    };
}

}  // namespace tilescope::ops

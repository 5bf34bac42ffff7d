#include "core/check/doubt.h"

#include <numeric>

namespace tilescope {
namespace {

/// Whether what a tail leaves unexplained depends on the value before it alone, as with an activation that is not
/// known. The fit is that without the activation.
bool followsFromValue(const Fit& fit, const ops::Tail& tail, double rounding) {
    std::vector<std::pair<double, double>> errors;
    for (size_t i = 0; i < fit.actual.size(); ++i) {
        const double error = fit.actual[i] - ops::activated(tail.activation, fit.expected[i], tail.slope);
        errors.emplace_back(fit.expected[i], std::abs(error) > 4 * rounding * std::abs(fit.actual[i]) ? error : 0);
    }
    std::ranges::sort(errors);
    // The probes may overlap.
    errors.erase(std::unique(errors.begin(), errors.end()), errors.end());
    double sizes = 0;
    double jumps = 0;
    int64_t wrong = 0;
    int64_t stretches = 0;
    for (size_t i = 1; i < errors.size(); ++i) {
        sizes += std::abs(errors[i].second);
        jumps += std::abs(errors[i].second - errors[i - 1].second);
        wrong += errors[i].second != 0 ? 1 : 0;
        stretches += errors[i].second != 0 && errors[i - 1].second == 0 ? 1 : 0;
    }
    // Among large values, only the few near zero show it, and those are neighbours in this order.
    const bool isOneBand = tail.activation != ops::Activation::None && wrong >= 4 && 2 * stretches < wrong &&
                           4 * wrong <= std::ssize(errors);
    return isOneBand || jumps < 0.25 * sizes;
}

/// A bias, an addend or a flat activation can bring even a product with the wrong attributes near the output.
bool termsHelp(const Hypothesis& hypothesis, Probes& probes, const Task& task) {
    const auto errorOf = [&](const Hypothesis& each) {
        const Fit fit = probes.fitOf(each.references(), task).value_or(Fit());
        return std::transform_reduce(fit.actual.begin(), fit.actual.end(), fit.expected.begin(), 0.0, std::plus(),
                                     [](double a, double b) { return std::abs(a - b); });
    };
    return errorOf(hypothesis) < errorOf(hypothesis.with(ops::Slip{ops::Mistake::PartialSum})) / 2;
}

/// Whether the hypothesis explains most of the output, so that the rest must be a fault.
bool explainsMost(const Hypothesis& hypothesis, const Diagnosis& diagnosis, Probes& probes, const Task& task) {
    using enum Finding::Kind;
    const auto isAmong = [&](std::initializer_list<Finding::Kind> kinds) {
        // A factor or a constant for each channel is just what a fused norm leaves.
        return std::ranges::any_of(diagnosis.findings, [&](const Finding& finding) {
            return finding.isAny(kinds) && !finding.figures.contains("axis");
        });
    };
    if (isAmong({Mistake, Overflow}) || hypothesis.call.inputs.empty()) return true;
    const ops::Reference reference = hypothesis.references().front();
    // A quantisation may be fused too, or the way back, and either looks like a wrong factor.
    const DType in = hypothesis.call.inputs.front().dtype;
    const DType out = hypothesis.call.outputs[reference.output].dtype;
    if (!hypothesis.definition->convertsTypes &&
        (in == DType::Int8 ? out != DType::Int32 && reference.summed > 0 : out == DType::Int8 && !isInteger(in)))
        return false;
    if (isAmong({NonFinite, Saturated, Scale, Bias, Transposed, WrongLayout, WrongType, Rearranged, TailBlock, Tile}))
        return true;
    const std::optional<Comparison>& comparison = diagnosis.comparison;
    if (!comparison) return false;
    // An activation may leave alone the channels whose bias is large, which looks like a place too.
    const bool matchesMostly = 4 * comparison->mismatches <= comparison->count + 3 || isAmong({Slice, Periodic, Block});
    const bool isNear = comparison->metrics.relL2.value_or(1) < 0.5 || isAmong({Noise});
    if (!matchesMostly && (!isNear || (reference.summed > 0 && !termsHelp(hypothesis, probes, task)))) return false;
    Hypothesis bare = hypothesis;
    bare.tail.activation = ops::Activation::None;
    const std::optional<Fit> fit = probes.fitOf(bare.references(), task);
    return reference.isExact || !fit || !followsFromValue(*fit, hypothesis.tail, hypothesis.call.rounding());
}

}  // namespace

Problem doubtOf(const Hypothesis& hypothesis, const Diagnosis& diagnosis, bool mayBeFused, Probes& probes,
                const Task& task) {
    const bool hasMistake = !diagnosis.findings.empty() && diagnosis.findings.front().kind == Finding::Kind::Mistake;
    if (diagnosis.comparison || hasMistake) {
        if (!mayBeFused || explainsMost(hypothesis, diagnosis, probes, task)) return {};
        return translated(
            "its output is far from the reference, so it is perhaps fused with operators that cannot be followed");
    }
    const ops::Reference reference = hypothesis.references().front();
    const Layout& layout = hypothesis.call.outputs[reference.output].layout;
    const bool hasOtherBatch = reference.axes.letters().starts_with('N') && layout.axes().letters().starts_with('N') &&
                               reference.shape[0] != layout.shape()[0];
    const bool isBeyondDoubt =
        hasOtherBatch ||
        (hypothesis.definition->isProduct && (!mayBeFused || reference.shape.count() != layout.shape().count())) ||
        (hypothesis.call.attributes.areAllGiven() && (!mayBeFused || reference.isExact));
    if (isBeyondDoubt) return {};
    return mayBeFused ? diagnosis.lineup.shapeMismatch.so(translated("it is perhaps fused"))
                      : diagnosis.lineup.shapeMismatch;
}

}  // namespace tilescope

#include "core/compare/baseline.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/compare/compare.h"
#include "core/number/number_text.h"
#include "core/number/small_float.h"

namespace tilescope {
namespace {

/// Rounded up, so that a ratio that fails never reads as one that passes.
std::string ratioText(double ratio) {
    return std::isnormal(ratio) ? upperBoundText(ratio) : numberText(ratio);
}

double largestOf(const Moments& values) {
    return std::max(values.max().value_or(0), -values.min().value_or(0));
}

}  // namespace

Baseline Baseline::measure(const Source& source, const Source& expected, const Lineup& lineup, Warnings& warnings,
                           const Task& task) {
    if (!lineup.pair)
        throw Error("as the baseline, it does not line up: {}", lineup.shapeMismatch.message).about(source.label());
    std::ranges::copy(lineup.warnings, std::back_inserter(warnings));
    const Survey surveyed = survey(*lineup.pair, task.between(0, 0.4));
    const Comparison comparison = compare(*lineup.pair, surveyed, {}, task.between(0.4, 1), Detail::Figures);
    if (comparison.nonFiniteMismatches > 0) {
        warnings.push_back(Problem(phrase("the baseline's figures leave out {} that are NaN or infinite on one side",
                                          counted(comparison.nonFiniteMismatches, "element")))
                               .about(source.label()));
    }
    Baseline baseline{source.name(), source.options, comparison.metrics};
    if (const Problem doubt = baseline.doubt(lineup.pair->coarserType()); !doubt.empty()) warnings.push_back(doubt);
    if (largestOf(surveyed.b.values) >= std::max(kMaskMagnitude, 500 * surveyed.signal)) {
        warnings.push_back(
            Problem(translated("its largest values, such as a mask, hide errors in the others from a baseline"))
                .about(expected.label()));
    }
    return baseline;
}

Problem Baseline::doubt(DType coarser) const {
    const double error = metrics.relL2.value_or(0);
    if (error <= std::max(0.1, traitsOf(coarser).defaultRtol)) return {};
    return Problem(phrase("the baseline is far off itself (rel_l2 {}), so a pass says little", numberText(error, 2)))
        .about(name.text());
}

std::shared_ptr<const BaselineRatios> BaselineRatios::of(const Baseline& baseline, const Pair& pair,
                                                         const Survey& survey, const Metrics& metrics) {
    const DType dtype = pair.a->precision();
    const double halfStep = isInteger(dtype) ? 0 : stepAt(componentOf(dtype), 1) / 2;
    const auto ratioOf = [&](std::optional<double> Metrics::*figure, double least) {
        // Where values are finite, a figure is undefined only if it is too large for a double.
        const double own = (metrics.*figure).value_or(survey.b.values.count() > 0 ? HUGE_VAL : 0);
        return own == 0 ? 0 : own / std::max((baseline.metrics.*figure).value_or(0), least);
    };
    const double leastMaxAbs = halfStep * largestOf(survey.b.values);
    // Against zeros rel_l2 is undefined, and the ratio of the rmse is what it would be.
    return std::make_shared<const BaselineRatios>(
        BaselineRatios{baseline, metrics.relL2 ? ratioOf(&Metrics::relL2, halfStep) : ratioOf(&Metrics::rmse, 0),
                       ratioOf(&Metrics::maxAbs, leastMaxAbs),
                       kMostMaxAbs * std::max(baseline.metrics.maxAbs.value_or(0), leastMaxAbs)});
}

std::string BaselineRatios::text() const {
    return phrase("rel_l2 is {} times the baseline's (at most {} passes), and max_abs {} times (at most {})",
                  ratioText(relL2), kMostRelL2, ratioText(maxAbs), kMostMaxAbs);
}

}  // namespace tilescope

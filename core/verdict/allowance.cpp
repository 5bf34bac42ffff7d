#include "core/verdict/allowance.h"

#include <algorithm>

namespace tilescope {
namespace {

/// What one rounding does. The worst of many rows is further off than the whole, and the worst element further still.
Distance floorOf(DType dtype) {
    const double half = traitsOf(dtype).defaultRtol / 2;
    return {half, 2 * half, 4 * half};
}

double halfStepOf(DType dtype) {
    return std::ldexp(1.0, -traitsOf(dtype).mantissaBits - 1);
}

}  // namespace

DType coarserOf(DType one, DType other) {
    return traitsOf(other).defaultRtol > traitsOf(one).defaultRtol ? other : one;
}

double mostGrowthInAttention(double usualScore) {
    constexpr double kSharpest = 4;
    return kMostGrowth * std::clamp(usualScore, 1.0, kSharpest);
}

Distance ceilingOf(DType coarsest) {
    constexpr double kDefaultRtols = 32;
    return Distance{1, 4, 32} * (kDefaultRtols * traitsOf(coarsest).defaultRtol);
}

Distance allowanceAfter(const Distance& seen, DType coarsest, double growth, double ceilings) {
    // A product of two values makes the worst element stand out further than either's did.
    constexpr double kPeakGrowth = 2;
    Distance allowance = seen.atLeast(floorOf(coarsest)) * growth;
    allowance.peak *= kPeakGrowth;
    return allowance.atMost(ceilingOf(coarsest) * ceilings);
}

Distance allowanceOfSums(const Distance& seen, DType coarsest) {
    constexpr double kGrowth = 20;
    return allowanceAfter(seen.atLeast({.row = HUGE_VAL, .peak = HUGE_VAL}), coarsest, kGrowth, kCeilingAfterTraining);
}

Distance roundingOf(DType judgedAs) {
    // A chain of a few roundings stays within these. A wrong factor of one percent in bfloat16 does not.
    return Distance{0.75, 1.1, 5} * traitsOf(judgedAs).defaultRtol;
}

ToleranceOptions toleranceShowing(const Gap& gap, const Distance& allowance) {
    const bool isSpread = gap.distance.peak <= allowance.peak && gap.nonFinite + gap.oneSided == 0;
    const double rtol = (isSpread ? allowance.whole : allowance.peak) / 2;
    return {rtol, rtol * gap.scale};
}

Tolerance weightTolerance(DType actual, DType expected, const Drift& drift) {
    if (isInteger(actual) || isInteger(expected) || (actual == expected && drift.moved == 0)) return {};
    // Each side may have been cast from a wider original, and is rounded again by each step.
    const double roundings = drift.moved > 0 ? 1 + static_cast<double>(drift.steps) : 1;
    const double least = std::max(traitsOf(actual).smallestPositive, traitsOf(expected).smallestPositive);
    return {roundings * 1.001 * (halfStepOf(actual) + halfStepOf(expected)), roundings * least + 2.5 * drift.moved};
}

double naturalSizeOf(const Call& call) {
    const bool isMean = call.function() == "mean";
    if ((!isMean && call.function() != "sum") || call.isBackward || call.operands.size() != 2) return 0;
    const Operand& input = call.operands.front();
    const Operand& output = call.operands.back();
    if (!input.digest || !input.shape || !output.shape || output.shape->count() == 0 || input.shape->count() == 0)
        return 0;
    const auto sums = static_cast<double>(output.shape->count());
    const double size = input.digest->norm.value_or(0) / std::sqrt(sums);
    if (!std::isfinite(size)) return 0;
    return isMean ? size * sums / static_cast<double>(input.shape->count()) : size;
}

}  // namespace tilescope

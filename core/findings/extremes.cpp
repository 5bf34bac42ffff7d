#include "core/findings/extremes.h"

#include "core/base/language.h"
#include "core/evidence/words.h"
#include "core/number/cast.h"
#include "core/number/number_text.h"

namespace tilescope {

std::pair<double, double> rangeOf(DType dtype) {
    constexpr double kLargest = std::numeric_limits<double>::max();
    if (isInteger(dtype)) return {roundedTo(dtype, -kLargest), roundedTo(dtype, kLargest)};
    double highest = bitsOf(dtype) == 32 ? std::numeric_limits<float>::max() : kLargest;
    if (bitsOf(dtype) <= 16) {
        highest = 0;
        for (const float value : valueTable(dtype))
            highest = std::isfinite(value) ? std::max<double>(highest, value) : highest;
    }
    return {-highest, highest};
}

std::optional<Finding> findNonFinite(const Evidence& evidence) {
    const Sample& mismatches = evidence.mismatches;
    const auto isNonFinite = [](const Specimen& each) { return !each.isFinite(); };
    const size_t explained = mismatches.countIf(isNonFinite);
    if (!isNearlyAll(mismatches, explained)) return std::nullopt;
    const size_t onlyA = mismatches.countIf([](const Specimen& each) { return !isFinite(each.a) && isFinite(each.b); });
    const size_t onlyB = mismatches.countIf([](const Specimen& each) { return isFinite(each.a) && !isFinite(each.b); });
    const size_t nan = mismatches.countIf([](const Specimen& each) { return isNaN(each.a) || isNaN(each.b); });
    const Index example = mismatches.firstIf(isNonFinite).value();
    return Finding{
        .kind = Finding::Kind::NonFinite,
        .message = phrase("{} {} {} {}, as at {}.", shareText(mismatches, explained), explained == 1 ? "is" : "are",
                          nan == 0           ? translated("infinite")
                          : nan == explained ? "NaN"
                                             : translated("NaN or infinite"),
                          onlyA == explained   ? translated("in actual only")
                          : onlyB == explained ? translated("in expected only")
                                               : translated("on one side"),
                          evidence.pair.a->layout().elementText(example)),
        .example = example};
}

std::optional<Finding> findSaturation(const Evidence& evidence) {
    const Sample& mismatches = evidence.mismatches;
    const DType dtype = evidence.pair.a->dtype();
    if (evidence.isComplex() || dtype == DType::Bool) return std::nullopt;
    const auto [lowest, highest] = rangeOf(dtype);
    const auto isClamped = [lowest = lowest, highest = highest](const Specimen& each) {
        return (each.a == highest && each.b.real() > highest) || (each.a == lowest && each.b.real() < lowest);
    };
    const size_t explained = mismatches.countIf(isClamped);
    if (!isNearlyAll(mismatches, explained)) return std::nullopt;
    const Moments& expected = evidence.survey.b.values;
    // The survey's extremes are finite, and a mask's may not be.
    double least = expected.min().value_or(HUGE_VAL);
    double most = expected.max().value_or(-HUGE_VAL);
    for (const Specimen& each : mismatches.specimens) {
        least = std::fmin(least, each.b.real());
        most = std::fmax(most, each.b.real());
    }
    return Finding{
        .kind = Finding::Kind::Saturated,
        .message = phrase("{} {} where actual sits at an end of {}'s range, {} to {}; expected goes from {} to {}.",
                          shareText(mismatches, explained), explained == 1 ? "is" : "are", nameOf(dtype),
                          numberText(lowest, 5), numberText(highest, 5), numberText(least, 5), numberText(most, 5)),
        .example = mismatches.firstIf(isClamped)};
}

}  // namespace tilescope

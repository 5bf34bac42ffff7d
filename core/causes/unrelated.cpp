// Nearly all elements are wrong, and no correlation is left.

#include "core/base/median.h"
#include "core/causes/line.h"
#include "core/causes/rules.h"
#include "core/causes/trends.h"

namespace tilescope {
namespace {

/// Where expected's values are nearest to each other, so are actual's: a square, say, or the same bits in another
/// order.
bool isFunctionOfExpected(const Sample& mismatches) {
    std::vector<Reals> values = liveRealsOf(mismatches);
    std::ranges::sort(values, {}, &Reals::b);
    const auto usualGapAt = [&](size_t distance) {
        std::vector<double> gaps;
        for (size_t i = distance; i < values.size(); ++i)
            gaps.push_back(std::abs(values[i].a - values[i - distance].a));
        return median(std::move(gaps));
    };
    return 10 * usualGapAt(1) < usualGapAt(values.size() / 3);
}

/// Two draws from one distribution differ in their means by far more than rounding does.
bool haveSameStatistics(const Evidence& evidence) {
    const Moments& a = evidence.survey.a.values;
    const Moments& b = evidence.survey.b.values;
    const double spread = b.deviation().value_or(0);
    const double size = std::abs(b.mean().value_or(0)) + spread;
    const double allowed =
        std::min(evidence.tolerance.around(size), spread / 50) / std::sqrt(evidence.mismatches.population) +
        1e-12 * size;
    const auto gapIn = [&](std::optional<double> (Moments::*figure)() const) {
        return std::abs((a.*figure)().value_or(0) - (b.*figure)().value_or(0));
    };
    return evidence.tolerance.matches(a.min().value_or(0), b.min().value_or(0)) &&
           evidence.tolerance.matches(a.max().value_or(0), b.max().value_or(0)) && gapIn(&Moments::mean) <= allowed &&
           gapIn(&Moments::deviation) <= allowed + std::pow(evidence.tolerance.rtol, 2) * size / 8;
}

}  // namespace

std::optional<Finding> findUnrelated(const Evidence& evidence) {
    constexpr size_t kLeastSupport = 16;
    constexpr double kWeakCorrelation = 0.25;
    const double byChance =
        isInteger(evidence.pair.coarserType()) ? 0.25 : std::min(0.05 + 2 * evidence.tolerance.rtol, 0.4);
    if (evidence.isComplex() || evidence.mismatches.specimens.size() < kLeastSupport ||
        evidence.wrongShare() < 1 - byChance ||
        !isNearlyAll(evidence.mismatches, evidence.mismatches.countIf(&Specimen::isFinite)))
        return std::nullopt;
    for (const Survey::Side* side : {&evidence.survey.a, &evidence.survey.b}) {
        if (side->values.min() == side->values.max()) return std::nullopt;
    }
    // A few values among zeros do not correlate whatever has happened to them.
    if (evidence.mismatches.population < 256 && 4 * evidence.mismatches.population < evidence.all.population)
        return std::nullopt;
    const double correlation = correlationWithExpected(evidence.all, [](double a, double) { return a; });
    if (!(std::abs(correlation) < kWeakCorrelation) || isFunctionOfExpected(evidence.mismatches)) return std::nullopt;
    const std::string opening = phrase("{} of {} elements mismatch, and the sides no longer correlate (r = {:.2f})",
                                       grouped(evidence.mismatches.population), grouped(evidence.all.population),
                                       std::round(100 * correlation) / 100 + 0.0);
    return Finding{Finding::Kind::Unrelated, haveSameStatistics(evidence)
                                                 ? phrase("{}. But their extremes, mean and spread agree, so they seem "
                                                          "to hold the same values in an unknown order.",
                                                          opening)
                                                 : phrase("{}, as with a wrong input or a wrong golden.", opening)};
}

}  // namespace tilescope

#include "core/evidence/evidence.h"

#include <algorithm>

#include "core/base/median.h"

namespace tilescope {

Evidence::Evidence(const Pair& sides, const Survey& surveyed, const Comparison& compared, const Task& work)
    : pair(sides),
      survey(surveyed),
      comparison(compared),
      task(work),
      tolerance(compared.tolerance),
      all(compared.samples->all),
      mismatches(compared.samples->mismatches),
      held(sides.a) {
    std::vector<double> errors;
    for (const Specimen& each : mismatches.specimens) {
        if (each.isFinite()) errors.push_back(std::abs(each.a - each.b));
    }
    if (!isInteger(pair.coarserType())) slack = std::min(median(std::move(errors)), 2 * survey.typicalMagnitude) / 16;
    for (const Specimen& each : all.specimens) sortedExpected_.push_back(isNaN(each.b) ? HUGE_VAL : levelOf(each.b));
    std::ranges::sort(sortedExpected_);
}

double Evidence::wrongShare() const {
    return static_cast<double>(mismatches.population) / std::max(all.scaled(all.countIf(&Specimen::isLive)), 1.0);
}

std::optional<Index> Evidence::firstMismatch() const {
    return linesUp() ? mismatches.firstIf([](const Specimen&) { return true; }) : std::nullopt;
}

double Evidence::surpriseOf(double value) const {
    constexpr double kLeastChance = 1.0 / 32;
    if (std::isnan(value)) value = HUGE_VAL;
    const double reach = std::isinf(value) ? 0 : loose().around(std::abs(value));
    const auto near = static_cast<double>(std::ranges::upper_bound(sortedExpected_, value + reach) -
                                          std::ranges::lower_bound(sortedExpected_, value - reach));
    const double chance =
        std::max(near - 1, 0.0) / static_cast<double>(std::max<size_t>(sortedExpected_.size() - 1, 1));
    return -std::log2(std::min(chance + kLeastChance, 1.0));
}

double Evidence::surpriseOf(std::complex<double> Specimen::*side) const {
    const std::span<const Specimen> some = mismatches.first(256);
    double bits = 0;
    for (const Specimen& each : some) bits += surpriseOf(levelOf(each.*side));
    return bits * static_cast<double>(mismatches.population) / static_cast<double>(some.size());
}

bool isNearlyAll(const Sample& mismatches, size_t explained) {
    return explained > 0 &&
           static_cast<double>(explained) >= kNearlyAll * static_cast<double>(mismatches.specimens.size());
}

}  // namespace tilescope

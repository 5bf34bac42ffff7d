#include "core/findings/confinement.h"

#include <algorithm>
#include <map>

#include "core/base/median.h"

namespace tilescope {
namespace {

/// To be confined says nothing if all that lies outside is zero, or only just within the tolerance.
bool standsOut(const Evidence& evidence, const Sample& mismatches, const Confined& place,
               const std::function<bool(const Specimen&)>& isInside) {
    const size_t outside = evidence.all.countIf(&Specimen::isLive) - place.live;
    const auto errorOf = [&](const Specimen& each) {
        return std::abs(each.a - each.b) / (std::abs(each.b) + evidence.survey.signal);
    };
    std::vector<double> errors;
    for (const Specimen& each : mismatches.specimens) errors.push_back(each.isFinite() ? errorOf(each) : HUGE_VAL);
    const double usual = median(std::move(errors));
    const size_t nearlyAsWrong =
        evidence.all.countIf([&](const Specimen& each) { return errorOf(each) > usual / 4 && !isInside(each); });
    return 24 * outside >= place.live && 8 * nearlyAsWrong <= outside;
}

}  // namespace

std::optional<Confined> confinement(const Evidence& evidence, const Sample& mismatches, const Grouping& grouping) {
    constexpr double kEnough = 0.97;
    constexpr size_t kMostGroups = 1024;
    std::map<int64_t, size_t> counts;
    for (const Specimen& specimen : mismatches.specimens) {
        ++counts[grouping.keyOf(specimen.index)];
        if (counts.size() > std::min(kMostGroups, grouping.most + mismatches.specimens.size() / 20))
            return std::nullopt;
    }
    std::vector<std::pair<int64_t, size_t>> groups(counts.begin(), counts.end());
    std::ranges::stable_sort(groups, std::greater(), &std::pair<int64_t, size_t>::second);
    const auto total = static_cast<double>(mismatches.specimens.size());
    Confined place;
    for (const auto& [key, count] : groups) {
        const double cells = grouping.cellsOf(key);
        const bool isDense = count > 1 && mismatches.scaled(count) >= kSpread * cells;
        const auto share = static_cast<double>(place.explained) / total;
        if (cells == 0 || (!isDense && share >= (count == 1 ? kNearlyAll : kEnough))) continue;
        if (place.keys.size() == grouping.most) return std::nullopt;
        place.keys.push_back(key);
        place.cells += cells;
        place.explained += count;
    }
    std::ranges::sort(place.keys);
    const bool holds =
        static_cast<double>(place.explained) >= kNearlyAll * total &&
        mismatches.scaled(place.explained) >= std::max(kSpread * place.cells, std::min(3.0, place.cells)) &&
        place.explained >= 2 * place.keys.size();
    if (!holds) return std::nullopt;
    const auto isInside = [&](const Specimen& each) {
        return std::ranges::binary_search(place.keys, grouping.keyOf(each.index));
    };
    place.live = evidence.all.countIf([&](const Specimen& each) { return each.isLive() && isInside(each); });
    if (!standsOut(evidence, mismatches, place, isInside)) return std::nullopt;
    place.finding.example = mismatches.firstIf(isInside);
    return place;
}

int64_t runCount(const std::vector<int64_t>& numbers, int64_t period) {
    return std::ranges::count_if(
        numbers, [&](int64_t number) { return !std::ranges::binary_search(numbers, (number + 1) % period); });
}

}  // namespace tilescope

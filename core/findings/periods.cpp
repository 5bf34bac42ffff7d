#include "core/findings/periods.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

namespace tilescope {
namespace {

double logChoose(double all, double some) {
    double sum = 0;
    for (int64_t i = 0; static_cast<double>(i) < some; ++i)
        sum += std::log((all - static_cast<double>(i)) / static_cast<double>(i + 1));
    return sum;
}

class PeriodSearch {
public:
    PeriodSearch(const Evidence& evidence, const Sample& mismatches, size_t axis)
        : evidence_(evidence),
          mismatches_(mismatches),
          shape_(evidence.pair.a->shape()),
          axis_(axis),
          hits_(mismatches.countsAlong(axis)) {}

    std::vector<Period> run() const {
        constexpr int64_t kLongestPeriod = 64;
        const int64_t extent = shape_[axis_];
        std::vector<Period> periods;
        for (int64_t period = 2; period <= std::min(kLongestPeriod, (extent - 1) / 2); ++period) {
            if (!mayRepeat(period)) continue;
            const auto indicesAt = [&](int64_t position) {
                return static_cast<double>(ceilDiv(extent - position, period));
            };
            auto place =
                confinement(evidence_, mismatches_,
                            {[&](const Index& at) { return at[axis_] % period; },
                             [&](int64_t position) { return indicesAt(position) * cellsPerIndex(shape_, axis_); },
                             static_cast<size_t>(mostPositions(period))});
            if (place && isNoAccident(*place, period)) periods.push_back({period, *place});
        }
        return periods;
    }

private:
    static int64_t mostPositions(int64_t period) { return period * 15 / 16; }

    /// A quick look that rules most periods out: the emptiest positions must be far emptier than the others.
    bool mayRepeat(int64_t period) const {
        std::vector<size_t> counts(period);
        for (const auto& [index, count] : hits_) counts[index % period] += count;
        std::ranges::sort(counts);
        return 4 * counts[period - mostPositions(period) - 1] * period <= mismatches_.specimens.size();
    }

    /// Any few indices fit some period. The pattern must run along the axis, and be too good for chance.
    bool isNoAccident(const Confined& place, int64_t period) const {
        constexpr double kRare = 3e-3;
        constexpr double kEnoughToJudge = 200;
        std::map<int64_t, size_t> repeats;
        double distinct = 0;
        for (const auto& [index, count] : hits_) {
            if (!std::ranges::binary_search(place.keys, index % period)) continue;
            repeats[index / period] += count;
            ++distinct;
        }
        // A few strays do not make one band repeat.
        const size_t fullest = std::ranges::max(std::views::values(repeats));
        std::erase_if(repeats, [&](const auto& repeat) { return 32 * repeat.second < fullest; });
        const auto [covered, extent] = liveIndices(place, period);
        const double possible = std::min(static_cast<double>(shape_[axis_]) / static_cast<double>(period),
                                         static_cast<double>(place.explained) / 2);
        const double judged = std::min({distinct, covered, kEnoughToJudge});
        const int64_t runs = runCount(place.keys, period);
        const double chance = static_cast<double>(2 * runs - 1) * std::log(period) + logChoose(covered, judged) -
                              logChoose(extent, judged);
        return runs <= 3 && repeats.size() >= 3 && static_cast<double>(repeats.size()) >= 0.6 * possible &&
               chance < std::log(kRare) &&
               (distinct >= 0.6 * covered || cellsPerIndex(shape_, axis_) < 4 || distinct > kEnoughToJudge);
    }

    /// The indices at the place's positions, and all indices; without the dead ones, where the sample shows those.
    std::pair<double, double> liveIndices(const Confined& place, int64_t period) const {
        if (std::ssize(evidence_.all.specimens) < std::min(16 * shape_[axis_], shape_.count()))
            return {place.cells / cellsPerIndex(shape_, axis_), static_cast<double>(shape_[axis_])};
        std::set<int64_t> live;
        for (const Specimen& each : evidence_.all.specimens) {
            if (each.isLive()) live.insert(each.index[axis_]);
        }
        const auto isCovered = [&](int64_t index) { return std::ranges::binary_search(place.keys, index % period); };
        return {static_cast<double>(std::ranges::count_if(live, isCovered)), static_cast<double>(live.size())};
    }

    const Evidence& evidence_;
    const Sample& mismatches_;
    const Shape& shape_;
    size_t axis_;
    std::map<int64_t, size_t> hits_;  ///< Mismatches by index.
};

}  // namespace

std::vector<Period> findPeriods(const Evidence& evidence, const Sample& mismatches, size_t axis) {
    return PeriodSearch(evidence, mismatches, axis).run();
}

}  // namespace tilescope

#include "core/findings/by_place.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/base/median.h"
#include "core/base/text.h"
#include "core/findings/tile_grid.h"

namespace tilescope {
namespace {

/// The share of a place's cells that must mismatch. After a Relu, many are zero on both sides.
constexpr double kSpread = 0.25;

/// One way to sort elements into groups, such as by channel or by tile.
struct Grouping {
    std::function<int64_t(const Index&)> keyOf;
    std::function<double(int64_t)> cellsOf;
    size_t most;  ///< Any more groups are not "a few".
};

/// Some groups that hold the mismatches.
struct Place {
    std::vector<int64_t> keys;  ///< In order.
    double cells = 0;
    size_t explained = 0;
    size_t live = 0;  ///< Of the sample of all elements.
    Finding finding{};
    size_t axis = 0;
};

/// "3, 6–9 and 12".
std::string runsText(const std::vector<int64_t>& numbers) {
    constexpr size_t kMostListed = 8;
    std::vector<std::string> runs;
    for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        if (runs.size() == kMostListed)
            return fmt::format("{} and {} more", joined(runs, ", "), numbers.size() - first);
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        runs.push_back(last == first ? std::to_string(numbers[first])
                                     : fmt::format("{}–{}", numbers[first], numbers[last]));
    }
    const std::string last = runs.back();
    runs.pop_back();
    return runs.empty() ? last : joined(runs, ", ") + " and " + last;
}

/// How many runs of neighbours there are. With a period, its last position is next to its first.
int64_t runCount(const std::vector<int64_t>& numbers, int64_t period = std::numeric_limits<int64_t>::max()) {
    return std::ranges::count_if(
        numbers, [&](int64_t number) { return !std::ranges::binary_search(numbers, (number + 1) % period); });
}

double logChoose(double all, double some) {
    double sum = 0;
    for (int64_t i = 0; static_cast<double>(i) < some; ++i)
        sum += std::log((all - static_cast<double>(i)) / static_cast<double>(i + 1));
    return sum;
}

class PlaceSearch {
public:
    PlaceSearch(const Evidence& evidence, const Sample& mismatches)
        : evidence_(evidence),
          mismatches_(mismatches),
          layout_(evidence.pair.a.layout),
          shape_(layout_.shape()),
          tiled_(layout_.format().plain() ? evidence.pair.b.layout : layout_) {}

    std::optional<Finding> run() {
        for (size_t axis = 0; axis < shape_.rank(); ++axis) tryTail(axis);
        for (size_t axis = 0; axis < shape_.rank(); ++axis) tryPeriods(axis);
        tryTiles();
        for (size_t axis = 0; axis < shape_.rank(); ++axis) trySlices(axis);
        return best_ ? std::optional(best_->finding) : std::nullopt;
    }

private:
    /// The fullest groups, until they hold nearly all the mismatches; and any others that are spread over too.
    std::optional<Place> confinement(const Grouping& grouping) const {
        constexpr double kEnough = 0.97;
        constexpr size_t kMostGroups = 1024;
        std::map<int64_t, size_t> counts;
        for (const Specimen& specimen : mismatches_.specimens) {
            ++counts[grouping.keyOf(specimen.index)];
            if (counts.size() > std::min(kMostGroups, grouping.most + mismatches_.specimens.size() / 20))
                return std::nullopt;
        }
        std::vector<std::pair<int64_t, size_t>> groups(counts.begin(), counts.end());
        std::ranges::stable_sort(groups, std::greater(), &std::pair<int64_t, size_t>::second);
        const auto total = static_cast<double>(mismatches_.specimens.size());
        Place place;
        for (const auto& [key, count] : groups) {
            const double cells = grouping.cellsOf(key);
            const bool isDense = count > 1 && mismatches_.scaled(count) >= kSpread * cells;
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
            mismatches_.scaled(place.explained) >= std::max(kSpread * place.cells, std::min(3.0, place.cells)) &&
            place.cells >= 2;
        if (!holds) return std::nullopt;
        const auto isInside = [&](const Specimen& each) {
            return std::ranges::binary_search(place.keys, grouping.keyOf(each.index));
        };
        place.live = evidence_.all.countIf([&](const Specimen& each) { return each.isLive() && isInside(each); });
        if (!standsOut(place, isInside)) return std::nullopt;
        place.finding.example = mismatches_.firstIf(isInside);
        return place;
    }

    /// To be confined says nothing if all that lies outside is zero, or only just within the tolerance.
    bool standsOut(const Place& place, const std::function<bool(const Specimen&)>& isInside) const {
        const size_t outside = evidence_.all.countIf(&Specimen::isLive) - place.live;
        const auto errorOf = [&](const Specimen& each) {
            return std::abs(each.a - each.b) / (std::abs(each.b) + evidence_.survey.signal);
        };
        std::vector<double> errors;
        for (const Specimen& each : mismatches_.specimens) errors.push_back(each.isFinite() ? errorOf(each) : HUGE_VAL);
        const double usual = median(std::move(errors));
        const size_t nearlyAsWrong =
            evidence_.all.countIf([&](const Specimen& each) { return errorOf(each) > usual / 4 && !isInside(each); });
        return 24 * outside >= place.live && 8 * nearlyAsWrong <= outside;
    }

    /// A later place must be clearly smaller to win, or as small and simpler to say.
    void offer(Place place, Finding::Kind kind, const std::string& where) {
        if (best_) {
            const Finding::Kind rival = best_->finding.kind;
            // Dead channels make a tail or a period look like some of its slices.
            const bool isPartOfRival = rival != Finding::Kind::Tile && rival != Finding::Kind::Slice &&
                                       kind == Finding::Kind::Slice && place.axis == best_->axis;
            if (isPartOfRival && best_->live > 0 && 10 * place.live >= 9 * best_->live) return;
            const bool isSimpler = (rival == Finding::Kind::Tile || rival == Finding::Kind::Slice) &&
                                   place.keys.size() < best_->keys.size();
            if (place.cells > best_->cells * (isPartOfRival ? 0.5 : isSimpler ? 1.01 : 0.9)) return;
        }
        const size_t zeros = mismatches_.countIf([](const Specimen& each) { return each.a == 0.0; });
        const auto percent = static_cast<int>(std::min(100 * mismatches_.scaled(place.explained) / place.cells, 100.0));
        place.finding.kind = kind;
        place.finding.message =
            fmt::format("{} lie {}, where {}% of the elements are wrong{}.", shareText(mismatches_, place.explained),
                        where, percent, zeros >= place.explained ? " and actual is 0" : "");
        best_ = std::move(place);
    }

    double cellsPerIndex(size_t axis) const {
        return static_cast<double>(shape_.count()) / static_cast<double>(shape_[axis]);
    }

    std::string axisName(size_t axis) const {
        if (layout_.axes().named() || axis + 2 < shape_.rank()) return layout_.axes().nameAt(axis);
        return shape_.rank() == 1 ? "index" : axis + 1 == shape_.rank() ? "column" : "row";
    }

    void tryTail(size_t axis) {
        const int64_t tile = tiled_.mapping().tileAlong(axis);
        if (tile == 0 || shape_[axis] < tile || shape_[axis] % tile == 0) return;
        const Range tail{shape_[axis] / tile * tile, shape_[axis]};
        auto place =
            confinement({[&](const Index& at) { return tail.contains(at[axis]) ? 1 : 0; },
                         [&](int64_t key) { return static_cast<double>(key * tail.size()) * cellsPerIndex(axis); }, 1});
        if (!place) return;
        std::vector<int64_t> indices(tail.size());
        std::iota(indices.begin(), indices.end(), tail.begin);
        place->axis = axis;
        offer(*place, Finding::Kind::TailBlock,
              fmt::format("in the last, partial block of {} ({} {})", tile, axisName(axis), runsText(indices)));
    }

    void tryTiles() {
        const auto grid = TileGrid::of(tiled_.mapping());
        if (!grid) return;
        const auto most = std::min(grid->count() / 2, std::clamp<int64_t>(grid->count() / 16, 8, 64));
        auto place = confinement({[&](const Index& at) { return grid->tileOf(at); },
                                  [&](int64_t tile) { return static_cast<double>(grid->elementsIn(tile)); },
                                  static_cast<size_t>(most)});
        if (!place) return;
        constexpr size_t kMostListed = 3;
        std::vector<std::string> names;
        for (size_t i = 0; i < std::min(place->keys.size(), kMostListed); ++i)
            names.push_back(grid->text(place->keys[i]));
        if (place->keys.size() > kMostListed) names.emplace_back("…");
        offer(*place, Finding::Kind::Tile,
              fmt::format("in {} of {} {} tiles ({})", place->keys.size(), grouped(grid->count()),
                          tiled_.format().name(), joined(names, "; ")));
    }

    void trySlices(size_t axis) {
        const int64_t most = std::min(shape_[axis] / 2, std::clamp<int64_t>(shape_[axis] / 16, 8, 32));
        if (cellsPerIndex(axis) < 3) return;
        auto place = confinement({[&](const Index& at) { return at[axis]; },
                                  [&](int64_t) { return cellsPerIndex(axis); }, static_cast<size_t>(most)});
        // Nearly half of an axis, here and there, is not a few.
        if (!place || (runCount(place->keys) > 3 && 4 * std::ssize(place->keys) > shape_[axis])) return;
        place->axis = axis;
        offer(*place, Finding::Kind::Slice,
              fmt::format("at {} {} of {}", axisName(axis), runsText(place->keys), grouped(shape_[axis])));
    }

    void tryPeriods(size_t axis) {
        constexpr int64_t kLongestPeriod = 64;
        const int64_t extent = shape_[axis];
        std::map<int64_t, size_t> hits;
        if (extent < 6) return;
        for (const Specimen& specimen : mismatches_.specimens) ++hits[specimen.index[axis]];
        for (int64_t period = 2; period <= std::min(kLongestPeriod, (extent - 1) / 2); ++period) {
            if (!mayRepeat(hits, period)) continue;
            const auto indicesAt = [&](int64_t position) {
                return static_cast<double>(ceilDiv(extent - position, period));
            };
            auto place = confinement({[&](const Index& at) { return at[axis] % period; },
                                      [&](int64_t position) { return indicesAt(position) * cellsPerIndex(axis); },
                                      static_cast<size_t>(mostPositions(period))});
            if (place && isNoAccident(*place, axis, period, hits)) offerPeriod(*place, axis, period);
        }
    }

    static int64_t mostPositions(int64_t period) { return period * 15 / 16; }

    /// A quick look that rules most periods out: the emptiest positions must be far emptier than the others.
    bool mayRepeat(const std::map<int64_t, size_t>& hits, int64_t period) const {
        std::vector<size_t> counts(period);
        for (const auto& [index, count] : hits) counts[index % period] += count;
        std::ranges::sort(counts);
        return 4 * counts[period - mostPositions(period) - 1] * period <= mismatches_.specimens.size();
    }

    /// Any few indices fit some period. The pattern must run along the axis, and be too good for chance.
    bool isNoAccident(const Place& place, size_t axis, int64_t period, const std::map<int64_t, size_t>& hits) const {
        constexpr double kRare = 3e-3;
        constexpr double kEnoughToJudge = 200;
        std::set<int64_t> repeats;
        double distinct = 0;
        for (const auto& [index, count] : hits) {
            if (!std::ranges::binary_search(place.keys, index % period)) continue;
            repeats.insert(index / period);
            ++distinct;
        }
        const auto [covered, extent] = liveIndices(place, axis, period);
        const double possible = std::min(static_cast<double>(shape_[axis]) / static_cast<double>(period),
                                         static_cast<double>(place.explained) / 2);
        const double judged = std::min({distinct, covered, kEnoughToJudge});
        const int64_t runs = runCount(place.keys, period);
        const double chance = static_cast<double>(2 * runs - 1) * std::log(period) + logChoose(covered, judged) -
                              logChoose(extent, judged);
        return runs <= 3 && repeats.size() >= 3 && static_cast<double>(repeats.size()) >= 0.6 * possible &&
               chance < std::log(kRare) &&
               (distinct >= 0.6 * covered || cellsPerIndex(axis) < 4 || distinct > kEnoughToJudge);
    }

    /// The indices at the place's positions, and all indices; without the dead ones, where the sample shows those.
    std::pair<double, double> liveIndices(const Place& place, size_t axis, int64_t period) const {
        if (std::ssize(evidence_.all.specimens) < std::min(16 * shape_[axis], shape_.count()))
            return {place.cells / cellsPerIndex(axis), static_cast<double>(shape_[axis])};
        std::set<int64_t> live;
        for (const Specimen& each : evidence_.all.specimens) {
            if (each.isLive()) live.insert(each.index[axis]);
        }
        const auto isCovered = [&](int64_t index) { return std::ranges::binary_search(place.keys, index % period); };
        return {static_cast<double>(std::ranges::count_if(live, isCovered)), static_cast<double>(live.size())};
    }

    void offerPeriod(Place place, size_t axis, int64_t period) {
        place.axis = axis;
        const std::vector<Mapping::Part>& parts = tiled_.mapping().parts();
        const bool isLane = tiled_.mapping().tileAlong(axis) == period && place.keys.size() <= 2 &&
                            tiled_.mapping().axesOf(parts.back()) == std::vector{axis};
        if (isLane)
            return offer(place, Finding::Kind::Slice,
                         fmt::format("in {} lane {} of {}", parts.back().name, runsText(place.keys), period));
        offer(place, Finding::Kind::Periodic,
              fmt::format("at {} {} of every {}", axisName(axis), runsText(place.keys), period));
    }

    const Evidence& evidence_;
    const Sample& mismatches_;
    const Layout& layout_;
    const Shape& shape_;
    const Layout& tiled_;
    std::optional<Place> best_;
};

}  // namespace

std::optional<Finding> findPlace(const Evidence& evidence, const Sample& mismatches) {
    return mismatches.population < 2 ? std::nullopt : PlaceSearch(evidence, mismatches).run();
}

}  // namespace tilescope

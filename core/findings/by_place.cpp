#include "core/findings/by_place.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/evidence/words.h"
#include "core/findings/band.h"
#include "core/findings/block.h"
#include "core/findings/periods.h"
#include "core/findings/tile_grid.h"

namespace tilescope {
namespace {

class PlaceSearch {
public:
    explicit PlaceSearch(const Evidence& evidence)
        : evidence_(evidence),
          mismatches_(evidence.mismatches),
          layout_(evidence.pair.a->layout()),
          shape_(layout_.shape()),
          tiled_(layout_.format().plain() ? evidence.pair.b->layout() : layout_) {}

    std::optional<Finding> run() {
        for (size_t axis = 0; axis < shape_.rank(); ++axis) tryTail(axis);
        for (size_t axis = 0; axis < shape_.rank(); ++axis) {
            for (const Period& period : findPeriods(evidence_, mismatches_, axis))
                offerPeriod(period.positions, axis, period.length);
        }
        tryTiles();
        for (size_t axis = 0; axis < shape_.rank(); ++axis) trySlices(axis);
        if (!best_ || best_->finding.kind == Finding::Kind::Tile) {
            for (size_t axis = 0; axis < shape_.rank(); ++axis) tryBand(axis);
        }
        tryBlock();
        return best_ ? std::optional(best_->finding) : std::nullopt;
    }

private:
    /// A later place must be clearly smaller to win, or as small and simpler to say.
    void offer(Confined place, Finding::Kind kind, const std::string& where) {
        if (best_) {
            const Finding::Kind rival = best_->finding.kind;
            // Dead channels make a tail or a period look like some of its slices.
            const bool isPartOfRival = rival != Finding::Kind::Tile && rival != Finding::Kind::Slice &&
                                       kind == Finding::Kind::Slice && place.axis == best_->axis;
            if (isPartOfRival && best_->live > 0 && 10 * place.live >= 9 * best_->live) return;
            const bool isSimpler = (rival == Finding::Kind::Tile || rival == Finding::Kind::Slice) &&
                                   kind != Finding::Kind::Block && place.keys.size() < best_->keys.size();
            if (place.cells > best_->cells * (isPartOfRival ? 0.5 : isSimpler ? 1.01 : 0.9)) return;
        }

        const auto percent = static_cast<int>(std::min(100 * mismatches_.scaled(place.explained) / place.cells, 100.0));
        place.finding.kind = kind;
        place.finding.message = phrase("{} lie {}, where {}% of the elements are wrong.",
                                       shareText(mismatches_, place.explained), where, percent);
        best_ = std::move(place);
    }

    std::string axisName(size_t axis) const { return tilescope::axisName(evidence_, axis); }

    std::optional<Confined> confinementTo(Range indices, size_t axis) const {
        auto place = confinement(
            evidence_, mismatches_,
            {[&](const Index& at) { return indices.contains(at[axis]) ? 1 : 0; },
             [&](int64_t key) { return static_cast<double>(key * indices.size()) * cellsPerIndex(shape_, axis); }, 1});
        if (place) place->axis = axis;
        return place;
    }

    void tryTail(size_t axis) {
        const int64_t tile = tiled_.mapping().tileAlong(axis);
        if (tile == 0 || shape_[axis] < tile || shape_[axis] % tile == 0) return;
        const Range tail{shape_[axis] / tile * tile, shape_[axis]};
        const auto place = confinementTo(tail, axis);
        if (!place) return;
        offer(*place, Finding::Kind::TailBlock,
              phrase("in the last, partial block of {} ({} {})", tile, axisName(axis), tail.text()));
    }

    void tryTiles() {
        const auto grid = TileGrid::of(tiled_.mapping());
        if (!grid) return;
        const auto most = std::min(grid->count() / 2, std::clamp<int64_t>(grid->count() / 16, 8, 64));
        auto place = confinement(
            evidence_, mismatches_,
            {[&](const Index& at) { return grid->tileOf(at); },
             [&](int64_t tile) { return static_cast<double>(grid->elementsIn(tile)); }, static_cast<size_t>(most)});
        if (!place) return;
        constexpr size_t kMostListed = 3;
        std::vector<std::string> names;
        for (size_t i = 0; i < std::min(place->keys.size(), kMostListed); ++i)
            names.push_back(grid->text(place->keys[i]));
        if (place->keys.size() > kMostListed) names.emplace_back("…");
        offer(*place, Finding::Kind::Tile,
              phrase("in {} of {} {} tiles ({})", place->keys.size(), grouped(grid->count()), tiled_.format().name(),
                     joined(names, "; ")));
    }

    void trySlices(size_t axis) {
        const int64_t most = std::min(shape_[axis] / 2, std::clamp<int64_t>(shape_[axis] / 16, 8, 32));
        if (cellsPerIndex(shape_, axis) < 3) return;
        auto place = confinement(evidence_, mismatches_,
                                 {[&](const Index& at) { return at[axis]; },
                                  [&](int64_t) { return cellsPerIndex(shape_, axis); }, static_cast<size_t>(most)});
        // Nearly half of an axis, here and there, is not a few.
        if (!place || (runCount(place->keys) > 3 && 4 * std::ssize(place->keys) > shape_[axis])) return;
        place->axis = axis;
        offer(*place, Finding::Kind::Slice,
              phrase("at {} {} of {}", axisName(axis), runsText(place->keys), grouped(shape_[axis])));
    }

    /// More than a few slices, but all neighbours: one core's share of the rows, say.
    void tryBand(size_t axis) {
        const std::optional<Range> band = findBand(mismatches_, shape_, axis);
        const auto place = band ? confinementTo(*band, axis) : std::nullopt;
        // Tiles that it all but fills say more about the cause.
        if (!band || !place || (best_ && place->cells > 0.75 * best_->cells)) return;
        // A thin sample may have missed the outermost indices.
        const bool isExact = std::ssize(mismatches_.specimens) >= std::min(mismatches_.population, 12 * band->size());
        const std::string indices = band->text();
        offer(*place, Finding::Kind::Slice,
              isExact ? phrase("at {} {} of {}", axisName(axis), indices, grouped(shape_[axis]))
                      : phrase("at about {} {} of {}", axisName(axis), indices, grouped(shape_[axis])));
    }

    void tryBlock() {
        const std::optional<Box> block = findBlock(evidence_);
        if (!block) return;
        const auto isInside = [&](const Index& at) { return std::ranges::equal(*block, at, &Range::contains); };
        auto place = confinement(evidence_, mismatches_,
                                 {[&](const Index& at) { return isInside(at) ? 1 : 0; },
                                  [&](int64_t key) { return static_cast<double>(key * volumeOf(*block)); }, 1});
        // Dead channels can make a part of a tile, a tail or a period look like a rectangle.
        if (!place || (best_ && best_->finding.kind != Finding::Kind::Slice && place->cells > 0.6 * best_->cells))
            return;
        std::vector<std::string> ranges;
        for (size_t axis = 0; axis < shape_.rank(); ++axis) {
            if ((*block)[axis].size() < shape_[axis]) ranges.push_back(axisName(axis) + " " + (*block)[axis].text());
        }
        place->finding.figures["ranges"] = *block;
        offer(*place, Finding::Kind::Block, phrase("in one block ({})", joined(ranges, translated(", "))));
    }

    void offerPeriod(Confined place, size_t axis, int64_t period) {
        place.axis = axis;
        const std::vector<Mapping::Part>& parts = tiled_.mapping().parts();
        const bool isLane = tiled_.mapping().tileAlong(axis) == period && place.keys.size() <= 2 &&
                            tiled_.mapping().axesOf(parts.back()) == std::vector{axis};
        if (isLane)
            return offer(place, Finding::Kind::Slice,
                         phrase("in {} lane {} of {}", parts.back().name, runsText(place.keys), period));
        offer(place, Finding::Kind::Periodic,
              phrase("at {} {} of every {}", axisName(axis), runsText(place.keys), period));
    }

    const Evidence& evidence_;
    const Sample& mismatches_;
    Layout layout_;
    const Shape& shape_;
    Layout tiled_;
    std::optional<Confined> best_;
};

}  // namespace

std::optional<Finding> findPlace(const Evidence& evidence) {
    return evidence.mismatches.population < 2 ? std::nullopt : PlaceSearch(evidence).run();
}

}  // namespace tilescope

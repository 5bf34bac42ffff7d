#include "core/findings/block.h"

#include "core/evidence/excerpts.h"
#include "core/findings/band.h"
#include "core/findings/confinement.h"

namespace tilescope {
namespace {

Range boundsAlong(const Evidence& evidence, size_t axis) {
    Index indices;
    for (const Specimen& each : evidence.mismatches.specimens) indices.push_back(each.index[axis]);
    std::ranges::sort(indices);
    const size_t strays = indices.size() / 40;
    const double perIndex = static_cast<double>(indices.size()) /
                            static_cast<double>(indices[indices.size() - 1 - strays] - indices[strays] + 1);
    const Range dense = denseStretchOf(evidence.mismatches, axis, evidence.mismatches.scaled(1) * perIndex / 8).indices;
    // A strip bounds it only if mismatches would have shown there: it is not too narrow, and not all zero.
    const auto bounds = [&](Range strip) {
        constexpr double kLeastMissing = 10;
        const auto isIn = [&](const Specimen& each) { return strip.contains(each.index[axis]); };
        return perIndex * static_cast<double>(strip.size()) >= kLeastMissing &&
               (evidence.all.countIf(isIn) < 8 ||
                evidence.all.countIf([&](const Specimen& each) { return isIn(each) && each.isLive(); }) > 0);
    };
    const int64_t extent = evidence.shape()[axis];
    return {bounds({0, dense.begin}) ? dense.begin : 0, bounds({dense.end, extent}) ? dense.end : extent};
}

/// A triangle or a diagonal fills two opposite quarters of its box far better than the other two.
bool hasCorners(const Sample& mismatches, const Box& block) {
    for (size_t second = 1; second < block.size(); ++second) {
        for (size_t first = 0; first < second; ++first) {
            const auto halfOf = [&](const Specimen& each, size_t axis) {
                return 2 * (each.index[axis] - block[axis].begin) >= block[axis].size() ? 1 : 0;
            };
            std::array<double, 4> quarters{1, 1, 1, 1};
            for (const Specimen& each : mismatches.specimens)
                ++quarters[2 * halfOf(each, first) + halfOf(each, second)];
            const double lean = quarters[0] * quarters[3] / (quarters[1] * quarters[2]);
            if (block[first].size() > 1 && block[second].size() > 1 && std::max(lean, 1 / lean) > 6) return false;
        }
    }
    return true;
}

/// Two blocks with a gap between them are not one.
bool isUnbroken(const Sample& mismatches, const Box& block) {
    constexpr int64_t kLeastInStrip = 12;
    for (size_t axis = 0; axis < block.size(); ++axis) {
        // Strips of two indices or more, so that one dead channel is no gap.
        const int64_t count =
            std::min<int64_t>({block[axis].size() / 2, 12, std::ssize(mismatches.specimens) / kLeastInStrip});
        std::vector<size_t> strips(count);
        for (const Specimen& each : mismatches.specimens) {
            if (count > 0 && block[axis].contains(each.index[axis]))
                ++strips[(each.index[axis] - block[axis].begin) * count / block[axis].size()];
        }
        if (count > 0 && 12 * std::ranges::min(strips) * count < mismatches.specimens.size()) return false;
    }
    return true;
}

/// A thin sample misses the outermost indices, so the slices around each end are read.
Range exactBounds(const Evidence& evidence, size_t axis, Range rough) {
    const int64_t extent = evidence.shape()[axis];
    const int64_t reach = 24 * rough.size() / std::ssize(evidence.mismatches.specimens);
    if (reach == 0 || evidence.mismatches.isWhole()) return rough;
    const Excerpts excerpts(evidence, axis, 4, 32);
    const auto wrongAround = [&](int64_t end) {
        const Range slices = Range{end - reach - 2, end + reach + 2}.within({0, extent});
        Peek actual(evidence.pair.a);
        Peek expected(evidence.pair.b);
        const std::vector<double> a = excerpts.read(actual, slices);
        const std::vector<double> b = excerpts.read(expected, slices);
        std::vector<int64_t> counts(slices.size());
        for (size_t i = 0; i < a.size(); ++i)
            counts[i / excerpts.width()] += evidence.tolerance.matches(a[i], b[i]) ? 0 : 1;
        const auto isWrong = [most = std::ranges::max(counts)](int64_t count) { return 4 * count > most; };
        const auto first = std::ranges::find_if(counts, isWrong);
        const auto last = std::find_if(counts.rbegin(), counts.rend(), isWrong).base();
        return first < last ? Range{slices.begin + (first - counts.begin()), slices.begin + (last - counts.begin())}
                            : rough;
    };
    return {rough.begin > 0 ? wrongAround(rough.begin).begin : 0,
            rough.end < extent ? wrongAround(rough.end).end : extent};
}

}  // namespace

std::optional<Box> findBlock(const Evidence& evidence) {
    const Shape& shape = evidence.shape();
    Box block;
    for (size_t axis = 0; axis < shape.rank(); ++axis) block.push_back(boundsAlong(evidence, axis));
    int bounded = 0;
    for (size_t axis = 0; axis < shape.rank(); ++axis) bounded += block[axis].size() < shape[axis] ? 1 : 0;
    if (bounded < 2 || 5 * volumeOf(block) > 4 * shape.count() ||
        static_cast<double>(evidence.mismatches.population) < kSpread * static_cast<double>(volumeOf(block)) ||
        !hasCorners(evidence.mismatches, block) || !isUnbroken(evidence.mismatches, block))
        return std::nullopt;
    try {
        for (size_t axis = 0; axis < shape.rank(); ++axis) block[axis] = exactBounds(evidence, axis, block[axis]);
    } catch (const SearchTooLong&) {
        return std::nullopt;
    }
    return block;
}

}  // namespace tilescope

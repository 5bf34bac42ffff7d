#include "core/findings/band.h"

#include <algorithm>

#include "core/findings/confinement.h"

namespace tilescope {

DenseStretch denseStretchOf(const Sample& mismatches, size_t axis, double toll) {
    DenseStretch best;
    DenseStretch current;
    for (const auto& [index, count] : mismatches.countsAlong(axis)) {
        const int64_t hole = index - current.indices.end;
        current.gain -= toll * static_cast<double>(hole);
        current.widestHole = std::max(current.widestHole, hole);
        if (current.gain <= 0) current = {.indices = {index, index}};
        current.indices.end = index + 1;
        current.gain += mismatches.scaled(count) - toll;
        if (current.gain > best.gain) best = current;
    }
    return best;
}

std::optional<Range> findBand(const Sample& mismatches, const Shape& shape, size_t axis) {
    constexpr int64_t kShortest = 8;
    const DenseStretch best = denseStretchOf(mismatches, axis, kSpread / 2 * cellsPerIndex(shape, axis));
    const int64_t length = best.indices.size();
    const bool isBand = length >= kShortest && 2 * length <= shape[axis] && 8 * best.widestHole <= length;
    return isBand ? std::optional(best.indices) : std::nullopt;
}

}  // namespace tilescope

#pragma once

#include "core/base/task.h"
#include "core/compare/pair.h"

namespace tilescope {

/// How far one array is from another, in three figures that are all about the relative error if that is even. Each
/// element counts as z = 2·|a − b| / (|b| + s), where s is the usual size of b in its row and its channel, so that
/// neither a few huge values nor a large constant hide the rest.
struct Distance {
    double whole = 0;  ///< The root mean square of z.
    double row = 0;    ///< The largest such of one row.
    double peak = 0;   ///< The largest z.

    Distance atLeast(const Distance& other) const;
    Distance atMost(const Distance& other) const;
    Distance operator*(double factor) const { return {whole * factor, row * factor, peak * factor}; }
    bool within(const Distance& limit) const { return whole <= limit.whole && row <= limit.row && peak <= limit.peak; }
};

/// All that measuring finds.
struct Gap {
    Distance distance;
    double scale = 0;       ///< The usual size of b.
    int64_t counted = 0;    ///< The elements that were not left out.
    int64_t nonFinite = 0;  ///< NaN or infinite on one side only.
    int64_t hidden = 0;     ///< By a mask, on both sides.
    int64_t oneSided = 0;   ///< Hidden on one side, and visible on the other.
    int64_t worstRow = 0;
    std::vector<float> rows;  ///< The figure of each row, unless they are very many.

    bool within(const Distance& limit) const { return nonFinite + oneSided == 0 && distance.within(limit); }
};

struct GapOptions {
    /// The types that the two sides were computed in.
    DType actualType;
    DType expectedType;
    /// For a sum whose terms may cancel: the size that it would have if they did not.
    double leastScale = 0;
    /// Whether an index along an axis of this extent is left out. It still counts if it is not finite.
    std::function<bool(int64_t extent, int64_t index)> isLeftOut;
};

/// Below this a value means "hidden": half of the type's lowest.
double hiddenBelow(DType dtype);
/// With −∞ for each hidden value, so that masks of any depth are equal and set no scale.
ArrayPtr withUniformMask(const ArrayPtr& array, DType computedIn, bool besideNarrower);

/// Of real numbers. A row runs along the last axis. It takes two passes, on one thread.
Gap measureGap(const Pair& pair, const GapOptions& options, const Task& task = {});

}  // namespace tilescope

#pragma once

#include "core/evidence/evidence.h"

namespace tilescope {

struct DenseStretch {
    Range indices{0, 0};
    double gain = 0;
    int64_t widestHole = 0;
};

/// The stretch of an axis that gains most if each index earns its mismatches and pays a toll. So a few strays beside it
/// do not widen it.
DenseStretch denseStretchOf(const Sample& mismatches, size_t axis, double toll);

/// The stretch of an axis in which the mismatches are dense. None if that is more than half of the axis, or has a hole.
std::optional<Range> findBand(const Sample& mismatches, const Shape& shape, size_t axis);

}  // namespace tilescope

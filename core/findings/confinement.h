#pragma once

#include "core/evidence/evidence.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// The share of a place's cells that must mismatch. After a Relu, many are zero on both sides.
constexpr double kSpread = 0.25;

/// One way to sort elements into groups, such as by channel or by tile.
struct Grouping {
    std::function<int64_t(const Index&)> keyOf;
    std::function<double(int64_t)> cellsOf;
    size_t most;  ///< Any more groups are not "a few".
};

/// Some groups that hold the mismatches.
struct Confined {
    std::vector<int64_t> keys;  ///< In order.
    double cells = 0;
    size_t explained = 0;
    size_t live = 0;  ///< Of the sample of all elements.
    Finding finding{};
    size_t axis = 0;
};

/// The fullest groups, until they hold nearly all the mismatches; and any others that are spread over too.
/// None unless those are a few, the mismatches are spread over them, and they stand out from the rest.
std::optional<Confined> confinement(const Evidence& evidence, const Sample& mismatches, const Grouping& grouping);

inline double cellsPerIndex(const Shape& shape, size_t axis) {
    return static_cast<double>(shape.count()) / static_cast<double>(shape[axis]);
}

/// How many runs of neighbours there are. With a period, its last position is next to its first.
int64_t runCount(const std::vector<int64_t>& numbers, int64_t period = std::numeric_limits<int64_t>::max());

}  // namespace tilescope

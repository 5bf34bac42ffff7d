#pragma once

#include "core/compare/statistics.h"
#include "core/view/in_space.h"

namespace tilescope {

constexpr int64_t kMaxTextCells = 1'000'000;

struct RegionSummary {
    Statistics statistics;
    int64_t mismatches = 0;
};

RegionSummary summarizeRegion(const Array& field, const Plane& plane, const Rect& rect, const Task& task = {});

/// Rows of tab-separated values, with nothing for padding. Throws past kMaxTextCells.
std::string regionText(const Array& field, const Plane& plane, const Rect& rect, const Task& task = {});

}  // namespace tilescope

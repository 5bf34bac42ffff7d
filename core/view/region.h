#pragma once

#include "core/compare/statistics.h"
#include "core/view/in_space.h"
#include "core/view/space.h"

namespace tilescope {

constexpr int64_t kMaxTextCells = 1'000'000;

struct RegionSummary {
    Statistics statistics;
    int64_t mismatches = 0;
};

RegionSummary summarizeRegion(const Array& field, const Plane& plane, const Rect& rect, const Task& task = {});

/// Rows of tab-separated values, with nothing for padding. Throws past kMaxTextCells.
std::string regionText(const Array& field, const Plane& plane, const Rect& rect, const Task& task = {});

/// The elements that a rectangle spans, in all slices. None if that is all of them or none, or no box.
std::optional<Box> logicalBoxOf(const Space& space, const Plane& plane, const Rect& rect);

}  // namespace tilescope

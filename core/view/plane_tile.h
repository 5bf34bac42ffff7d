#pragma once

#include "core/base/task.h"
#include "core/view/in_space.h"

namespace tilescope {

/// A piece of a plane as a matrix. Where axes are nested, its rows and its columns may be scattered over the plane.
struct PlaneTile {
    Cells cells;
    std::vector<Range> rows;  ///< The plane's rows that the matrix holds, in order.
    std::vector<Range> columns;
    int64_t width = 0;  ///< Columns in the matrix.
};

/// Reads a rectangle piece by piece, on all threads.
void forEachTile(const Array& field, const Plane& plane, const Rect& rect, const Task& task,
                 const std::function<void(PlaneTile&)>& visit);

}  // namespace tilescope

#pragma once

#include <limits>

#include "core/base/task.h"
#include "core/view/in_space.h"

namespace tilescope {

/// All that a block of cells must not lose when it shrinks to one pixel.
struct Extremes {
    double low = std::numeric_limits<double>::infinity();  ///< Of the finite elements.
    double high = -std::numeric_limits<double>::infinity();
    uint16_t marks = 0;  ///< Of any cell.

    bool hasValue() const { return low <= high; }
    void merge(const Extremes& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
        marks |= other.marks;
    }
};

/// A rectangle of a plane, cut into blocks whose sides are powers of two and that start at multiples of them.
struct Grid {
    Rect rect;
    int64_t rowStep = 1;
    int64_t columnStep = 1;

    /// The finest grid over `visible` with no more blocks than there are pixels, so that no block goes undrawn.
    static Grid covering(const Rect& visible, const Rect& whole, double rowsPerPixel, double columnsPerPixel);

    int64_t rows() const { return ceilDiv(rect.rows.size(), rowStep); }
    int64_t columns() const { return ceilDiv(rect.columns.size(), columnStep); }
    bool showsCells() const { return rowStep == 1 && columnStep == 1; }
    /// Whether the other grid's blocks can be made from this one's.
    bool yields(const Grid& other) const;
    bool operator==(const Grid&) const = default;
};

struct Raster {
    Grid grid;
    std::vector<Extremes> blocks;  ///< Row-major.

    const Extremes& at(int64_t row, int64_t column) const { return blocks[row * grid.columns() + column]; }
    /// Reads nothing. This raster's grid must yield the other.
    Raster coarsened(const Grid& coarser) const;
};

/// Reads every cell of the grid. If that takes long, `showPartial` gets what there is so far, a few times a second.
Raster rasterize(const Array& field, const Plane& plane, const Grid& grid, const Task& task = {},
                 const std::function<void(const Raster&)>& showPartial = {});

}  // namespace tilescope

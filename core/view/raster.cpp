#include "core/view/raster.h"

#include <bit>
#include <chrono>
#include <cmath>
#include <mutex>

#include "core/view/fold.h"
#include "core/view/plane_tile.h"

namespace tilescope {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

int64_t stepFor(double cellsPerPixel) {
    return static_cast<int64_t>(
        std::bit_ceil(static_cast<uint64_t>(std::clamp(std::ceil(cellsPerPixel - 1e-9), 1.0, 0x1p55))));
}

Range widenedTo(int64_t step, Range range, Range whole) {
    return Range{range.begin / step * step, ceilDiv(range.end, step) * step}.within(whole);
}

/// A tile's rows or columns, in stretches that each fall into one block.
struct Stretches {
    std::vector<Range> cells;
    std::vector<int64_t> blocks;
};

Stretches stretchesOf(const std::vector<Range>& ranges, int64_t start, int64_t step) {
    Stretches stretches;
    int64_t done = 0;
    for (const Range range : ranges) {
        for (int64_t at = range.begin; at < range.end;) {
            const int64_t block = (at - start) / step;
            const int64_t count = std::min(range.end, start + (block + 1) * step) - at;
            if (stretches.blocks.empty() || stretches.blocks.back() != block) {
                stretches.cells.push_back({done, done});
                stretches.blocks.push_back(block);
            }
            stretches.cells.back().end += count;
            done += count;
            at += count;
        }
    }
    return stretches;
}

}  // namespace

Grid Grid::covering(const Rect& visible, const Rect& whole, double rowsPerPixel, double columnsPerPixel) {
    const int64_t rowStep = stepFor(rowsPerPixel);
    const int64_t columnStep = stepFor(columnsPerPixel);
    const Rect inside = visible.within(whole);
    if (inside.count() == 0) return {};
    return {{widenedTo(rowStep, inside.rows, whole.rows), widenedTo(columnStep, inside.columns, whole.columns)},
            rowStep,
            columnStep};
}

bool Grid::yields(const Grid& other) const {
    return rowStep <= other.rowStep && columnStep <= other.columnStep && rect.covers(other.rect);
}

Raster Raster::coarsened(const Grid& coarser) const {
    Raster result{coarser, std::vector<Extremes>(coarser.rows() * coarser.columns())};
    const int64_t firstRow = (coarser.rect.rows.begin - grid.rect.rows.begin) / grid.rowStep;
    const int64_t firstColumn = (coarser.rect.columns.begin - grid.rect.columns.begin) / grid.columnStep;
    const int64_t rows = ceilDiv(coarser.rect.rows.size(), grid.rowStep);
    const int64_t columns = ceilDiv(coarser.rect.columns.size(), grid.columnStep);
    const int columnShift = std::countr_zero(static_cast<uint64_t>(coarser.columnStep / grid.columnStep));
    for (int64_t row = 0; row < rows; ++row) {
        const Extremes* from = &at(firstRow + row, firstColumn);
        Extremes* to = &result.blocks[row * grid.rowStep / coarser.rowStep * coarser.columns()];
        for (int64_t column = 0; column < columns; ++column) to[column >> columnShift].merge(from[column]);
    }
    return result;
}

Raster rasterize(const Array& field, const Plane& plane, const Grid& grid, const Task& task,
                 const std::function<void(const Raster&)>& showPartial) {
    Raster raster{grid, std::vector<Extremes>(grid.rows() * grid.columns(), Extremes{.marks = kUnread})};
    const int64_t width = grid.columns();
    std::mutex mutex;
    auto nextPartial = Clock::now() + 80ms;
    forEachTile(field, plane, grid.rect, task, [&](PlaneTile& tile) {
        const Stretches rows = stretchesOf(tile.rows, grid.rect.rows.begin, grid.rowStep);
        const Stretches columns = stretchesOf(tile.columns, grid.rect.columns.begin, grid.columnStep);
        const std::vector<Extremes> folded = fold(tile, rows.cells, columns.cells);

        const std::scoped_lock lock(mutex);
        auto next = folded.begin();
        for (const int64_t row : rows.blocks) {
            for (const int64_t column : columns.blocks) {
                Extremes& block = raster.blocks[row * width + column];
                block.marks &= ~kUnread;
                block.merge(*next++);
            }
        }
        if (showPartial && Clock::now() > nextPartial) {
            showPartial(raster);
            nextPartial = Clock::now() + 200ms;
        }
    });
    return raster;
}

}  // namespace tilescope

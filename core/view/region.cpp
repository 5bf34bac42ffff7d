#include "core/view/region.h"

#include <mutex>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/number/number_text.h"
#include "core/view/plane_tile.h"

namespace tilescope {

RegionSummary summarizeRegion(const Array& field, const Plane& plane, const Rect& rect, const Task& task) {
    RegionSummary whole;
    std::mutex mutex;
    forEachTile(field, plane, rect, task, [&](const PlaneTile& tile) {
        int64_t count = 0;
        for (const Range rows : tile.rows) count += rows.size() * tile.width;
        const Buffer decoded(count * 8);
        const std::span values(decoded.as<double>(), count);
        decode(tile.cells.dtype, tile.cells.values.data(), values);

        RegionSummary part;
        size_t kept = 0;
        for (int64_t cell = 0; cell < count; ++cell) {
            const uint8_t mark = tile.cells.markAt(cell);
            part.statistics.padding += (mark & kPadding) != 0;
            part.statistics.dirtyPadding += (mark & kDirty) != 0;
            part.mismatches += (mark & kMismatch) != 0;
            if ((mark & kNoElement) == 0) values[kept++] = values[cell];
        }
        part.statistics.add(values.first(kept));
        const std::scoped_lock lock(mutex);
        whole.statistics.merge(part.statistics);
        whole.mismatches += part.mismatches;
    });
    return whole;
}

std::string regionText(const Array& field, const Plane& plane, const Rect& rect, const Task& task) {
    if (rect.count() > kMaxTextCells) {
        throw Error("the region has {} cells, and at most {} can be copied as text; export the tensor instead",
                    grouped(rect.count()), grouped(kMaxTextCells));
    }
    std::vector<std::vector<std::string>> table(rect.rows.size(), std::vector<std::string>(rect.columns.size()));
    forEachTile(field, plane, rect, task, [&](const PlaneTile& tile) {
        int64_t cell = 0;
        const auto fillRow = [&](std::vector<std::string>& texts) {
            for (const Range columns : tile.columns) {
                for (int64_t column = columns.begin; column < columns.end; ++column, ++cell) {
                    if ((tile.cells.markAt(cell) & kNoElement) != 0) continue;
                    texts[column - rect.columns.begin] =
                        valueText(Scalar::at(tile.cells.dtype, tile.cells.values.data(), cell));
                }
            }
        };
        for (const Range rows : tile.rows) {
            for (int64_t row = rows.begin; row < rows.end; ++row) fillRow(table[row - rect.rows.begin]);
        }
    });
    std::string text;
    for (const std::vector<std::string>& row : table) text += joined(row, "\t") + "\n";
    return text;
}

std::optional<Box> logicalBoxOf(const Space& space, const Plane& plane, const Rect& rect) {
    if (space.mapping().swizzle()) return std::nullopt;
    std::optional<Box> hull;
    for (Box cells : plane.boxesOf(rect)) {
        for (size_t axis = 0; axis < cells.size(); ++axis) {
            if (!plane.arrangement().shows(axis)) cells[axis] = {0, space.cells()[axis]};
        }
        const Box logical = space.mapping().cover(cells);
        if (volumeOf(logical) == 0) continue;
        Box& all = hull ? *hull : hull.emplace(logical);
        for (size_t axis = 0; axis < all.size(); ++axis)
            all[axis] = {std::min(all[axis].begin, logical[axis].begin), std::max(all[axis].end, logical[axis].end)};
    }
    return hull == wholeBox(space.layout().shape()) ? std::nullopt : hull;
}

}  // namespace tilescope

#include "core/view/plane_tile.h"

#include "core/convert/strided_copy.h"

namespace tilescope {
namespace {

std::vector<Range> rangesOf(const Shape& side, const Box& box) {
    std::vector<Range> ranges;
    forEachRun(side, box, [&](int64_t offset, int64_t /*done*/, int64_t count) {
        ranges.push_back({offset, offset + count});
    });
    return ranges;
}

/// From the field's axis order to the plane's.
void reorder(Cells& cells, const Shape& shape, const Arrangement& arrangement) {
    std::vector<size_t> order = arrangement.rows;
    order.insert(order.end(), arrangement.columns.begin(), arrangement.columns.end());
    std::erase_if(order, [&](size_t axis) { return shape[axis] == 1; });
    if (std::ranges::is_sorted(order)) return;

    const std::vector<int64_t> from = shape.strides();
    const std::vector<int64_t> to = Shape(picked(shape.extents(), order)).strides();
    StridedBox box;
    for (size_t i = 0; i < order.size(); ++i) box.loops.push_back({shape[order[i]], from[order[i]], to[i]});
    const auto move = [&](Buffer& buffer, int64_t width) {
        Buffer moved(shape.count() * width);
        copyStrided(box, width, buffer.data(), moved.data());
        buffer = std::move(moved);
    };
    move(cells.values, cellBytes(cells.dtype));
    if (cells.marks) move(cells.marks, 1);
}

}  // namespace

void forEachTile(const Array& field, const Plane& plane, const Rect& rect, const Task& task,
                 const std::function<void(PlaneTile&)>& visit) {
    std::vector<Box> boxes;
    for (const Box& box : plane.boxesOf(rect)) {
        const Pieces pieces = field.piecesOf(box);
        for (int64_t number = 0; number < pieces.count(); ++number) boxes.push_back(pieces[number]);
    }
    const Arrangement& arrangement = plane.arrangement();
    parallelFor(std::ssize(boxes), task, [&](int64_t number) {
        const Box& box = boxes[number];
        const Box columns = picked(box, arrangement.columns);
        PlaneTile tile{field.read(box), rangesOf(plane.rowShape(), picked(box, arrangement.rows)),
                       rangesOf(plane.columnShape(), columns), volumeOf(columns)};
        reorder(tile.cells, shapeOf(box), arrangement);
        visit(tile);
    });
}

}  // namespace tilescope

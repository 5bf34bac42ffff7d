#include "core/view/plane.h"

namespace tilescope {
namespace {

template <class Value>
void place(std::vector<Value>& into, const std::vector<size_t>& positions, const std::vector<Value>& values) {
    for (size_t i = 0; i < positions.size(); ++i) into[positions[i]] = values[i];
}

}  // namespace

bool Arrangement::shows(size_t axis) const {
    return std::ranges::count(rows, axis) + std::ranges::count(columns, axis) > 0;
}

Plane::Plane(Shape cells, Arrangement arrangement, Index slice)
    : cells_(std::move(cells)),
      arrangement_(std::move(arrangement)),
      slice_(std::move(slice)),
      rowShape_(picked(cells_.extents(), arrangement_.rows)),
      columnShape_(picked(cells_.extents(), arrangement_.columns)) {
    for (size_t axis = 0; axis < slice_.size(); ++axis) {
        if (arrangement_.shows(axis)) slice_[axis] = 0;
    }
}

bool Plane::fits(const Shape& cells, const Arrangement& arrangement, const Index& slice) {
    std::vector<bool> isShown(cells.rank());
    for (const std::vector<size_t>& side : {arrangement.rows, arrangement.columns}) {
        for (const size_t axis : side) {
            if (axis >= cells.rank() || isShown[axis]) return false;
            isShown[axis] = true;
        }
    }
    return cells.contains(slice) || (cells.count() == 0 && slice.size() == cells.rank());
}

Rect Plane::whole() const {
    return cells_.count() == 0 ? Rect() : Rect{{0, rowShape_.count()}, {0, columnShape_.count()}};
}

Index Plane::cellAt(Point point) const {
    Index cell = slice_;
    place(cell, arrangement_.rows, rowShape_.indexAt(point.row));
    place(cell, arrangement_.columns, columnShape_.indexAt(point.column));
    return cell;
}

Point Plane::pointOf(const Index& cell) const {
    return {rowShape_.offsetOf(picked(cell, arrangement_.rows)),
            columnShape_.offsetOf(picked(cell, arrangement_.columns))};
}

bool Plane::inSlice(const Index& cell) const {
    return cellAt(pointOf(cell)) == cell;
}

std::vector<Box> Plane::boxesOf(const Rect& rect) const {
    std::vector<Box> boxes;
    Box box = cellBox(slice_);
    for (const Box& rows : boxesOfRange(rowShape_, rect.rows)) {
        place(box, arrangement_.rows, rows);
        for (const Box& columns : boxesOfRange(columnShape_, rect.columns)) {
            place(box, arrangement_.columns, columns);
            boxes.push_back(box);
        }
    }
    return boxes;
}

}  // namespace tilescope

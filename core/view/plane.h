#pragma once

#include <optional>

#include "core/base/box.h"

namespace tilescope {

/// Which axes go down the rows and which along the columns, outermost first. The others are sliced.
struct Arrangement {
    std::vector<size_t> rows;
    std::vector<size_t> columns;

    bool shows(size_t axis) const;
    bool operator==(const Arrangement&) const = default;
};

struct Point {
    int64_t row = 0;
    int64_t column = 0;

    bool operator==(const Point&) const = default;
};

struct Rect {
    Range rows;
    Range columns;

    int64_t count() const { return rows.size() * columns.size(); }
    bool covers(const Rect& other) const { return rows.covers(other.rows) && columns.covers(other.columns); }
    Rect within(const Rect& other) const { return {rows.within(other.rows), columns.within(other.columns)}; }
    bool operator==(const Rect&) const = default;
};

inline Rect rectAt(Point point) {
    return {{point.row, point.row + 1}, {point.column, point.column + 1}};
}

/// A two-dimensional cut through an array of cells.
class Plane {
public:
    Plane() = default;
    /// `slice` has a coordinate for every axis; those of the axes shown do not matter.
    Plane(Shape cells, Arrangement arrangement, Index slice);

    /// Whether the constructor can take these, for those that come from outside.
    static bool fits(const Shape& cells, const Arrangement& arrangement, const Index& slice);

    const Shape& cells() const { return cells_; }
    const Arrangement& arrangement() const { return arrangement_; }
    const Index& slice() const { return slice_; }
    /// The extents of the axes nested on each side.
    const Shape& rowShape() const { return rowShape_; }
    const Shape& columnShape() const { return columnShape_; }
    /// Empty if the array is.
    Rect whole() const;

    Index cellAt(Point point) const;
    /// Where a cell shows, or would show in its own slice.
    Point pointOf(const Index& cell) const;
    bool inSlice(const Index& cell) const;
    /// The few boxes of the array that make up a rectangle.
    std::vector<Box> boxesOf(const Rect& rect) const;

    bool operator==(const Plane&) const = default;

private:
    Shape cells_;
    Arrangement arrangement_;
    Index slice_;
    Shape rowShape_;
    Shape columnShape_;
};

/// The entries at the given positions.
template <class Value>
std::vector<Value> picked(const std::vector<Value>& values, const std::vector<size_t>& positions) {
    std::vector<Value> result;
    result.reserve(positions.size());
    for (const size_t position : positions) result.push_back(values[position]);
    return result;
}

}  // namespace tilescope

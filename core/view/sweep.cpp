#include "core/view/sweep.h"

namespace tilescope {
namespace {

constexpr int64_t kFractalRows = 16;

/// A step's rows and columns.
Point unitSize(const Geometry& geometry, SweepUnit unit) {
    if (unit == SweepUnit::Window) return {1, geometry.columnShape().count()};
    return {unit == SweepUnit::Fractal ? kFractalRows : geometry.rowShape().count() / geometry.batch(),
            geometry.options().c0};
}

/// Steps down and across.
Point gridOf(const Geometry& geometry, SweepUnit unit) {
    const Point size = unitSize(geometry, unit);
    return {ceilDiv(geometry.rowShape().count(), size.row), ceilDiv(geometry.columnShape().count(), size.column)};
}

/// The padded positions that some taps read at some outputs, as ranges.
std::vector<Range> positionsOf(const Slide& slide, Range outs, Range taps) {
    constexpr int64_t kMostRanges = 24;
    const auto at = [&](int64_t out, int64_t tap) { return slide.reach(out, tap) + slide.before; };
    if (outs.size() * taps.size() > kMostRanges)
        return {{at(outs.begin, taps.begin), at(outs.end - 1, taps.end - 1) + 1}};
    std::vector<int64_t> positions;
    for (int64_t out = outs.begin; out < outs.end; ++out) {
        for (int64_t tap = taps.begin; tap < taps.end; ++tap) positions.push_back(at(out, tap));
    }
    std::ranges::sort(positions);
    std::vector<Range> ranges;
    for (const int64_t position : positions) {
        if (ranges.empty() || position > ranges.back().end) ranges.push_back({position, position});
        ranges.back().end = position + 1;
    }
    return ranges;
}

}  // namespace

int64_t sweepLength(const Geometry& geometry, SweepUnit unit) {
    const Point grid = gridOf(geometry, unit);
    return grid.row * grid.column;
}

Rect sweepStep(const Geometry& geometry, SweepUnit unit, int64_t step) {
    const Point size = unitSize(geometry, unit);
    const Point grid = gridOf(geometry, unit);
    const Point at = unit == SweepUnit::Fractal ? Point{step % grid.row, step / grid.row}
                                                : Point{step / grid.column, step % grid.column};
    return Rect{{at.row * size.row, (at.row + 1) * size.row}, {at.column * size.column, (at.column + 1) * size.column}}
        .within({{0, geometry.rowShape().count()}, {0, geometry.columnShape().count()}});
}

int64_t sweepStepOf(const Geometry& geometry, SweepUnit unit, Point cell) {
    const Point size = unitSize(geometry, unit);
    const Point grid = gridOf(geometry, unit);
    const Point at{cell.row / size.row, cell.column / size.column};
    return unit == SweepUnit::Fractal ? at.column * grid.row + at.row : at.row * grid.column + at.column;
}

std::vector<Rect> footprintInImage(const Geometry& geometry, const Rect& cells) {
    const Spatial<Slide>& slides = geometry.options().slides;
    std::vector<Rect> rects;
    for (const Box& rows : boxesOfRange(geometry.rowShape(), cells.rows)) {
        for (const Box& columns : boxesOfRange(geometry.columnShape(), cells.columns)) {
            for (const Range heights : positionsOf(slides[1], rows[2], columns[2])) {
                for (const Range widths : positionsOf(slides[2], rows[3], columns[3]))
                    rects.push_back({heights, widths});
            }
        }
    }
    return rects;
}

}  // namespace tilescope

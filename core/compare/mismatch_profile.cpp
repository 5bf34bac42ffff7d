#include "core/compare/mismatch_profile.h"

#include <numeric>

namespace tilescope {
namespace {

constexpr int64_t kMostBins = 1024;

AxisCounts emptyCounts(std::string name, int64_t extent) {
    const int64_t binSize = std::max<int64_t>(ceilDiv(extent, kMostBins), 1);
    return {std::move(name), extent, binSize, std::vector<int64_t>(ceilDiv(extent, binSize))};
}

/// Adds each row of a matrix to `columns`, and gives the sum of each row.
template <class Count>
std::vector<int32_t> foldRows(std::span<const Count> cells, std::vector<int32_t>& columns) {
    const size_t width = columns.size();
    int32_t* const sums = columns.data();
    std::vector<int32_t> rows(cells.size() / width);
    for (size_t row = 0; row < rows.size(); ++row) {
        const Count* const own = &cells[row * width];
        for (size_t i = 0; i < width; ++i) sums[i] += own[i];
        rows[row] = std::accumulate(own, own + width, 0);
    }
    return rows;
}

/// For each axis of a row-major array of marks, their sums over all the other axes.
std::vector<std::vector<int32_t>> sumsAlongEach(const Shape& shape, const uint8_t* marks) {
    std::vector<std::vector<int32_t>> sums(shape.rank());
    std::vector<int32_t> rows;
    for (size_t axis = shape.rank(); axis-- > 0;) {
        sums[axis].resize(shape[axis]);
        rows = axis + 1 == shape.rank() ? foldRows(std::span(marks, shape.count()), sums[axis])
                                        : foldRows<int32_t>(rows, sums[axis]);
    }
    return sums;
}

void addCounts(std::vector<AxisCounts>& whole, const std::vector<AxisCounts>& part) {
    for (size_t axis = 0; axis < whole.size(); ++axis) {
        std::ranges::transform(whole[axis].counts, part[axis].counts, whole[axis].counts.begin(), std::plus());
    }
}

}  // namespace

MismatchProfile::MismatchProfile(const Layout& layout) {
    for (size_t axis = 0; axis < layout.shape().rank(); ++axis)
        logical_.push_back(emptyCounts(layout.axes().nameAt(axis), layout.shape()[axis]));
    for (const Mapping::Part& part : layout.mapping().parts()) stored_.push_back(emptyCounts(part.name, part.extent));
}

void MismatchProfile::add(const Mapping& mapping, const Box& box, const uint8_t* mismatched) {
    const Shape shape = shapeOf(box);
    const std::vector<std::vector<int32_t>> sums = sumsAlongEach(shape, mismatched);
    for (size_t axis = 0; axis < box.size(); ++axis) {
        for (int64_t i = 0; i < shape[axis]; ++i)
            logical_[axis].counts[(box[axis].begin + i) / logical_[axis].binSize] += sums[axis][i];
    }
    for (size_t number = 0; number < stored_.size(); ++number) {
        const Mapping::Part& part = mapping.parts()[number];
        Index index = cornerOf(box);
        const auto count = [&](int64_t mismatches) {
            if (mismatches == 0) return;
            stored_[number].counts[part.of(mapping.virtualValue(part.virtualAxis, index)) / stored_[number].binSize] +=
                mismatches;
        };
        // A part of one logical axis follows from that axis's sums. Others need each element.
        if (const std::vector<size_t> axes = mapping.axesOf(part); axes.size() == 1) {
            for (const int64_t sum : sums[axes[0]]) {
                count(sum);
                ++index[axes[0]];
            }
            continue;
        }
        for (int64_t cell = 0; cell < shape.count(); ++cell, advance(index, box, box.size())) count(mismatched[cell]);
    }
}

void MismatchProfile::merge(const MismatchProfile& other) {
    addCounts(logical_, other.logical_);
    addCounts(stored_, other.stored_);
}

}  // namespace tilescope

#include "core/compare/mismatch_profile.h"

#include <numeric>

namespace tilescope {
namespace {

constexpr int64_t kMostBins = 1024;

AxisCounts emptyCounts(std::string name, int64_t extent) {
    const int64_t binSize = std::max<int64_t>(ceilDiv(extent, kMostBins), 1);
    return {std::move(name), extent, binSize, std::vector<int64_t>(ceilDiv(extent, binSize))};
}

/// The marks of a row-major array, summed over all axes but one.
std::vector<int64_t> sumAlong(const Shape& shape, size_t axis, const uint8_t* marks) {
    const int64_t inner = shape.strides()[axis];
    std::vector<int64_t> sums(shape[axis]);
    for (const uint8_t* end = marks + shape.count(); marks != end;) {
        for (int64_t& sum : sums) {
            sum += inner == 1 ? *marks : std::accumulate(marks, marks + inner, 0);
            marks += inner;
        }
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
    std::vector<std::vector<int64_t>> sums;
    for (size_t axis = 0; axis < box.size(); ++axis) {
        sums.push_back(sumAlong(shape, axis, mismatched));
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

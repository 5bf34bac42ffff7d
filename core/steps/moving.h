#pragma once

#include "core/convert/array.h"

/// Steps that only move elements. Like all steps, each reads no more than is asked of it, and only when it is asked.
namespace tilescope {

/// An axis of a result: a stretch of an axis of the source, or a new one of size 1.
struct PickedAxis {
    std::optional<size_t> from;
    Range range{0, 1};
};

/// Slices, transposes, and drops or adds axes, all at once. An axis that is not picked stays at its index in `at`.
ArrayPtr pickAxes(const ArrayPtr& array, const std::vector<PickedAxis>& axes, Index at);
/// The elements of a box, with as many axes.
ArrayPtr sliceOf(const ArrayPtr& array, const Box& box);
/// Axis i of the result is axis order[i].
ArrayPtr transposed(const ArrayPtr& array, std::span<const size_t> order);

/// The same elements in the same order. The count must stay.
ArrayPtr reshaped(const ArrayPtr& array, const Shape& shape);

/// Along one axis, the elements at a list of indices, which count from the end if they are negative. `spacing` is how
/// far apart they lie on the whole. Reading throws on one that is outside.
ArrayPtr takenAlong(const ArrayPtr& array, size_t axis, const ArrayPtr& indices, int64_t spacing);
/// The index from the front. Throws if it is outside.
int64_t indexAlong(const Shape& shape, size_t axis, int64_t index);

/// They have one type, and differ only along the axis.
ArrayPtr concatenated(const std::vector<ArrayPtr>& arrays, size_t axis);

}  // namespace tilescope

#pragma once

#include "core/convert/array.h"

/// Arrays that are made of other arrays. None reads anything until it is read itself.
namespace tilescope {

ArrayPtr castTo(DType dtype, const ArrayPtr& array);
/// Of arrays of one shape, in float64.
ArrayPtr sumOf(const std::vector<ArrayPtr>& arrays);
/// With the values along the last axis in ascending order, in float64.
ArrayPtr sortedRowsOf(const ArrayPtr& array);

/// A box as doubles.
Cells doublesOf(const Array& array, const Box& box);
std::vector<double> valuesIn(const Array& array, const Box& box, const Task& task = {});

}  // namespace tilescope

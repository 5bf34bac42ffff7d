#include "core/convert/array_views.h"

#include <cmath>

#include "core/number/cast.h"

namespace tilescope {

Cells doublesOf(const Array& array, const Box& box) {
    Cells cells{DType::Float64, Buffer(volumeOf(box) * sizeof(double))};
    decode(array.dtype(), array.read(box).values.data(),
           std::span(cells.values.as<double>(), static_cast<size_t>(volumeOf(box))));
    return cells;
}

ArrayPtr castTo(DType dtype, const ArrayPtr& array) {
    if (dtype == array->dtype()) return array;
    checkCast(array->dtype(), dtype);
    const auto read = [array, dtype](const Box& box) {
        Cells cells{dtype, Buffer(volumeOf(box) * cellBytes(dtype))};
        castCells(array->dtype(), array->read(box).values.data(), dtype, cells.values.data(), volumeOf(box));
        return cells;
    };
    return computedArray(dtype, array->shape(), array->axes(), read,
                         [array](const Box& box) { return array->effortOf(box); });
}

ArrayPtr sumOf(const std::vector<ArrayPtr>& arrays) {
    const auto read = [arrays](const Box& box) {
        Cells sums = doublesOf(*arrays.front(), box);
        for (const ArrayPtr& array : std::span(arrays).subspan(1)) {
            const Cells addends = doublesOf(*array, box);
            for (int64_t i = 0, count = volumeOf(box); i < count; ++i)
                sums.values.as<double>()[i] += addends.values.as<double>()[i];
        }
        return sums;
    };
    const ArrayPtr& first = arrays.front();
    return computedArray(DType::Float64, first->shape(), first->axes(), read, [first](const Box& box) {
        return first->effortOf(box) + Effort{2 * volumeOf(box), 0};
    });
}

ArrayPtr sortedRowsOf(const ArrayPtr& array) {
    if (array->shape().rank() == 0) return array;
    const auto read = [array](const Box& box) {
        const int64_t width = array->shape().extents().back();
        Box rows = box;
        rows.back() = {0, width};
        Cells cells = doublesOf(*array, rows);
        double* kept = cells.values.as<double>();
        for (double *row = kept, *end = kept + volumeOf(rows); row < end; row += width) {
            std::sort(row, std::partition(row, row + width, [](double value) { return !std::isnan(value); }));
            for (int64_t i = box.back().begin; i < box.back().end; ++i) *kept++ = row[i];
        }
        return cells;
    };
    return computedArray(DType::Float64, array->shape(), array->axes(), read,
                         [array](const Box& box) { return array->effortOf(box); });
}

std::vector<double> valuesIn(const Array& array, const Box& box, const Task& task) {
    std::vector<double> values(volumeOf(box));
    if (!values.empty()) decode(array.dtype(), array.read(box, task).values.data(), values);
    return values;
}

}  // namespace tilescope

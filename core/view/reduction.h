#pragma once

#include "core/convert/array.h"
#include "core/view/raster.h"

namespace tilescope {

enum class AxisMeasure : uint8_t { AbsMax, Mean };

/// One figure for each index of an axis, taken over all other axes. As in NumPy, a NaN makes its figure NaN.
struct AxisProfile {
    struct Peak {
        double figure = 0;
        Index element;  ///< The largest by magnitude at its index.
    };

    int64_t binSize = 1;
    std::vector<Extremes> bins;  ///< Of the figures of neighbouring indices.
    std::vector<Peak> largest;   ///< By magnitude, with NaN first.
};

AxisProfile reduceAlong(const Array& array, size_t axis, AxisMeasure reduction, const Task& task = {});

}  // namespace tilescope

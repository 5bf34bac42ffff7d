#pragma once

#include "core/ops/reference.h"

namespace tilescope::ops {

/// The values that share their indices up to some axis. The results are left in the first few.
struct Row {
    int64_t number;
    std::span<double> values;
    std::span<double> leeway;
};

/// Throws unless there are rows of values.
int64_t widthOf(const Shape& shape);
/// For rows that start at `firstAxis`. It keeps a whole row, or so many results along the last axis.
Reference byRows(const Reference& x, size_t firstAxis, std::optional<int64_t> kept,
                 const std::function<void(const Row&)>& function);
/// For rows along the last axis.
inline Reference byRows(const Reference& x, std::optional<int64_t> kept,
                        const std::function<void(const Row&)>& function) {
    return byRows(x, x.shape.rank() - 1, kept, function);
}

}  // namespace tilescope::ops

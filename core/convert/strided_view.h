#pragma once

#include "core/base/shape.h"
#include "core/base/task.h"
#include "core/tensor/byte_source.h"

namespace tilescope {

/// An array whose axes step through its cells by any strides, as NumPy's and PyTorch's views do. A stride may be 0.
struct StridedView {
    Shape shape;
    std::vector<int64_t> strides;  ///< In cells.

    static StridedView columnMajor(const Shape& shape);
    bool isRowMajor() const;
    /// Writes its cells of `width` bytes in row-major order, piece by piece.
    void copy(const ByteSource& source, int64_t width, ByteSink& sink, const Task& task) const;
};

}  // namespace tilescope

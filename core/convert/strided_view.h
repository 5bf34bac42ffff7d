#pragma once

#include "core/convert/array.h"

namespace tilescope {

/// An array whose axes step through its cells by any strides, as NumPy's and PyTorch's views do. A stride may be 0.
struct StridedView {
    Shape shape;
    std::vector<int64_t> strides;  ///< In cells.

    static StridedView columnMajor(const Shape& shape);
    bool isRowMajor() const;
    /// Its elements among some cells of a type of whole bytes.
    ArrayPtr over(const Bytes& cells, DType dtype) const;
};

}  // namespace tilescope

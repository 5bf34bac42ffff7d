#pragma once

#include "core/base/buffer.h"
#include "core/layout/layout.h"
#include "core/number/decode.h"
#include "core/tensor/byte_source.h"

namespace tilescope {

/// A view of bytes with a type and a layout. Copies share the bytes.
struct Tensor {
    DType dtype = DType::UInt8;
    Layout layout;
    Bytes bytes;

    const Shape& shape() const { return layout.shape(); }
    const Mapping& mapping() const { return layout.mapping(); }

    /// The cells of a box of the layout's parts, row-major, padding included.
    Buffer readWindow(const Box& window) const;
    Effort effortOfWindow(const Box& window) const;
    Scalar cellAt(int64_t offset) const;
    Scalar elementAt(const Index& index) const { return cellAt(mapping().offsetOf(index)); }
};

}  // namespace tilescope

#pragma once

#include "core/base/pieces.h"
#include "core/base/task.h"
#include "core/convert/plan.h"
#include "core/number/cast.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// How 4-bit values are written.
enum class Nibbles : uint8_t { Packed, OnePerByte };

/// Anything that can fill a window of a mapping of its shape. The padding is zero already.
struct Producer {
    DType dtype;
    std::function<void(const Window&, std::byte* cells)> fill;
    EffortOf effortOf;  ///< Of a logical box.
};

CastLosses convert(const Producer& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task = {},
                   Nibbles nibbles = Nibbles::Packed);

/// Writes the tensor's storage in another mapping of its shape and another type, piece by piece, on all threads.
/// Padding becomes zero bytes. Values keep their bits if the type stays.
CastLosses convert(const Tensor& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task = {},
                   Nibbles nibbles = Nibbles::Packed);

/// The same, into memory.
Tensor converted(const Tensor& source, const Layout& target, DType dtype);

}  // namespace tilescope

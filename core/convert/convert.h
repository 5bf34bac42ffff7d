#pragma once

#include "core/convert/array.h"
#include "core/number/cast.h"

namespace tilescope {

/// How 4-bit values are written.
enum class Nibbles : uint8_t { Packed, OnePerByte };

/// Writes the elements as storage in a mapping of their shape and in a type, piece by piece, on all threads.
/// Padding becomes zero bytes. Values keep their bits if the type stays.
CastLosses convert(const Array& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task = {},
                   Nibbles nibbles = Nibbles::Packed);
CastLosses convert(const Tensor& source, const Mapping& target, DType dtype, ByteSink& sink, const Task& task = {},
                   Nibbles nibbles = Nibbles::Packed);

/// The same, into memory.
Tensor converted(const Tensor& source, const Layout& target, DType dtype);

}  // namespace tilescope

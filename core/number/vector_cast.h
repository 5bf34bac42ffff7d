#pragma once

#include <cstddef>
#include <span>

#include "core/number/cast.h"

/// Casts between the usual types, many cells at a time. They give the bits and counts that castEachCell gives.
namespace tilescope::kernels {

/// The kernels take a multiple of this many cells, each aligned to its own size.
constexpr int64_t kVectorCells = 16;

/// All real types but the 64-bit integers.
bool isVectorSource(DType dtype);
/// All real types but the integers of 32 and 64 bits.
bool isVectorTarget(DType dtype);

/// How many cells from the front the kernels can take.
inline int64_t vectorShare(DType dtype, const std::byte* cells, int64_t count) {
    return reinterpret_cast<uintptr_t>(cells) % cellBytes(dtype) == 0 ? count - count % kVectorCells : 0;
}

void decodeDoubles(DType dtype, const std::byte* cells, std::span<double> values);
CastLosses castVectors(DType from, const std::byte* source, DType to, std::byte* target, int64_t count);

}  // namespace tilescope::kernels

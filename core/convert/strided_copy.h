#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/box.h"
#include "core/base/loop.h"

namespace tilescope {

/// Nested loops, in any order, that move cells between two buffers. Strides are in cells.
struct StridedBox {
    int64_t from = 0;
    int64_t to = 0;
    std::vector<Loop> loops;
};

enum class Stores : uint8_t {
    Cached,
    Streamed,  ///< Past the cache, which a large target would only flush.
};

/// Copies cells of `width` bytes: 1, 2, 4, 8 or 16.
void copyStrided(StridedBox box, int64_t width, const std::byte* from, std::byte* to, Stores stores = Stores::Cached);
/// Sets the bytes that the box would write.
void fillStrided(StridedBox box, std::byte value, std::byte* to);

/// The cells that two boxes have in common, where each box lies row-major in a buffer of its own.
StridedBox overlapOf(const Box& fromBox, const Box& toBox);
/// Copies those cells.
void copyBox(const std::byte* from, const Box& fromBox, std::byte* to, const Box& toBox, int64_t width,
             Stores stores = Stores::Cached);

}  // namespace tilescope

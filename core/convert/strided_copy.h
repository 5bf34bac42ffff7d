#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilescope {

/// One loop of a copy. Strides are in cells.
struct Loop {
    int64_t count = 1;
    int64_t fromStride = 0;
    int64_t toStride = 0;

    bool operator==(const Loop&) const = default;
};

/// Nested loops, in any order, that move cells between two buffers.
struct StridedBox {
    int64_t from = 0;
    int64_t to = 0;
    std::vector<Loop> loops;
};

/// Copies cells of `width` bytes: 1, 2, 4, 8 or 16.
void copyStrided(StridedBox box, int64_t width, const std::byte* from, std::byte* to);
/// Sets the bytes that the box would write.
void fillStrided(StridedBox box, std::byte value, std::byte* to);

}  // namespace tilescope

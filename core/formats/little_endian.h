#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tilescope {

/// The unsigned number of `width` bytes, at most 8, at an offset. Bytes past the end count as zero.
inline uint64_t littleEndian(std::string_view bytes, size_t offset, size_t width) {
    uint64_t number = 0;
    if (offset < bytes.size()) std::memcpy(&number, bytes.data() + offset, std::min(width, bytes.size() - offset));
    return number;
}

/// A size that a file states, cut to one beyond any file, so that a few of them add up within 64 bits.
inline int64_t boundedSize(uint64_t size) {
    return static_cast<int64_t>(std::min(size, uint64_t{1} << 60));
}

}  // namespace tilescope

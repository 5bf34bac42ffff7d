#pragma once

#include <compare>
#include <cstdint>

namespace tilescope {

/// One loop of a copy.
struct Loop {
    int64_t count = 1;
    int64_t fromStride = 0;
    int64_t toStride = 0;

    auto operator<=>(const Loop&) const = default;
};

}  // namespace tilescope

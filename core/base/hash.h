#pragma once

#include <cstdint>
#include <functional>

namespace tilescope {

/// Of any values that the standard library can hash. It holds for one run of the program only.
template <class... Values>
uint64_t hashOf(const Values&... values) {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    uint64_t hash = 0;
    ((hash = (hash ^ hash >> 32 ^ std::hash<Values>()(values)) * kOdd), ...);
    return hash;
}

}  // namespace tilescope

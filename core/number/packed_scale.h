#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace tilescope {

/// The scale of a quantised operator, which Ascend packs into 64 bits.
struct PackedScale {
    double factor = 1;     ///< Bits 13 to 31 are the top of a float32.
    int offset = 0;        ///< Bits 37 to 45, signed. It is for 8-bit integer output.
    bool isSigned = true;  ///< Bit 46: that output is signed.

    static PackedScale of(uint64_t bits) {
        return {std::bit_cast<float>(static_cast<uint32_t>(bits & 0xFFFFE000)),
                (static_cast<int>(bits >> 37 & 0x1FF) ^ 0x100) - 0x100, (bits >> 46 & 1) != 0};
    }

    /// Whether the bits could well be one, and not just any integer.
    static bool isPlausible(uint64_t bits) {
        const double size = std::abs(of(bits).factor);
        return bits >> 47 == 0 && size > 0x1p-40 && size < 0x1p40;
    }

    /// The 8-bit integer of a value that has been scaled.
    double quantised(double scaled) const {
        return std::clamp(std::nearbyint(scaled) + offset, isSigned ? -128.0 : 0.0, isSigned ? 127.0 : 255.0);
    }
};

}  // namespace tilescope

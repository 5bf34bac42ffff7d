#pragma once

#include <cstdint>

namespace tilescope {

/// CuTe's Sw<B,M,S>, the last step from an index to an offset. B bits of the offset flip the B bits that lie S
/// further down, above the lowest M:
///
///   Sw<3,3,3>   offset  … y y y  x x x  u u u        124 = 001 111 100
///               becomes … y y y  x^y    u u u        116 = 001 110 100
///
/// So units of 2^M cells change places within blocks of 2^(M+B), and doing it twice undoes it.
struct Swizzle {
    int bits = 0;
    int base = 0;
    int shift = 0;

    explicit operator bool() const { return bits != 0; }
    int64_t unit() const { return int64_t{1} << base; }
    int64_t block() const { return unit() << bits; }
    int64_t mask() const { return (block() - unit()) << shift; }
    int64_t operator()(int64_t offset) const { return offset ^ ((offset & mask()) >> shift); }
};

}  // namespace tilescope

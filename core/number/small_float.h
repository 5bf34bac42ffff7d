#pragma once

#include "core/number/dtype.h"

namespace tilescope {

/// A sign, an exponent and a mantissa, with subnormals. The codes here are without the sign.
struct FloatFields {
    int exponentBits;
    int mantissaBits;
    uint32_t largestCode;
    uint32_t overflowCode;
    uint32_t nanCode;

    constexpr int bits() const { return 1 + exponentBits + mantissaBits; }
    constexpr bool hasInfinity() const { return overflowCode > largestCode && overflowCode != nanCode; }
    constexpr int bias() const { return (1 << (exponentBits - 1)) - 1; }
    constexpr uint32_t signBit() const { return 1U << (exponentBits + mantissaBits); }
};

/// Of float16, bfloat16, e4m3fn, e5m2 or e2m1.
constexpr FloatFields fieldsOf(DType dtype) {
    switch (dtype) {
        case DType::Float16: return {5, 10, 0x7BFF, 0x7C00, 0x7E00};
        case DType::BFloat16: return {8, 7, 0x7F7F, 0x7F80, 0x7FC0};
        case DType::Float8E4M3: return {4, 3, 0x7E, 0x7F, 0x7F};
        case DType::Float8E5M2: return {5, 2, 0x7B, 0x7C, 0x7E};
        default: return {2, 1, 7, 7, 0};
    }
}

/// The value of a code of a float type of at most 16 bits.
double smallFloatValue(DType dtype, uint32_t code);

/// The code nearest to `value`, by the type's own rules for ties, overflow and NaN.
uint32_t smallFloatCode(DType dtype, double value);

/// The distance between neighbouring values of any type at this magnitude: one unit in the last place.
double stepAt(DType dtype, double magnitude);

}  // namespace tilescope

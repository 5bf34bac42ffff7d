#include "core/number/small_float.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

namespace tilescope {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

double fieldsValue(const FloatFields& fields, uint32_t code) {
    const uint32_t magnitude = code & (fields.signBit() - 1);
    const int exponent = static_cast<int>(magnitude >> fields.mantissaBits);
    const uint32_t one = 1U << fields.mantissaBits;
    double value = std::ldexp((magnitude & (one - 1)) | (exponent > 0 ? one : 0),
                              std::max(exponent, 1) - fields.bias() - fields.mantissaBits);
    if (magnitude > fields.largestCode) {
        value = magnitude == fields.overflowCode && magnitude != fields.nanCode ? kInfinity : kNaN;
    }
    return (code & fields.signBit()) != 0 ? -value : value;
}

uint32_t fieldsCode(const FloatFields& fields, double value) {
    constexpr int kDoubleMantissa = 52;
    constexpr int kDoubleBias = 1023;
    const uint32_t sign = std::signbit(value) ? fields.signBit() : 0;
    if (std::isnan(value)) return fields.nanCode == 0 ? 0 : sign | fields.nanCode;

    const auto bits = std::bit_cast<uint64_t>(std::abs(value));
    const int exponent = static_cast<int>(bits >> kDoubleMantissa) - kDoubleBias + fields.bias();
    const int dropped = kDoubleMantissa - fields.mantissaBits + std::max(1 - exponent, 0);
    if (dropped > kDoubleMantissa + 1) return sign;
    constexpr uint64_t kOne = uint64_t{1} << kDoubleMantissa;
    const uint64_t significand = (bits & (kOne - 1)) | kOne;
    const uint64_t rounded =
        (significand + (uint64_t{1} << (dropped - 1)) - 1 + ((significand >> dropped) & 1)) >> dropped;
    // The leading one adds itself to the exponent, and so does a carry out of the mantissa.
    const uint64_t code = (static_cast<uint64_t>(std::max(exponent - 1, 0)) << fields.mantissaBits) + rounded;
    return sign | (code > fields.largestCode ? fields.overflowCode : static_cast<uint32_t>(code));
}

constexpr uint32_t kE8M0NaN = 0xFF;
constexpr int kE8M0Bias = 127;

uint32_t e8m0Code(double value) {
    if (!std::isfinite(value) || value <= 0) return kE8M0NaN;
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return std::clamp<int>(exponent + kE8M0Bias - (fraction < 0.75 ? 1 : 0), 0, kE8M0NaN);
}

constexpr uint32_t kHiFloatSign = 0x80;
constexpr uint32_t kHiFloatInfinity = 0x6F;

/// Reads the infinity code as the finite value that its bits spell, which makes it a neighbour to round to.
double hiFloatMagnitude(uint32_t code) {
    if (code < 0x08) return code == 0 ? 0 : std::ldexp(1, static_cast<int>(code) - 23);
    if (code < 0x10) return 1 + (code & 7) / 8.0;
    const int exponentBits = static_cast<int>(code >> 5);
    const int mantissaBits = exponentBits < 2 ? 3 : 4 - exponentBits;
    const int exponent = (1 << exponentBits) + static_cast<int>((code >> mantissaBits) & ((1U << exponentBits) - 1));
    const bool negative = ((code >> (mantissaBits + exponentBits)) & 1) != 0;
    const uint32_t one = 1U << mantissaBits;
    return std::ldexp(one | (code & (one - 1)), (negative ? -exponent : exponent) - mantissaBits);
}

double hiFloatValue(uint32_t code) {
    if (code == kHiFloatSign) return kNaN;
    const uint32_t magnitude = code & ~kHiFloatSign;
    const double value = magnitude == kHiFloatInfinity ? kInfinity : hiFloatMagnitude(magnitude);
    return (code & kHiFloatSign) != 0 ? -value : value;
}

uint32_t hiFloatCode(double value) {
    struct Step {
        double from;
        uint32_t code;
    };
    static const auto steps = [] {
        std::array<Step, kHiFloatSign> sorted{};
        for (uint32_t code = 0; code < sorted.size(); ++code) sorted[code] = {hiFloatMagnitude(code), code};
        std::ranges::sort(sorted, {}, &Step::from);
        for (size_t i = sorted.size(); i-- > 1;) sorted[i].from = (sorted[i].from + sorted[i - 1].from) / 2;
        return sorted;
    }();
    if (std::isnan(value)) return kHiFloatSign;
    const uint32_t code = std::prev(std::ranges::upper_bound(steps, std::abs(value), {}, &Step::from))->code;
    return code != 0 && value < 0 ? code | kHiFloatSign : code;
}

}  // namespace

double smallFloatValue(DType dtype, uint32_t code) {
    if (dtype == DType::HiFloat8) return hiFloatValue(code);
    if (dtype == DType::Float8E8M0) return code == kE8M0NaN ? kNaN : std::ldexp(1, static_cast<int>(code) - kE8M0Bias);
    return fieldsValue(fieldsOf(dtype), code);
}

uint32_t smallFloatCode(DType dtype, double value) {
    if (dtype == DType::HiFloat8) return hiFloatCode(value);
    if (dtype == DType::Float8E8M0) return e8m0Code(value);
    return fieldsCode(fieldsOf(dtype), value);
}

double stepAt(DType dtype, double magnitude) {
    if (isInteger(dtype)) return 1;
    constexpr uint64_t kExponentMask = uint64_t{0x7FF} << 52;
    const auto power = std::bit_cast<double>(std::bit_cast<uint64_t>(magnitude) & kExponentMask);
    const DTypeTraits& traits = traitsOf(dtype);
    int mantissaBits = traits.mantissaBits;
    if (dtype == DType::HiFloat8) {
        for (const double border : {0x1p4, 0x1p8, 0x1p16}) mantissaBits -= power >= border || power <= 1 / border;
    }
    return std::max(power / static_cast<double>(int64_t{1} << mantissaBits), traits.smallestPositive);
}

}  // namespace tilescope

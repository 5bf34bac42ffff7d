#include "core/number/number_text.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <vector>

#include "core/number/cast.h"

namespace tilescope {
namespace {

uint64_t codeOf(const Scalar& scalar) {
    uint64_t code = 0;
    std::memcpy(&code, scalar.bytes.data(), sizeof code);
    return code;
}

double valueOf(const std::string& text) {
    double value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

/// The widths of a code's fields, from the top bit down.
std::vector<int> fieldWidths(const Scalar& scalar) {
    const DTypeTraits& traits = traitsOf(scalar.dtype);
    if (isInteger(scalar.dtype) || scalar.dtype == DType::Float8E8M0) {
        std::vector<int> bytes(cellBytes(scalar.dtype), std::min(traits.bits, 8));
        return bytes;
    }
    if (scalar.dtype != DType::HiFloat8) return {1, traits.bits - 1 - traits.mantissaBits, traits.mantissaBits};
    const auto magnitude = static_cast<int>(codeOf(scalar) & 0x7F);
    if (magnitude < 0x10) return {1, 4, 3};
    if (magnitude < 0x20) return {1, 3, 1, 3};
    const int exponentBits = magnitude >> 5;
    return {1, 2, 1 + exponentBits, 4 - exponentBits};
}

}  // namespace

std::string numberText(double value, int digits) {
    if (std::isnan(value)) return "NaN";
    if (std::isinf(value)) return value > 0 ? "+Inf" : "-Inf";
    const double magnitude = std::abs(value);
    if (magnitude >= std::pow(10, digits) - 0.5 && magnitude < 1e5) return fmt::format("{:.0f}", value);
    std::string text = fmt::format("{:.{}g}", value, digits);
    if (const size_t e = text.find('e'); e != std::string::npos) {
        text = fmt::format("{}e{}", text.substr(0, e), std::stoi(text.substr(e + 1)));
    }
    return text;
}

std::string upperBoundText(double value) {
    const double nearest = valueOf(fmt::format("{:.2e}", value));
    return numberText(nearest >= value ? nearest : nearest + std::pow(10, std::floor(std::log10(value)) - 2), 3);
}

std::string valueText(DType dtype, double value) {
    constexpr int kDoubleDigits = 17;
    if (!std::isfinite(value)) return numberText(value);
    if (value == std::floor(value) && (isInteger(dtype) || std::abs(value) < 1e9)) return fmt::format("{:.0f}", value);
    for (int digits = 4; digits < kDoubleDigits; ++digits) {
        std::string text = numberText(value, digits);
        if (roundedTo(dtype, valueOf(text)) == value) return text;
    }
    return numberText(value, kDoubleDigits);
}

std::string valueText(const Scalar& scalar) {
    if (scalar.dtype == DType::UInt64) return std::to_string(codeOf(scalar));
    if (scalar.dtype == DType::Int64) return std::to_string(static_cast<int64_t>(codeOf(scalar)));
    if (!isComplex(scalar.dtype)) return valueText(scalar.dtype, scalar.value());
    const DType half = componentOf(scalar.dtype);
    const std::string real = valueText(half, Scalar::at(half, scalar.bytes.data(), 0).value());
    const std::string imaginary = valueText(half, Scalar::at(half, scalar.bytes.data(), 1).value());
    return fmt::format("{}{}{}j", real, imaginary.starts_with('-') || imaginary.starts_with('+') ? "" : "+", imaginary);
}

std::string hexText(const Scalar& scalar) {
    const DType half = componentOf(scalar.dtype);
    const auto hex = [&](int64_t number) {
        return fmt::format("0x{:0{}X}", codeOf(Scalar::at(half, scalar.bytes.data(), number)), bitsOf(half) / 4);
    };
    return isComplex(scalar.dtype) ? hex(0) + " " + hex(1) : hex(0);
}

std::string bitFieldsText(const Scalar& scalar) {
    if (isComplex(scalar.dtype)) return {};
    std::string text = fmt::format("{:0{}b}", codeOf(scalar), bitsOf(scalar.dtype));
    size_t at = 0;
    for (const int width : fieldWidths(scalar)) {
        at += width;
        if (at < text.size()) text.insert(at++, " ");
    }
    return text;
}

}  // namespace tilescope

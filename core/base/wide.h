#pragma once

#include <cmath>
#include <compare>
#include <concepts>
#include <cstdint>

namespace tilescope {

/// A real number for the rare work that a double cannot do. It holds every 64-bit integer, its sums are compensated,
/// and the square of any double is within its range. It is (high + low) · 2^scale, where `low` is what rounding `high`
/// left over, so it gives the same bits on every processor.
class Wide {
public:
    Wide() = default;
    Wide(double value) : Wide(value, 0, 0) {}
    template <std::integral Integer>
    Wide(Integer value) {
        // Either half is exact as a double.
        const Integer lowHalf = value & 0x7fffffff;
        *this = sumOf(static_cast<double>(value - lowHalf), static_cast<double>(lowHalf), 0, 0);
    }
    /// From what high(), low() and scale() gave.
    static Wide ofParts(double high, double low, int scale) { return sumOf(high, low, 0, scale); }

    double high() const { return high_; }
    double low() const { return low_; }
    int scale() const { return scale_; }

    explicit operator double() const { return scale_ == 0 ? high_ : std::ldexp(high_, scale_); }
    /// A whole number modulo 2^64, as a cell of a 64-bit integer type holds it.
    uint64_t bits() const { return bitsOfWhole(high_) + bitsOfWhole(low_); }
    Wide root() const { return {std::sqrt(scale_ % 2 == 0 ? high_ : 2 * high_), 0, scale_ >> 1}; }

    Wide operator-() const { return {-high_, -low_, scale_}; }
    friend Wide operator+(Wide a, Wide b) {
        if (a.high_ == 0 || b.high_ == 0) return a.high_ == 0 ? b : a;
        if (a.scale_ < b.scale_) a.rescale(b.scale_);
        if (b.scale_ < a.scale_) b.rescale(a.scale_);
        return sumOf(a.high_, b.high_, a.low_ + b.low_, a.scale_);
    }
    friend Wide operator-(Wide a, Wide b) { return a + -b; }
    friend Wide operator*(Wide a, Wide b) {
        const double product = a.high_ * b.high_;
        const double rest = std::fma(a.high_, b.high_, -product) + (a.high_ * b.low_ + a.low_ * b.high_);
        return sumOf(product, 0, rest, a.scale_ + b.scale_);
    }
    friend Wide operator/(Wide a, Wide b) {
        const double quotient = a.high_ / b.high_;
        const double rest = (std::fma(-quotient, b.high_, a.high_) + (a.low_ - quotient * b.low_)) / b.high_;
        return sumOf(quotient, 0, std::isinf(b.high_) ? 0 : rest, a.scale_ - b.scale_);
    }
    Wide& operator+=(Wide other) { return *this = *this + other; }

    friend std::partial_ordering operator<=>(Wide a, Wide b) {
        if (a.scale_ != b.scale_) return (a - b).high_ <=> 0.0;
        return a.high_ == b.high_ ? a.low_ <=> b.low_ : a.high_ <=> b.high_;
    }
    friend bool operator==(Wide a, Wide b) { return std::is_eq(a <=> b); }

private:
    /// Keeps `high` so far from the ends of a double's range that no single operation can reach them.
    Wide(double high, double low, int scale) : high_(high), low_(low), scale_(scale) {
        if (std::abs(high) >= 0x1p-256 && std::abs(high) <= 0x1p256) return;
        if (high != 0 && std::isfinite(high)) {
            rescale(scale + std::ilogb(high));
        } else {
            low_ = 0;
            scale_ = 0;
        }
    }

    /// Knuth's sum of two doubles that loses nothing, with a `rest` that is small beside them.
    static Wide sumOf(double a, double b, double rest, int scale) {
        const double sum = a + b;
        if (!std::isfinite(sum)) return {sum, 0, 0};
        const double ofB = sum - a;
        rest += (a - (sum - ofB)) + (b - ofB);
        const double high = sum + rest;
        return {high, rest - (high - sum), scale};
    }

    static uint64_t bitsOfWhole(double whole) {
        const auto bits =
            static_cast<uint64_t>(std::abs(whole) < 0x1p64 ? std::abs(whole) : std::fmod(std::abs(whole), 0x1p64));
        return whole < 0 ? 0 - bits : bits;
    }

    void rescale(int scale) {
        high_ = std::ldexp(high_, scale_ - scale);
        low_ = std::ldexp(low_, scale_ - scale);
        scale_ = scale;
    }

    double high_ = 0;
    double low_ = 0;
    int scale_ = 0;
};

}  // namespace tilescope

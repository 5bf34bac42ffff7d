#pragma once

#include <complex>

#include "core/base/wide.h"

/// The same questions for the three kinds of value that cells decode to: double, Wide and complex.
namespace tilescope {

template <class Value>
constexpr bool kIsComplexValue = std::is_same_v<Value, std::complex<double>>;

inline double magnitudeOf(double value) {
    return std::abs(value);
}
inline Wide magnitudeOf(Wide value) {
    return value.high() < 0 ? -value : value;
}
inline double magnitudeOf(std::complex<double> value) {
    return std::abs(value);
}

inline bool isFinite(double value) {
    return std::isfinite(value);
}
inline bool isFinite(Wide value) {
    return std::isfinite(value.high());
}
inline bool isFinite(std::complex<double> value) {
    return std::isfinite(value.real()) && std::isfinite(value.imag());
}

inline bool isNaN(double value) {
    return std::isnan(value);
}
inline bool isNaN(Wide value) {
    return std::isnan(value.high());
}
inline bool isNaN(std::complex<double> value) {
    return std::isnan(value.real()) || std::isnan(value.imag());
}

inline double realOf(double value) {
    return value;
}
inline double realOf(Wide value) {
    return static_cast<double>(value);
}
inline double realOf(std::complex<double> value) {
    return value.real();
}

}  // namespace tilescope

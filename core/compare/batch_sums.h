#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

/// The arithmetic of a comparison is summed in batches, each from its first element to its last.
namespace tilescope {

constexpr int64_t kBatchSize = 1024;
/// An expected value of this size is taken for an attention mask.
constexpr double kMaskMagnitude = 4096;
/// Beyond these, a square could leave the range of a double.
constexpr double kLargestOrdinary = 1e100;
constexpr double kSmallestOrdinary = 1e-100;

/// Of one side's finite values.
struct MomentSums {
    double low = 0, high = 0;
    double first = 0;
    double shift = 0;    ///< The mean, less `first`.
    double squares = 0;  ///< Of the distances from the mean.
};

/// Of the expected values that are no mask.
struct MagnitudeSums {
    double logs = 0;  ///< Of those that are not zero.
    double logCount = 0;
    double squares = 0;
    double squareCount = 0;
};

template <class Real>
struct ErrorSums {
    Real ab = 0, aa = 0, bb = 0;
    Real distance = 0, squaredDistance = 0, relative = 0;
    Real p = 0, pMinusQ = 0, divergence = 0;
    Real maxDistance = 0, maxRelative = 0;
};

/// Maps a side onto [2^-23, 1] by its own extremes, as the Kullback-Leibler divergence asks.
template <class Real>
struct UnitScale {
    static constexpr double kFloor = 0x1p-23;
    Real lowest;
    Real factor;
};

/// Up to this relative gap, a term of the divergence comes from a series.
constexpr double kSeriesGap = 0.01;

/// The other terms need a logarithm. The library's has no vector form, so the scalar and the vector code share this
/// one: ln(m · 2^e) = e · ln 2 + 2 · (s + s³/3 + s⁵/5 + …), where m lies between √½ and √2, and s = (m − 1) / (m + 1).
/// The series is summed in two halves, which a processor works on at once.
constexpr std::array<std::array<double, 2>, 5> kLogSeries{
    {{1.0 / 17, 1.0 / 19}, {1.0 / 13, 1.0 / 15}, {1.0 / 9, 1.0 / 11}, {1.0 / 5, 1.0 / 7}, {1.0, 1.0 / 3}}};
constexpr int64_t kRootOfHalfBits = std::bit_cast<int64_t>(std::numbers::sqrt2 / 2);
constexpr int kMantissaBitsOfDouble = 52;

}  // namespace tilescope

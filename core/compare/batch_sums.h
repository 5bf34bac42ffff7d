#pragma once

#include <cmath>
#include <cstdint>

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

}  // namespace tilescope

#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/compare/batch_sums.h"

/// Sums several batches at once, one to a lane. Each is still summed in order, so the results are those of the scalar
/// code, bit for bit, with vectors of any width.
namespace tilescope::kernels {

constexpr int64_t kAbreast = 8;

/// Element i of batch n is at `i * kAbreast + n`.
struct Abreast {
    const double* a;
    const double* b;
};

/// None for a batch that is left to the scalar code, because a value in it is not finite, or is extreme.
template <class Sums>
using EachBatch = std::array<std::optional<Sums>, kAbreast>;

struct SurveySums {
    MomentSums a;
    MomentSums b;
    MagnitudeSums magnitudes;
};

EachBatch<SurveySums> surveyBatches(Abreast values);
EachBatch<ErrorSums<double>> measureBatches(Abreast values, UnitScale<double> scaleA, UnitScale<double> scaleB);

struct FiniteSums {
    MomentSums moments;
    int64_t zeros = 0;
};

/// Of one batch, which it sums in kAbreast interleaved strands. None if a value is not finite.
std::optional<FiniteSums> sumFloats(const float* batch);
std::optional<FiniteSums> sumIntegers(const int32_t* batch);

/// The records of a comparison so far. An element that could break one is notable, as is any that is not finite.
struct Records {
    double rtol = 0, atol = 0;
    double passingAtol = 0;
    double peak = 0, signal = 0;
    double excess = 0;    ///< Of a mismatch over its tolerance.
    double distance = 0;  ///< Of a match.
    /// In the last place, which is at least `smallestStep`, and `relativeStep` of the power of two below |b|.
    double steps = 0, relativeStep = 0, smallestStep = 0;
};

/// Sets a byte for each finite pair that mismatches, and another for each that is notable.
void screen(std::span<const double> a, const double* b, const Records& records, uint8_t* mismatched, uint8_t* notable);

}  // namespace tilescope::kernels

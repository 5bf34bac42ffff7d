#include "core/compare/vector_sums.h"

#include <algorithm>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/compare/vector_sums.cpp"
#include <hwy/foreach_target.h>
// The order matters.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilescope::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Doubles = hn::CappedTag<double, kAbreast>;
using Vector = hn::Vec<Doubles>;
constexpr Doubles kDoubles;
constexpr int64_t kLanes = hn::MaxLanes(kDoubles);

HWY_INLINE Vector all(double value) {
    return hn::Set(kDoubles, value);
}

HWY_INLINE Vector row(const double* values, int64_t element) {
    return hn::LoadU(kDoubles, values + element * kAbreast);
}

HWY_INLINE double laneOf(Vector vector, int64_t lane) {
    std::array<double, kLanes> lanes;
    hn::StoreU(vector, kDoubles, lanes.data());
    return lanes[lane];
}

/// Fills the sums of as many batches as a vector has lanes, and drops those that it cannot vouch for.
void sumMoments(const double* values, MomentSums SurveySums::*side, std::optional<SurveySums>* sums) {
    const Vector first = row(values, 0);
    Vector low = first;
    Vector high = first;
    Vector sum = all(0);
    Vector smallest = all(1);
    for (int64_t i = 0; i < kBatchSize; ++i) {
        const Vector value = row(values, i);
        // Not Min and Max, which differ on the sign of zero.
        low = hn::IfThenElse(value < low, value, low);
        high = hn::IfThenElse(high < value, value, high);
        sum += value - first;
        smallest = hn::Min(smallest, hn::IfThenElse(value == all(0), all(1), hn::Abs(value)));
    }
    const Vector shift = sum / all(kBatchSize);
    Vector squares = all(0);
    for (int64_t i = 0; i < kBatchSize; ++i) {
        const Vector gap = row(values, i) - first - shift;
        squares += gap * gap;
    }
    for (int64_t lane = 0; lane < kLanes; ++lane) {
        const MomentSums own{laneOf(low, lane), laneOf(high, lane), laneOf(first, lane), laneOf(shift, lane),
                             laneOf(squares, lane)};
        const bool ordinary = std::isfinite(own.squares) && std::max(-own.low, own.high) <= kLargestOrdinary &&
                              laneOf(smallest, lane) >= kSmallestOrdinary;
        if (!ordinary) sums[lane].reset();
        if (std::optional<SurveySums>& kept = sums[lane]) (*kept).*side = own;
    }
}

void sumMagnitudes(const double* values, std::optional<SurveySums>* sums) {
    Vector logs = all(0);
    Vector logCount = all(0);
    Vector squares = all(0);
    Vector squareCount = all(0);
    for (int64_t i = 0; i < kBatchSize; ++i) {
        const Vector magnitude = hn::Abs(row(values, i));
        const auto unmasked = magnitude < all(kMaskMagnitude);
        const auto ordinary = hn::And(unmasked, magnitude > all(0));
        const Vector bits = hn::ConvertTo(kDoubles, hn::BitCast(hn::RebindToSigned<Doubles>(), magnitude));
        logs += hn::IfThenElseZero(ordinary, bits * all(0x1p-52) - all(1023));
        logCount += hn::IfThenElseZero(ordinary, all(1));
        squares += hn::IfThenElseZero(ordinary, magnitude * magnitude);
        squareCount += hn::IfThenElseZero(unmasked, all(1));
    }
    for (int64_t lane = 0; lane < kLanes; ++lane) {
        sums[lane] = {.magnitudes = {laneOf(logs, lane), laneOf(logCount, lane), laneOf(squares, lane),
                                     laneOf(squareCount, lane)}};
    }
}

HWY_INLINE Vector scaled(Vector values, UnitScale<double> scale) {
    return hn::Max((values - all(scale.lowest)) * all(scale.factor), all(UnitScale<double>::kFloor));
}

HWY_INLINE Vector logarithmsOf(Vector values) {
    const hn::RebindToSigned<Doubles> integers;
    const auto bits = hn::BitCast(integers, values);
    const auto exponent = hn::ShiftRight<kMantissaBitsOfDouble>(bits - hn::Set(integers, kRootOfHalfBits));
    const Vector mantissa = hn::BitCast(kDoubles, bits - hn::ShiftLeft<kMantissaBitsOfDouble>(exponent));
    const Vector s = (mantissa - all(1)) / (mantissa + all(1));
    const Vector square = s * s;
    Vector even = all(kLogSeries[0][0]);
    Vector odd = all(kLogSeries[0][1]);
    for (size_t i = 1; i < kLogSeries.size(); ++i) {
        even = even * (square * square) + all(kLogSeries[i][0]);
        odd = odd * (square * square) + all(kLogSeries[i][1]);
    }
    return hn::ConvertTo(kDoubles, exponent) * all(std::numbers::ln2) + (s + s) * (even + odd * square);
}

/// In short loops of their own, whose turns a processor can overlap.
Vector sumDivergence(const double* a, const double* b, UnitScale<double> scaleA, UnitScale<double> scaleB) {
    constexpr int64_t kAtOnce = 32;
    Vector sum = all(0);
    for (int64_t first = 0; first < kBatchSize; first += kAtOnce) {
        // std::array's constructor is not compiled for this instruction set, so NEON's vectors cannot be made in it.
        Vector gaps[kAtOnce];
        Vector logarithms[kAtOnce];
        Vector widest = all(0);
        for (int64_t i = 0; i < kAtOnce; ++i) {
            const Vector q = scaled(row(b, first + i), scaleB);
            gaps[i] = (scaled(row(a, first + i), scaleA) - q) / q;
            widest = hn::IfThenElse(widest < hn::Abs(gaps[i]), hn::Abs(gaps[i]), widest);
        }
        const bool isAnyFar = !hn::AllFalse(kDoubles, widest > all(kSeriesGap));
        for (int64_t i = 0; i < kAtOnce; ++i) logarithms[i] = isAnyFar ? logarithmsOf(all(1) + gaps[i]) : all(0);
        for (int64_t i = 0; i < kAtOnce; ++i) {
            const Vector p = scaled(row(a, first + i), scaleA);
            const Vector q = scaled(row(b, first + i), scaleB);
            const Vector x = gaps[i];
            Vector series = x * all(1.0 / 42);
            for (const double divisor : {30, 20, 12, 6}) series = x * (all(1 / divisor) - series);
            sum += hn::IfThenElse(hn::Abs(x) > all(kSeriesGap), p * logarithms[i] - (p - q),
                                  q * x * x * (all(0.5) - series));
        }
    }
    return sum;
}

void sumErrors(const double* a, const double* b, UnitScale<double> scaleA, UnitScale<double> scaleB,
               std::optional<ErrorSums<double>>* sums) {
    Vector ab = all(0);
    Vector aa = ab;
    Vector bb = ab;
    Vector distances = ab;
    Vector squaredDistances = ab;
    Vector relatives = ab;
    Vector ps = ab;
    Vector gaps = ab;
    Vector maxDistance = ab;
    Vector maxRelative = ab;
    for (int64_t i = 0; i < kBatchSize; ++i) {
        const Vector x = row(a, i);
        const Vector y = row(b, i);
        const Vector distance = hn::Abs(x - y);
        const Vector relative = hn::IfThenZeroElse(y == all(0), distance / hn::Abs(y));
        const Vector p = scaled(x, scaleA);
        ab += x * y;
        aa += x * x;
        bb += y * y;
        distances += distance;
        squaredDistances += distance * distance;
        relatives += relative;
        ps += p;
        gaps += p - scaled(y, scaleB);
        maxDistance = hn::Max(maxDistance, distance);
        maxRelative = hn::Max(maxRelative, relative);
    }
    const Vector divergence = sumDivergence(a, b, scaleA, scaleB);
    for (int64_t n = 0; n < kLanes; ++n) {
        if (!std::isfinite(laneOf(aa + bb, n))) continue;
        sums[n] = {
            laneOf(ab, n),         laneOf(aa, n), laneOf(bb, n),   laneOf(distances, n),  laneOf(squaredDistances, n),
            laneOf(relatives, n),  laneOf(ps, n), laneOf(gaps, n), laneOf(divergence, n), laneOf(maxDistance, n),
            laneOf(maxRelative, n)};
    }
}

/// One pass is enough: the squares of 32-bit values fit a double, and their distances from one of them hardly cancel.
template <class Value>
std::optional<FiniteSums> sumNarrow(const Value* batch) {
    constexpr int64_t kVectors = kAbreast / kLanes;
    const double first = batch[0];
    Vector sums[kVectors];
    Vector squares[kVectors];
    for (int64_t n = 0; n < kVectors; ++n) sums[n] = squares[n] = all(0);
    for (int64_t i = 0; i < kBatchSize; i += kAbreast) {
#pragma GCC unroll 8
        for (int64_t n = 0; n < kVectors; ++n) {
            const Vector gap =
                hn::PromoteTo(kDoubles, hn::LoadU(hn::Rebind<Value, Doubles>(), batch + i + n * kLanes)) - all(first);
            sums[n] += gap;
            squares[n] += gap * gap;
        }
    }
    double sum = 0;
    double square = 0;
    for (int64_t strand = 0; strand < kAbreast; ++strand) {
        sum += laneOf(sums[strand / kLanes], strand % kLanes);
        square += laneOf(squares[strand / kLanes], strand % kLanes);
    }
    if (!std::isfinite(square)) return std::nullopt;

    const hn::CappedTag<Value, 2 * kAbreast> narrow;
    auto low = hn::Set(narrow, batch[0]);
    auto high = low;
    size_t zeros = 0;
    for (size_t i = 0; i < kBatchSize; i += hn::Lanes(narrow)) {
        const auto values = hn::LoadU(narrow, batch + i);
        low = hn::Min(low, values);
        high = hn::Max(high, values);
        zeros += hn::CountTrue(narrow, values == hn::Zero(narrow));
    }
    // Min and Max differ on the sign of zero, which adding 0 drops.
    return FiniteSums{{hn::GetLane(hn::MinOfLanes(narrow, low)) + 0.0, hn::GetLane(hn::MaxOfLanes(narrow, high)) + 0.0,
                       first, sum / kBatchSize, std::max(square - sum * sum / kBatchSize, 0.0)},
                      static_cast<int64_t>(zeros)};
}

}  // namespace

std::optional<FiniteSums> sumFloats(const float* batch) {
    return sumNarrow(batch);
}

std::optional<FiniteSums> sumIntegers(const int32_t* batch) {
    return sumNarrow(batch);
}

EachBatch<SurveySums> surveyBatches(Abreast values) {
    EachBatch<SurveySums> sums;
    for (int64_t lane = 0; lane < kAbreast; lane += kLanes) {
        sumMagnitudes(values.b + lane, &sums[lane]);
        sumMoments(values.a + lane, &SurveySums::a, &sums[lane]);
        sumMoments(values.b + lane, &SurveySums::b, &sums[lane]);
    }
    return sums;
}

EachBatch<ErrorSums<double>> measureBatches(Abreast values, UnitScale<double> scaleA, UnitScale<double> scaleB) {
    EachBatch<ErrorSums<double>> sums;
    for (int64_t lane = 0; lane < kAbreast; lane += kLanes)
        sumErrors(values.a + lane, values.b + lane, scaleA, scaleB, &sums[lane]);
    return sums;
}

void screen(std::span<const double> a, const double* b, const Records& records, uint8_t* mismatched, uint8_t* notable) {
    // The bits of a mask, each as a byte.
    const auto spread = [](uint8_t bits, uint8_t* bytes) {
        const uint64_t each =
            (((bits * 0x0101010101010101U & 0x8040201008040201U) + 0x7F7F7F7F7F7F7F7F) >> 7) & 0x0101010101010101;
        hwy::CopyBytes<kLanes>(&each, bytes);
    };
    const Records best = records;
    const int64_t whole = std::ssize(a) / kLanes * kLanes;
    for (int64_t i = 0; i < whole; i += kLanes) {
        const Vector y = hn::LoadU(kDoubles, b + i);
        const Vector distance = hn::Abs(hn::LoadU(kDoubles, &a[i]) - y);
        const Vector magnitude = hn::Abs(y);
        const Vector allowed = all(best.atol) + all(best.rtol) * magnitude;
        const Vector step = hn::Max(hn::And(magnitude, all(HUGE_VAL)) * all(best.relativeStep), all(best.smallestStep));
        const auto exceeds = distance > allowed;
        auto marks = hn::Not(distance < all(HUGE_VAL));
        marks = hn::Or(marks, distance - all(best.rtol) * magnitude > all(best.passingAtol));
        marks = hn::Or(marks, distance > all(best.peak) * (magnitude + all(best.signal)));
        marks = hn::Or(marks, distance > all(best.steps) * step);
        marks = hn::Or(marks, hn::And(exceeds, distance - allowed > all(best.excess)));
        marks = hn::Or(marks, hn::AndNot(exceeds, distance > all(best.distance)));
        std::array<uint8_t, 8> bits;
        hn::StoreMaskBits(kDoubles, exceeds, bits.data());
        spread(bits[0], mismatched + i);
        hn::StoreMaskBits(kDoubles, marks, bits.data());
        spread(bits[0], notable + i);
    }
    std::fill(notable + whole, notable + a.size(), 1);
}

}  // namespace tilescope::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope::kernels {

HWY_EXPORT(surveyBatches);
HWY_EXPORT(measureBatches);
HWY_EXPORT(screen);
HWY_EXPORT(sumFloats);
HWY_EXPORT(sumIntegers);

std::optional<FiniteSums> sumFloats(const float* batch) {
    return HWY_DYNAMIC_DISPATCH(sumFloats)(batch);
}

std::optional<FiniteSums> sumIntegers(const int32_t* batch) {
    return HWY_DYNAMIC_DISPATCH(sumIntegers)(batch);
}

EachBatch<SurveySums> surveyBatches(Abreast values) {
    return HWY_DYNAMIC_DISPATCH(surveyBatches)(values);
}

EachBatch<ErrorSums<double>> measureBatches(Abreast values, UnitScale<double> scaleA, UnitScale<double> scaleB) {
    return HWY_DYNAMIC_DISPATCH(measureBatches)(values, scaleA, scaleB);
}

void screen(std::span<const double> a, const double* b, const Records& records, uint8_t* mismatched, uint8_t* notable) {
    HWY_DYNAMIC_DISPATCH(screen)(a, b, records, mismatched, notable);
}

}  // namespace tilescope::kernels
#endif

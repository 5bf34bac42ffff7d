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

/// The moments of as many batches as a vector has lanes. It sees each row twice: with add(), and then with addSquare().
class MomentLanes {
public:
    HWY_INLINE explicit MomentLanes(Vector first)
        : first_(first), low_(first), high_(first), sum_(all(0)), smallest_(all(1)), squares_(all(0)) {}

    HWY_INLINE void add(Vector value) {
        // Not Min and Max, which differ on the sign of zero.
        low_ = hn::IfThenElse(value < low_, value, low_);
        high_ = hn::IfThenElse(high_ < value, value, high_);
        sum_ += value - first_;
        smallest_ = hn::Min(smallest_, hn::IfThenElse(value == all(0), all(1), hn::Abs(value)));
    }

    HWY_INLINE void addSquare(Vector value) {
        const Vector gap = value - first_ - shift();
        squares_ += gap * gap;
    }

    /// None if it cannot vouch for them.
    HWY_INLINE std::optional<MomentSums> of(int64_t lane) const {
        const MomentSums own{laneOf(low_, lane), laneOf(high_, lane), laneOf(first_, lane), laneOf(shift(), lane),
                             laneOf(squares_, lane)};
        const bool ordinary = std::isfinite(own.squares) && std::max(-own.low, own.high) <= kLargestOrdinary &&
                              laneOf(smallest_, lane) >= kSmallestOrdinary;
        return ordinary ? std::optional(own) : std::nullopt;
    }

private:
    HWY_INLINE Vector shift() const { return sum_ * all(1.0 / kBatchSize); }

    Vector first_, low_, high_, sum_, smallest_, squares_;
};

/// Both sides share a loop, since each sum must wait for its own last step.
void sumMoments(const double* a, const double* b, std::optional<SurveySums>* sums) {
    MomentLanes ofA(row(a, 0));
    MomentLanes ofB(row(b, 0));
    for (int64_t i = 0; i < kBatchSize; ++i) {
        ofA.add(row(a, i));
        ofB.add(row(b, i));
    }
    for (int64_t i = 0; i < kBatchSize; ++i) {
        ofA.addSquare(row(a, i));
        ofB.addSquare(row(b, i));
    }
    for (int64_t lane = 0; lane < kLanes; ++lane) {
        const auto [ownA, ownB] = std::pair(ofA.of(lane), ofB.of(lane));
        std::optional<SurveySums>& kept = sums[lane];
        kept = kept && ownA && ownB ? std::optional(SurveySums{*ownA, *ownB, kept->magnitudes}) : std::nullopt;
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

constexpr int64_t kRowsAtOnce = 32;

/// Adds the terms of that many rows, in short loops of their own, whose turns a processor can overlap.
HWY_INLINE Vector addDivergence(Vector sum, const Vector* ps, const Vector* qs) {
    // std::array's constructor is not compiled for this instruction set, so NEON's vectors cannot be made in it.
    Vector gaps[kRowsAtOnce];
    Vector logarithms[kRowsAtOnce];
    auto isFar = hn::FirstN(kDoubles, 0);
    for (int64_t i = 0; i < kRowsAtOnce; ++i) {
        gaps[i] = (ps[i] - qs[i]) / qs[i];
        isFar = hn::Or(isFar, hn::Abs(gaps[i]) > all(kSeriesGap));
    }
    const bool isAnyFar = !hn::AllFalse(kDoubles, isFar);
    for (int64_t i = 0; isAnyFar && i < kRowsAtOnce; ++i) logarithms[i] = logarithmsOf(all(1) + gaps[i]);
    for (int64_t i = 0; i < kRowsAtOnce; ++i) {
        const Vector x = gaps[i];
        Vector series = x * all(1.0 / 42);
        for (const double divisor : {30, 20, 12, 6}) series = x * (all(1 / divisor) - series);
        const Vector near = qs[i] * x * x * (all(0.5) - series);
        sum += isAnyFar ? hn::IfThenElse(hn::Abs(x) > all(kSeriesGap), ps[i] * logarithms[i] - (ps[i] - qs[i]), near)
                        : near;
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
    Vector divergence = ab;
    for (int64_t first = 0; first < kBatchSize; first += kRowsAtOnce) {
        Vector p[kRowsAtOnce];
        Vector q[kRowsAtOnce];
        for (int64_t i = 0; i < kRowsAtOnce; ++i) {
            const Vector x = row(a, first + i);
            const Vector y = row(b, first + i);
            const Vector distance = hn::Abs(x - y);
            const Vector relative = hn::IfThenZeroElse(y == all(0), distance / hn::Abs(y));
            p[i] = scaled(x, scaleA);
            q[i] = scaled(y, scaleB);
            ab += x * y;
            aa += x * x;
            bb += y * y;
            distances += distance;
            squaredDistances += distance * distance;
            relatives += relative;
            ps += p[i];
            gaps += p[i] - q[i];
            maxDistance = hn::Max(maxDistance, distance);
            maxRelative = hn::Max(maxRelative, relative);
        }
        divergence = addDivergence(divergence, p, q);
    }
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
        sumMoments(values.a + lane, values.b + lane, &sums[lane]);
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

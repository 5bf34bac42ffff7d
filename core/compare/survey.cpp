#include "core/compare/survey.h"

#include <bit>

namespace tilescope {
namespace {

struct Part {
    Survey survey;
    double logSum = 0;
    double logCount = 0;
    Wide squares = 0;  ///< Of the b that are no mask, zeros included.
    double squareCount = 0;

    void add(const MagnitudeSums& sums) {
        logSum += sums.logs;
        logCount += sums.logCount;
        squares += sums.squares;
        squareCount += sums.squareCount;
    }
};

/// The exponent, with the mantissa as a straight line between powers of two.
double roughLog2(double magnitude) {
    return static_cast<double>(std::bit_cast<int64_t>(magnitude)) * 0x1p-52 - 1023;
}

template <class Value>
void addBatch(std::span<Value> a, std::span<Value> b, Part& part) {
    using Real = decltype(magnitudeOf(Value{}));
    const auto real = [](Value value) {
        if constexpr (std::is_same_v<Value, Real>) {
            return value;
        } else {
            return std::abs(value);
        }
    };
    std::array<Real, kBatchSize> finiteA;
    std::array<Real, kBatchSize> finiteB;
    size_t kept = 0;
    MagnitudeSums sums;
    for (size_t i = 0; i < a.size(); ++i) {
        const auto magnitude = realOf(magnitudeOf(b[i]));
        const bool ordinary = magnitude > 0 && magnitude < kMaskMagnitude;
        sums.logs += ordinary ? roughLog2(magnitude) : 0;
        sums.logCount += ordinary;
        sums.squares += ordinary ? magnitude * magnitude : 0;
        sums.squareCount += magnitude < kMaskMagnitude;
        if (isFinite(a[i]) && isFinite(b[i])) {
            finiteA[kept] = real(a[i]);
            finiteB[kept++] = real(b[i]);
            continue;
        }
        if (!isFinite(a[i])) ++(isNaN(a[i]) ? part.survey.a.nan : part.survey.a.infinities);
        if (!isFinite(b[i])) ++(isNaN(b[i]) ? part.survey.b.nan : part.survey.b.infinities);
    }
    part.add(sums);
    part.survey.a.values.add({finiteA.data(), kept});
    part.survey.b.values.add({finiteB.data(), kept});
}

void merge(Survey::Side& whole, const Survey::Side& part) {
    whole.values.merge(part.values);
    whole.nan += part.nan;
    whole.infinities += part.infinities;
}

}  // namespace

Survey survey(const Pair& pair, const Task& task) {
    const Pieces pieces = pair.pieces();
    std::vector<Part> parts(pieces.count());
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const PairedCells cells(pair, pieces[number]);
        Part& part = parts[number];
        for (int64_t batch = 0;
             const auto& sums : cells.sumAbreast<kernels::SurveySums>(false, kernels::surveyBatches)) {
            if (sums) {
                part.add(sums->magnitudes);
                part.survey.a.values.add(sums->a, kBatchSize);
                part.survey.b.values.add(sums->b, kBatchSize);
            } else {
                cells.visitBatch(batch, false, [&](int64_t, auto a, auto b) { addBatch(a, b, part); });
            }
            ++batch;
        }
    });
    Part whole;
    for (const Part& part : parts) {
        merge(whole.survey.a, part.survey.a);
        merge(whole.survey.b, part.survey.b);
        whole.squares += part.squares;
        whole.squareCount += part.squareCount;
        whole.logSum += part.logSum;
        whole.logCount += part.logCount;
    }
    if (whole.logCount > 0) whole.survey.typicalMagnitude = std::exp2(whole.logSum / whole.logCount);
    const Moments& b = whole.survey.b.values;
    whole.survey.signal = whole.squares > 0 ? realOf((whole.squares / whole.squareCount).root())
                                            : std::hypot(b.mean().value_or(0), b.deviation().value_or(0));
    return whole.survey;
}

}  // namespace tilescope

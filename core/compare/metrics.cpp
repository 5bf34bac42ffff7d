#include "core/compare/metrics.h"

#include <algorithm>

#include "core/base/language.h"
#include "core/number/number_text.h"

namespace tilescope {
namespace {

template <class Real>
UnitScale<Real> unitScaleOf(const Moments& values) {
    return {static_cast<Real>(values.lowest()),
            values.highest() > values.lowest() ? static_cast<Real>(1 / (values.highest() - values.lowest())) : 0};
}

template <class Real>
double scaledBy(const UnitScale<Real>& scale, Real value) {
    return std::max(static_cast<double>((value - scale.lowest) * scale.factor), UnitScale<Real>::kFloor);
}

double logarithmOf(double value) {
    const auto bits = std::bit_cast<int64_t>(value);
    const int64_t exponent = (bits - kRootOfHalfBits) >> kMantissaBitsOfDouble;
    const auto mantissa = std::bit_cast<double>(bits - (exponent << kMantissaBitsOfDouble));
    const double s = (mantissa - 1) / (mantissa + 1);
    const double square = s * s;
    auto [even, odd] = kLogSeries[0];
    for (size_t i = 1; i < kLogSeries.size(); ++i) {
        even = even * (square * square) + kLogSeries[i][0];
        odd = odd * (square * square) + kLogSeries[i][1];
    }
    return static_cast<double>(exponent) * std::numbers::ln2 + (s + s) * (even + odd * square);
}

/// p·ln(p/q) − p + q, which is never negative, so that a sum of them does not cancel. `gap` is p − q.
double divergenceTerm(double p, double q, double gap) {
    const double x = gap / q;
    if (std::abs(x) > kSeriesGap) return p * logarithmOf(1 + x) - gap;
    return q * x * x * (1.0 / 2 - x * (1.0 / 6 - x * (1.0 / 12 - x * (1.0 / 20 - x * (1.0 / 30 - x * (1.0 / 42))))));
}

/// Adding 0 drops the sign of a zero.
std::optional<double> finiteOrNone(Wide value) {
    return std::isfinite(realOf(value)) ? std::optional(realOf(value) + 0.0) : std::nullopt;
}

}  // namespace

std::vector<std::pair<std::string_view, std::optional<double>>> Metrics::named() const {
    return {{"cosine", cosine}, {"rel_l2", relL2},   {"max_abs", maxAbs},   {"mean_abs", meanAbs},
            {"rmse", rmse},     {"max_rel", maxRel}, {"mean_rel", meanRel}, {"sum_rel", sumRel},
            {"kl", kl},         {"mean_a", meanA},   {"mean_b", meanB},     {"std_a", stdA},
            {"std_b", stdB}};
}

std::string metricText(std::string_view key, std::optional<double> value) {
    return value ? numberText(*value, key == "cosine" ? 8 : 4) : translated("undefined");
}

template <class Value>
void MetricSums::addBatch(std::span<Value> a, std::span<Value> b) {
    using Real = std::conditional_t<std::is_same_v<Value, double>, double, Wide>;
    const auto scaleA = unitScaleOf<Real>(survey_->a.values);
    const auto scaleB = unitScaleOf<Real>(survey_->b.values);
    ErrorSums<Real> sums;
    for (size_t i = 0; i < a.size(); ++i) {
        if (!isFinite(a[i]) || !isFinite(b[i])) continue;
        Real distance = 0;
        Real magnitude = 0;
        if constexpr (kIsComplexValue<Value>) {
            const auto dot = [](Wide x, Wide y, Wide u, Wide v) { return x * u + y * v; };
            const Wide real = Wide(a[i].real()) - b[i].real();
            const Wide imaginary = Wide(a[i].imag()) - b[i].imag();
            const Wide squareOfB = dot(b[i].real(), b[i].imag(), b[i].real(), b[i].imag());
            distance = dot(real, imaginary, real, imaginary).root();
            magnitude = squareOfB.root();
            sums.aa += dot(a[i].real(), a[i].imag(), a[i].real(), a[i].imag());
            sums.ab += dot(a[i].real(), a[i].imag(), b[i].real(), b[i].imag());
            sums.bb += squareOfB;
        } else {
            const Real x = a[i];
            const Real y = b[i];
            distance = magnitudeOf(x - y);
            magnitude = magnitudeOf(y);
            sums.aa += x * x;
            sums.ab += x * y;
            sums.bb += y * y;
            const double p = scaledBy(scaleA, x);
            const double q = scaledBy(scaleB, y);
            sums.p += p;
            sums.pMinusQ += p - q;
            sums.divergence += divergenceTerm(p, q, p - q);
        }
        const Real relative = magnitude == 0 ? 0 : distance / magnitude;
        sums.distance += distance;
        sums.squaredDistance += distance * distance;
        sums.relative += relative;
        sums.maxDistance = std::max(sums.maxDistance, distance);
        sums.maxRelative = std::max(sums.maxRelative, relative);
    }
    take(sums);
}

void MetricSums::add(const PairedCells& cells, bool wide) {
    const auto measure = [&](kernels::Abreast values) {
        return kernels::measureBatches(values, unitScaleOf<double>(survey_->a.values),
                                       unitScaleOf<double>(survey_->b.values));
    };
    for (int64_t batch = 0; const auto& sums : cells.sumAbreast<ErrorSums<double>>(wide, measure)) {
        if (sums) {
            take(*sums);
        } else {
            cells.visitBatch(batch, wide, [this](int64_t, auto a, auto b) { addBatch(a, b); });
        }
        ++batch;
    }
}

template <class Real>
void MetricSums::take(const ErrorSums<Real>& sums) {
    sums_.ab += sums.ab;
    sums_.aa += sums.aa;
    sums_.bb += sums.bb;
    sums_.distance += sums.distance;
    sums_.squaredDistance += sums.squaredDistance;
    sums_.relative += sums.relative;
    sums_.p += sums.p;
    sums_.pMinusQ += sums.pMinusQ;
    sums_.divergence += sums.divergence;
    sums_.maxDistance = std::max<Wide>(sums_.maxDistance, sums.maxDistance);
    sums_.maxRelative = std::max<Wide>(sums_.maxRelative, sums.maxRelative);
}

void MetricSums::merge(const MetricSums& other) {
    take(other.sums_);
}

Metrics MetricSums::finish(bool complex) const {
    const Moments& a = survey_->a.values;
    const Moments& b = survey_->b.values;
    Metrics metrics;
    if (a.count() == 0) return metrics;
    const Wide count = a.count();
    if (sums_.aa > 0 && sums_.bb > 0)
        metrics.cosine = finiteOrNone(std::clamp<Wide>(sums_.ab / (sums_.aa * sums_.bb).root(), -1, 1));
    if (sums_.bb > 0) metrics.relL2 = finiteOrNone((sums_.squaredDistance / sums_.bb).root());
    metrics.maxAbs = finiteOrNone(sums_.maxDistance);
    metrics.meanAbs = finiteOrNone(sums_.distance / count);
    metrics.rmse = finiteOrNone((sums_.squaredDistance / count).root());
    metrics.maxRel = finiteOrNone(sums_.maxRelative);
    metrics.meanRel = finiteOrNone(sums_.relative / count);
    metrics.sumRel = finiteOrNone(sums_.relative);
    if (complex) return metrics;  // The rest are of real numbers.

    metrics.meanA = a.mean();
    metrics.stdA = a.deviation();
    metrics.meanB = b.mean();
    metrics.stdB = b.deviation();
    if (a.highest() > a.lowest() && b.highest() > b.lowest()) {
        // Dividing each side by its sum takes away the term of the two sums.
        const double gap = realOf(sums_.pMinusQ / sums_.p);
        const double ofSums = divergenceTerm(1, realOf(1 - sums_.pMinusQ / sums_.p), gap);
        metrics.kl = finiteOrNone(std::max<Wide>(sums_.divergence / sums_.p - ofSums, 0));
    }
    return metrics;
}

}  // namespace tilescope

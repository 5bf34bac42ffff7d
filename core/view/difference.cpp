#include "core/view/difference.h"

#include "core/number/small_float.h"

namespace tilescope {
namespace {

class Difference final : public Array {
public:
    Difference(Pair pair, DifferenceKind kind, Tolerance tolerance)
        : Array(DType::Float64, pair.a->shape()),
          pair_(std::move(pair)),
          kind_(kind),
          tolerance_(tolerance),
          coarser_(pair_.coarserType()) {}

    Effort effortOf(const Box& box) const override { return pair_.effortOf(box); }
    Cells read(const Box& box, const Task& /*task*/) const override {
        const PairedCells sides(pair_, box);
        Cells cells{DType::Float64, Buffer(sides.count() * 8), Buffer(sides.count())};
        sides.forEachBatch(false, [&](int64_t first, auto a, auto b) {
            for (size_t i = 0; i < a.size(); ++i) {
                const bool matches = sides.widened(tolerance_, first + i).matches(a[i], b[i]);
                cells.marks.as<uint8_t>()[first + i] = matches ? 0 : kMismatch;
                cells.values.as<double>()[first + i] = valueOf(a[i], b[i], matches);
            }
        });
        return cells;
    }

private:
    template <class Value>
    double valueOf(Value a, Value b, bool matches) const {
        if (kind_ == DifferenceKind::PassFail) return matches ? 0 : 1;
        if (a == b || (matches && isNaN(a))) return 0;
        if constexpr (!kIsComplexValue<Value>) {
            if (kind_ == DifferenceKind::Signed) return static_cast<double>(a - b);
        }
        const auto distance = realOf(magnitudeOf(a - b));
        const auto magnitude = realOf(magnitudeOf(b));
        if (!std::isfinite(distance)) return distance;
        if (kind_ == DifferenceKind::Relative) return magnitude == 0 ? HUGE_VAL : distance / magnitude;
        return kind_ == DifferenceKind::Steps ? distance / stepAt(coarser_, magnitude) : distance;
    }

    Pair pair_;
    DifferenceKind kind_;
    Tolerance tolerance_;
    DType coarser_;
};

}  // namespace

ArrayPtr differenceOf(const Pair& pair, DifferenceKind kind, const Tolerance& tolerance) {
    return std::make_shared<Difference>(pair, kind, tolerance);
}

Colouring differenceColouring(const Comparison& comparison, DifferenceKind kind, bool logarithmic) {
    if (kind == DifferenceKind::PassFail) return {{{0, 1}}, ColourMap::PassFail};
    constexpr double kLargest = std::numeric_limits<double>::max();
    const Metrics& metrics = comparison.metrics;
    const double beyondDouble = metrics.meanA ? kLargest : 0;  // Else there was no finite pair.
    if (kind == DifferenceKind::Steps) return {{{0, std::min(comparison.maxSteps, kLargest)}, 1}, ColourMap::Ember};
    if (kind == DifferenceKind::Relative) {
        return {{{0, metrics.maxRel.value_or(beyondDouble)}, std::max(comparison.tolerance.rtol, 1e-9)},
                ColourMap::Ember};
    }
    const double largest = metrics.maxAbs.value_or(beyondDouble);
    const double linearZone = logarithmic ? std::max({comparison.tolerance.atol, largest * 1e-6, 1e-300}) : 0;
    if (kind == DifferenceKind::Absolute) return {{{0, largest}, linearZone}, ColourMap::Ember};
    return {{{largest == 0 ? 0 : -largest, largest}, linearZone}, ColourMap::Diverging};
}

}  // namespace tilescope

#include "core/view/colouring.h"

#include <algorithm>

namespace tilescope {
namespace {

/// From the least to the greatest of the quantiles that cut `tail` off each end.
Interval spanOf(const std::vector<const Distribution*>& distributions, double tail) {
    Interval span{HUGE_VAL, -HUGE_VAL};
    for (const Distribution* values : distributions) {
        if (values->empty()) continue;
        span = {std::min(span.low, values->quantile(tail)), std::max(span.high, values->quantile(1 - tail))};
    }
    return span.low <= span.high ? span : Interval();
}

double reachOf(Interval interval) {
    return std::max(std::abs(interval.low), std::abs(interval.high));
}

}  // namespace

double Scale::warped(double value) const {
    // Halved, so that the width of any range is finite.
    if (linearZone == 0) return value / 2;
    return std::copysign(std::log(std::abs(value) / 2 + linearZone / 2) - std::log(linearZone / 2), value);
}

double Scale::positionOf(double value) const {
    const double width = warped(range.high) - warped(range.low);
    return width > 0 ? (warped(value) - warped(range.low)) / width : 0.5;
}

double Scale::valueAt(double position) const {
    if (position <= 0 || position >= 1) return position <= 0 ? range.low : range.high;
    const double at = std::lerp(warped(range.low), warped(range.high), position);
    const double value =
        linearZone == 0 ? 2 * at : std::copysign(std::exp(std::abs(at) + std::log(linearZone)) - linearZone, at);
    return std::clamp(value, range.low, range.high);
}

Colouring Colouring::choose(const ColourOptions& options, const std::vector<const Distribution*>& distributions) {
    using enum ColourOptions::RangeMode;
    Colouring colouring;
    Interval& range = colouring.scale.range;
    range =
        options.rangeMode == Fixed ? options.fixed : spanOf(distributions, options.rangeMode == Percentile ? 0.01 : 0);
    colouring.map = options.map.value_or(range.low < 0 && range.high > 0 ? ColourMap::Diverging : ColourMap::Ocean);

    const Interval median = spanOf(distributions, 0.5);
    colouring.typical = colouring.map == ColourMap::Diverging ? 0 : median.low / 2 + median.high / 2;
    const Interval bulk = spanOf(distributions, 0.001);
    const double margin = 3 * (bulk.high - bulk.low);
    colouring.ordinary = {bulk.low - margin, bulk.high + margin};
    if (options.logarithmic) {
        const double quartile = reachOf(spanOf(distributions, 0.25));
        colouring.scale.linearZone = std::max(quartile > 0 ? quartile / 8 : reachOf(range) * 1e-3, 1e-300);
    }
    return colouring;
}

Interval Colouring::rampSpan() const {
    const Interval warped{scale.warped(scale.range.low), scale.warped(scale.range.high)};
    if (map == ColourMap::Diverging) {
        const double reach = reachOf(warped);
        return reach == 0 ? Interval{0.5, 0.5} : Interval{0.5 + warped.low / reach / 2, 0.5 + warped.high / reach / 2};
    }
    return scale.range == Interval() ? Interval() : Interval{0, 1};
}

}  // namespace tilescope

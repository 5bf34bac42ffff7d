#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/compare/distribution.h"
#include "core/view/colour_map.h"

namespace tilescope {

struct Interval {
    double low = 0;
    double high = 0;

    bool operator==(const Interval&) const = default;
};

/// An interval of values along a line from 0 to 1: evenly, or by a symmetric logarithm that is linear near zero.
struct Scale {
    Interval range;
    double linearZone = 0;  ///< 0 for a scale that is linear throughout.

    double warped(double value) const;
    /// 0.5 if the range is a single value.
    double positionOf(double value) const;
    double valueAt(double position) const;

    bool operator==(const Scale&) const = default;
};

/// What the user has chosen.
struct ColourOptions {
    enum class RangeMode : uint8_t { Extremes, Percentile, Fixed };

    std::optional<ColourMap> map;  ///< None for diverging where there are both signs, and sequential elsewhere.
    bool logarithmic = false;
    RangeMode rangeMode = RangeMode::Extremes;
    Interval fixed;

    bool operator==(const ColourOptions&) const = default;
};

/// How values turn into colours.
struct Colouring {
    Scale scale;
    ColourMap map = ColourMap::Ocean;
    /// Of the two extremes of a block, the one further from here shows.
    double typical = 0;
    /// A value outside is an outlier.
    Interval ordinary{-HUGE_VAL, HUGE_VAL};

    /// One colouring for all the tensors given, as for the two sides of a diff.
    static Colouring choose(const ColourOptions& options, const std::vector<const Distribution*>& distributions);

    /// The stretch of the ramp that the range uses. A diverging ramp keeps zero in its middle.
    Interval rampSpan() const;
    /// The ramp's entry for a position on the scale.
    size_t rampIndex(double position) const { return rampIndex(position, rampSpan()); }
    static size_t rampIndex(double position, Interval span) {
        return static_cast<size_t>(std::clamp(span.low + position * (span.high - span.low), 0.0, 1.0) * 255.999);
    }

    bool operator==(const Colouring&) const = default;
};

}  // namespace tilescope

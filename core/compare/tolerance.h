#pragma once

#include "core/base/problem.h"
#include "core/compare/survey.h"

namespace tilescope {

struct ToleranceOptions {
    std::optional<double> rtol;
    std::optional<double> atol;
    double allowedShare = 0;

    bool operator==(const ToleranceOptions&) const = default;
};

/// Reads a tolerance as it is typed. Throws unless it is a finite number that is not negative.
double parseTolerance(std::string_view text);
/// Reads "0.01" or "1%".
double parseShare(std::string_view text);

/// The rule by which one element matches.
struct Tolerance {
    double rtol = 0;
    double atol = 0;
    double allowedShare = 0;
    bool hasDefaultRtol = false;
    bool hasDefaultAtol = false;

    /// Fills in the defaults, which follow the types and the size of the expected values.
    static Tolerance resolve(const ToleranceOptions& options, const Pair& pair, const Survey& survey);
    /// What was given, without the defaults.
    ToleranceOptions given() const;

    template <class Real>
    Real around(Real magnitude) const {
        return atol + rtol * magnitude;
    }

    /// NaN matches only NaN, and an infinity only itself, unless the tolerance is infinite.
    template <class Value>
    bool matches(Value a, Value b) const {
        if (isFinite(a) && isFinite(b)) return magnitudeOf(a - b) <= around(magnitudeOf(b));
        return a == b || (isNaN(a) && isNaN(b)) || std::isinf(atol);
    }
};

/// A warning if expected is so small throughout that actual's type cannot hold it, and zeros match it.
Warnings underflowWarnings(const Pair& pair, const Survey& survey);

}  // namespace tilescope

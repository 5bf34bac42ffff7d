#pragma once

#include "core/compare/lineup.h"
#include "core/compare/metrics.h"

namespace tilescope {

/// A known good kernel's result, and how far it is from the expected one.
struct Baseline {
    SourceName name;
    ReadOptions options;
    Metrics metrics;

    /// `lineup` is of these two sources. Throws if it has no pair.
    static Baseline measure(const Source& source, const Source& expected, const Lineup& lineup, Warnings& warnings,
                            const Task& task = {});
    /// A warning if it is no good result itself, as when it is read wrongly.
    Problem doubt(DType coarser) const;
};

/// Actual's error as multiples of a baseline's. They are infinite where only the baseline is exact.
struct BaselineRatios {
    static constexpr double kMostRelL2 = 2;
    static constexpr double kMostMaxAbs = 5;

    Baseline baseline;
    double relL2 = 0;
    double maxAbs = 0;
    double allowedError = 0;  ///< The largest max_abs that passes.

    static std::shared_ptr<const BaselineRatios> of(const Baseline& baseline, const Pair& pair, const Survey& survey,
                                                    const Metrics& metrics);
    bool failByRelL2Alone() const { return relL2 > kMostRelL2 && maxAbs <= kMostMaxAbs; }
    bool areAcceptable() const { return relL2 <= kMostRelL2 && maxAbs <= kMostMaxAbs; }
    /// "rel_l2 is 1.2 times the baseline's (2 may pass), and max_abs 0.9 times (5)".
    std::string text() const;
};

}  // namespace tilescope

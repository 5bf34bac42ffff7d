#pragma once

#include "core/runs/run_result.h"

namespace tilescope {

/// The logarithmic axis on which the errors of a run are plotted, in powers of ten.
struct ErrorAxis {
    int lowest = -4;
    int highest = 0;

    static ErrorAxis of(std::span<const RunPair> pairs);

    /// The top for a failure that has no finite size, and a stub for a pair without an error or without figures.
    double heightOf(const RunPair& pair) const;
    /// From 0 at the bottom to 1 at the top.
    double shareOf(double exponent) const { return (exponent - lowest) / (highest - lowest); }
    /// The pairs that get a bar. Where several must share one, it goes to the one that matters most.
    std::vector<size_t> barsOf(std::span<const RunPair> pairs, int64_t mostBars) const;
    std::vector<int> ticks() const;
    static std::string tickText(int exponent);
};

}  // namespace tilescope

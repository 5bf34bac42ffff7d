#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// The error of a track's calls in execution order, on a logarithmic axis.
struct ErrorBars {
    struct Bar {
        uint32_t call;  ///< Where several must share a bar, the one that matters most.
        uint32_t first;
        double height;  ///< From 0 to 1. A failure that has no finite size reaches the top.
    };
    struct Layer {
        size_t bar;
        std::string number;
    };

    std::vector<Bar> bars;
    std::vector<Layer> layers;
    int lowest = -4;  ///< As powers of ten.
    int highest = 0;

    static ErrorBars of(const RunResult& result, const Track& track, int64_t mostBars);

    size_t barOf(uint32_t call) const;
    double shareOf(double exponent) const { return (exponent - lowest) / (highest - lowest); }
    std::vector<int> ticks() const;
    static std::string tickText(int exponent);
};

}  // namespace tilescope

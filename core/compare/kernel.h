#pragma once

#include "core/compare/baseline.h"
#include "core/compare/compare.h"
#include "core/compare/kernel_tiles.h"

namespace tilescope {

/// What the author of a kernel may add to a comparison.
struct KernelOptions {
    std::optional<SourceName> baseline;
    ReadOptions reading;  ///< Of the baseline.
    KernelTiling tiling;

    bool operator==(const KernelOptions&) const = default;
};

/// The same for one pair, with its baseline measured.
struct KernelStandard {
    std::optional<Baseline> baseline;
    KernelTiling tiling;

    void addTo(Comparison& comparison, const Pair& pair, const Survey& survey, const Task& task) const {
        if (baseline) comparison.baseline = BaselineRatios::of(*baseline, pair, survey, comparison.metrics);
        // A tile does not fail for an error that the baseline excuses, unless only such errors together fail the pair.
        Tolerance tolerance = comparison.tolerance;
        if (baseline && !comparison.baseline->failByRelL2Alone())
            tolerance.atol = std::max(tolerance.atol, comparison.baseline->allowedError);
        comparison.tiles = KernelTiles::judge(tiling, pair, tolerance, task);
    }
};

}  // namespace tilescope

#pragma once

#include "core/compare/metrics.h"
#include "core/compare/mismatch_profile.h"
#include "core/compare/sample.h"
#include "core/compare/tolerance.h"

namespace tilescope {

struct WorstElement {
    Index index;
    Scalar a;
    Scalar b;
    bool mismatch = false;
};

struct BaselineRatios;
class KernelTiles;

struct Samples {
    Sample all;
    Sample mismatches;
};

struct Comparison {
    int64_t count = 0;
    int64_t mismatches = 0;
    int64_t nonFiniteMismatches = 0;
    Tolerance tolerance;
    /// The smallest atol under which every element matches at this rtol. None if no atol would do.
    std::optional<double> passingAtol;
    /// The largest distance, in units of the last place of the coarser type.
    double maxSteps = 0;
    /// The largest |a − b| / (|b| + signal).
    double peak = 0;
    Metrics metrics;
    /// Non-finite mismatches in logical order, then mismatches by how far they exceed their tolerance, then matches
    /// by distance. The first few.
    std::vector<WorstElement> worst;
    MismatchProfile profile;
    std::shared_ptr<const Samples> samples;  ///< Null without a mismatch.
    /// If there is one, it decides the verdict in place of the tolerance.
    std::shared_ptr<const BaselineRatios> baseline;
    std::shared_ptr<const KernelTiles> tiles;  ///< Null unless the kernel's tiling is known.

    bool passes() const;
    /// "1,568 of 3,920 elements mismatch (40%)".
    std::string mismatchText() const;
    /// What the verdict rests on: that, or the baseline.
    std::string verdictText() const;
};

enum class Detail : uint8_t {
    All,
    Figures,  ///< Without `maxSteps`, `worst`, `profile` and `samples`, which only pictures and findings need.
};

/// The same at any number of threads.
Comparison compare(const Pair& pair, const Survey& survey, const Tolerance& tolerance, const Task& task = {},
                   Detail detail = Detail::All);

}  // namespace tilescope

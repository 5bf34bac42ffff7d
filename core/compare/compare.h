#pragma once

#include "core/compare/metrics.h"
#include "core/compare/mismatch_profile.h"
#include "core/compare/tolerance.h"

namespace tilescope {

struct WorstElement {
    Index index;
    Scalar a;
    Scalar b;
    bool mismatch = false;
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

    bool passes() const;
    /// "1,568 of 3,920 elements mismatch (40%)".
    std::string mismatchText() const;
};

enum class Detail : uint8_t {
    All,
    Figures,  ///< Without `maxSteps`, `worst` and `profile`, which only a picture needs.
};

/// The same at any number of threads.
Comparison compare(const Pair& pair, const Survey& survey, const Tolerance& tolerance, const Task& task = {},
                   Detail detail = Detail::All);

}  // namespace tilescope

#pragma once

#include "core/compare/kernel.h"
#include "core/compare/lineup.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// What the error of a pair looks like: a place, a cause, and clues. No finding is better than a wrong one, so often
/// there are only clues. A pair that passes can only have dirty padding. The views still need completeViews().
Findings findingsOf(const Pair& pair, const Survey& survey, const Comparison& comparison, const Task& task = {});

/// Why two sides do not line up, if their values tell.
Findings findingsOf(const Lineup& mismatched, const ToleranceOptions& options, const Task& task = {});

/// All that there is to say about two sources.
struct Diagnosis {
    Source a;
    Source b;
    Lineup lineup;
    std::optional<Survey> survey;  ///< These two are none if the shapes do not line up.
    std::optional<Comparison> comparison;
    Findings findings;

    static Diagnosis of(const Source& a, const Source& b, const ToleranceOptions& options, const Task& task = {},
                        const KernelStandard& kernel = {});
    /// Compares the pair, if there is one. It surveys it first, unless that is done, and then calls `surveyed`.
    void measure(const ToleranceOptions& options, const Task& task, const KernelStandard& kernel,
                 const std::function<void()>& surveyed = {});
    /// Looks for the findings. Their views still need completeViews().
    void explain(const ToleranceOptions& options, const Task& task);
    /// All of that.
    void complete(const ToleranceOptions& options, const Task& task = {}, const KernelStandard& kernel = {});
    bool passes() const { return comparison && comparison->passes(); }
};

}  // namespace tilescope

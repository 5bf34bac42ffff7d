#pragma once

#include "core/io/destination.h"
#include "core/runs/run_result.h"

namespace tilescope {

/// All that the user says about a comparison.
struct DiffOptions {
    ReadOptions actual;
    ReadOptions expected;
    ReadOptions both;  ///< Its type and skip are for the raw side alone, where only one side of a pair is raw.
    ToleranceOptions tolerance;
    bool allowsUnmatched = false;
    std::optional<Path> graph;
    std::optional<Path> map;
};

/// Whether two sources are runs: two folders, two files that name their tensors and hold several, or one of each.
bool areRuns(const SourceName& actual, const SourceName& expected, const Task& task = {});

/// Hears of a comparison while it goes on, on the comparing thread.
struct RunListener {
    /// The rows are there, and those with a partner are pending.
    std::function<void(const RunResult&, const Inputs&)> paired;
    /// These rows are final, and so is the divergence if there is one.
    std::function<void(const RunResult&, Range rows)> judged;
};

/// Compares two runs tensor by tensor. What cannot be read or paired is counted and stops nothing. Throws if there is
/// no pair at all.
RunResult compareRuns(const Path& actual, const Path& expected, const DiffOptions& options, const Task& task = {},
                      const RunListener& listener = {});

}  // namespace tilescope

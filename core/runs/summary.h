#pragma once

#include "core/runs/run_result.h"

namespace tilescope {

/// What a comparison of runs comes to, in the few lines that open each report.
struct RunSummary {
    std::string headline;
    /// Each with a word for what it is about: "error", "finding", "inputs".
    std::vector<std::pair<std::string, std::string>> lines;
    std::string command;  ///< Shows the first divergence. Empty without one.

    static RunSummary of(const RunResult& result);
};

}  // namespace tilescope

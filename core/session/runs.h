#pragma once

#include "core/report/summary.h"
#include "core/session/held.h"
#include "core/verdict/run_result.h"

namespace tilescope {

/// A run's result, whole or so far.
struct JudgedRun {
    /// Null at first, and if the sources are no runs. From another machine it comes without its graph and diagnosis.
    std::shared_ptr<const RunResult> result;
    Held<RunResult> held;
    std::optional<RunSummary> summary;  ///< Once there is a culprit, or a verdict.
    RunResult::Counts counts;
    bool passes = false;
    uint32_t telling = 0;  ///< The culprit, else what keeps the run from passing, else the largest error.
    FileStamps files;      ///< If it is watched: those whose change outdates it.
    Problem problem;       ///< Why there is no result.
};

/// A pair as the verdict on its run has seen it.
struct PairOfRun {
    Held<RunResult> run;
    uint32_t number = 0;
};

namespace requests {

/// Advances without a result as soon as it knows that the sources are runs, and then as their calls are judged.
struct JudgeRun {
    using Reply = JudgedRun;
    RunRequest request;
    bool mayBeOnePair = true;
    bool isWatched = false;
    std::optional<Path> report;  ///< Is refused before the long work, if it could not be written.
};

}  // namespace requests

}  // namespace tilescope

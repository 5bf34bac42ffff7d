#pragma once

#include "app/cli/command.h"
#include "core/runs/run_result.h"

namespace tilescope::cli {

/// Each prints its result, and the warnings that came with it.
void printPair(const Diagnosis& diagnosis, Console& console);
void printRun(const RunResult& result, Console& console);

Json metricsJson(const Metrics& metrics);
Json findingsJson(const Findings& findings);

}  // namespace tilescope::cli

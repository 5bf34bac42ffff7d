#pragma once

#include "app/cli/command.h"
#include "core/runs/run_result.h"

namespace tilescope::cli {

/// As JSON and as text.
std::pair<Json, std::string> pairReport(const Diagnosis& diagnosis);
/// Prints the warnings that came with it too.
void printRun(const RunResult& result, Console& console);

Json metricsJson(const Metrics& metrics);
Json findingsJson(const Findings& findings);

}  // namespace tilescope::cli

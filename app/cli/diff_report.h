#pragma once

#include "app/cli/command.h"
#include "app/cli/report_request.h"
#include "core/report/summary.h"

namespace tilescope::cli {

/// As JSON and as text.
std::pair<Json, std::string> pairReport(const Diagnosis& diagnosis);
/// Refuses a report that cannot be written before the long work starts.
RunResult judged(const RunRequest& request, const ReportRequest& report, Console& console);
/// Writes the report, and prints the result with its warnings.
ExitCode printRun(const RunResult& result, const ReportRequest& report, Console& console);
Json runJson(const RunResult& result, const RunSummary& summary);

Json metricsJson(const Metrics& metrics);
/// With the keys "findings" and "clues".
Json findingsJson(const Findings& findings);
Json baselineJson(const BaselineRatios& ratios);

}  // namespace tilescope::cli

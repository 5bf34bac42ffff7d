#pragma once

#include "core/printout/printout.h"
#include "core/session/pairs.h"

namespace tilescope {

Printout pairPrintout(const OpenedPair& pair);
Printout checkPrintout(const CheckedDump& check);
std::string runText(const RunResult& result, const RunSummary& summary);
Json runJson(const RunResult& result, const RunSummary& summary);
/// A run may have a warning for each of its tensors, which would bury the summary. So the text has only a few.
Warnings warningsOf(const RunResult& result, bool wantsAll);

Json metricsJson(const Metrics& metrics);
/// With the keys "findings" and "clues".
Json findingsJson(const Findings& findings);
Json baselineJson(const BaselineRatios& ratios);

}  // namespace tilescope

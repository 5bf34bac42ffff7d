#pragma once

#include "core/runs/run_result.h"

namespace tilescope {

/// Throws unless the name ends in .csv or .html.
void checkReportName(const Path& path);
/// In the format that its name says, whole or not at all.
void writeReport(const Path& path, const RunResult& result, const Task& task = {});

/// A row for each pair, with the metrics under the names of msaccucmp's columns.
std::string csvReport(const RunResult& result);
/// One page that needs no other file: the summary, the error by operator, and heatmaps of the first divergence.
std::string htmlReport(const RunResult& result, const Task& task);

}  // namespace tilescope

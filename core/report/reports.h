#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// Throws unless the name ends in .csv or .html.
void checkReportName(const Path& path);
/// In the format that its name says, whole or not at all.
void writeReport(const Path& path, const RunResult& result, const Task& task = {});

/// A row for each pair, with the metrics under the names of msaccucmp's columns.
std::string csvReport(const RunResult& result);
/// One page that needs no other file: the summary, the error by call, heatmaps of the culprit, and the tree of calls.
std::string htmlReport(const RunResult& result, const Task& task);

}  // namespace tilescope

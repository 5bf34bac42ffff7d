#pragma once

#include "core/check/check_dump.h"
#include "core/runs/compare_runs.h"

namespace tilescope {

/// Checks every dump in and below a folder, with a row for each, in execution order. A dump that cannot be checked is
/// counted and stops nothing. Throws if there is no dump.
RunResult checkFolder(const Path& folder, const CheckOptions& options, const Task& task = {},
                      const RunListener& listener = {});

/// So that a single dump can have a report too.
RunResult asRun(const DumpCheck& check, const CheckOptions& options);

}  // namespace tilescope

#pragma once

#include "app/cli/command.h"
#include "core/printout/comparisons.h"

namespace tilescope::cli {

// What `diff` and `check` share.

void declareReport(Arguments& arguments, std::optional<Path>& report);
/// Writes the report, and prints the result with its warnings.
ExitCode printRun(const JudgedRun& judged, const std::optional<Path>& report, Console& console);

}  // namespace tilescope::cli

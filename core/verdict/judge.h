#pragma once

#include "core/io/destination.h"
#include "core/verdict/run_result.h"

namespace tilescope {

/// Hears of a result while it is made, on the thread that makes it: first when its calls are paired, and then whenever
/// more of them are judged. The calls and the pairs keep their numbers throughout.
using RunListener = std::function<void(const RunResult&)>;

/// Compares a run with its golden, or checks it alone. What cannot be read or paired is counted and stops nothing.
/// Throws if there is nothing to compare at all.
RunResult judgeRun(const RunRequest& request, const Task& task = {}, const RunListener& listener = {});

/// The files that a report on it must not replace.
Inputs inputsOf(const RunResult& result);

}  // namespace tilescope

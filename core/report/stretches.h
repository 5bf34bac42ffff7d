#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// A line for each kind of module in which the two runs make different calls, as a fused operator does beside the
/// calls that it replaces.
std::vector<std::string> coveredStretches(const RunResult& result);

}  // namespace tilescope

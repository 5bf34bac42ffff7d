#pragma once

#include "core/runs/pairing.h"
#include "core/runs/run_result.h"

namespace tilescope {

/// The inputs of the operator whose output is row `number`, which is the first to fail. An input that was compared has
/// its own verdict, and one with the bytes of an earlier output has that output's.
std::vector<Divergence::Input> traceInputs(const RunIndex& run, const std::vector<Match>& matches,
                                           const std::vector<RunPair>& rows, size_t number, const Task& task);

}  // namespace tilescope

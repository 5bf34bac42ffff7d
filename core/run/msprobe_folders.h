#pragma once

#include "core/run/run.h"

namespace tilescope {

constexpr std::string_view kMsprobeIndex = "dump.json";

/// Fills the run from msprobe's folders at its path: the root, a step, a rank, its tensors, or a dump.json. False if
/// there are none.
bool importMsprobe(Run& run, const Task& task);

}  // namespace tilescope

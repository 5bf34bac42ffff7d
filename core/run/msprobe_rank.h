#pragma once

#include "core/run/run.h"

namespace tilescope {

/// One JSON file, which is read only when its turn has come, since it may be large. It may be missing.
struct MsprobeText {
    std::string name;
    std::function<std::string()> read;
};

struct MsprobeTexts {
    MsprobeText dump;
    MsprobeText construct;
    MsprobeText stack;
};

/// Makes an empty run that of one step on one rank. Its operands get the names of their files, but no paths. A damaged
/// text gives what stands before the damage, and a warning.
void readMsprobeRank(const MsprobeTexts& texts, Run& rank, const Task& task);

}  // namespace tilescope

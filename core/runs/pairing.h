#pragma once

#include "core/runs/aliases.h"
#include "core/runs/run_index.h"

namespace tilescope {

/// Two entries that belong together, or one alone: it has no partner, or it is a file that cannot be read.
struct Match {
    const RunEntry* actual = nullptr;
    const RunEntry* expected = nullptr;
};

/// In the actual run's order, and then the expected entries that are left. Entries are left out whose partner would be
/// in a file that cannot be read, and so are inputs if the other run holds none.
std::vector<Match> pairRuns(const RunIndex& actual, const RunIndex& expected, const Aliases& aliases);

}  // namespace tilescope

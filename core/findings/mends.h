#pragma once

#include "core/compare/lineup.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// A rule's view acts on a side as the pair has it. This makes each a whole view of its source, to stand in place of
/// the present one, and drops any after which the axes would not meet as they should.
void completeViews(Findings& findings, const std::array<Source, 2>& sources, const Lineup& lineup);

/// For a pair that is more than two sources and their options.
void dropMends(Findings& findings);

}  // namespace tilescope

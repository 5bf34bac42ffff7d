#pragma once

#include "core/compare/lineup.h"
#include "core/evidence/evidence.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// Adds facts that are true but explain only a part, up to three in all, and at least one if there is no finding.
/// A figure that comes from a sample says "about".
void addClues(const Evidence& evidence, Findings& findings);

/// For two shapes that do not line up.
Finding clueOfCounts(const Shape& actual, const Shape& expected);

}  // namespace tilescope

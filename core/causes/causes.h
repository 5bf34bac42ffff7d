#pragma once

#include "core/evidence/evidence.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// What was done to the values: the first of the rules that fits, if any does.
std::optional<Finding> findCause(const Evidence& evidence);

}  // namespace tilescope

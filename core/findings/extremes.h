#pragma once

#include "core/evidence/evidence.h"
#include "core/evidence/finding.h"

namespace tilescope {

// Values that have left their type's range. They exclude every cause.

std::optional<Finding> findNonFinite(const Evidence& evidence);
std::optional<Finding> findSaturation(const Evidence& evidence);

/// The lowest and the highest finite value of a type.
std::pair<double, double> rangeOf(DType dtype);

}  // namespace tilescope

#pragma once

#include "core/evidence/evidence.h"

namespace tilescope {

/// The box in which the mismatches are dense, if that is bounded on at least two axes.
std::optional<Box> findBlock(const Evidence& evidence);

}  // namespace tilescope

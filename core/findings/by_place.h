#pragma once

#include "core/evidence/evidence.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// The smallest of these that nearly all the mismatches are confined to and spread over: the last block of a tiled
/// axis, a few tiles, a few slices, some positions of a period, or a rectangle. Tiles are the actual side's, unless it
/// has none.
std::optional<Finding> findPlace(const Evidence& evidence);

}  // namespace tilescope

#pragma once

#include "core/findings/evidence.h"
#include "core/findings/finding.h"

namespace tilescope {

/// The smallest of these that nearly all the mismatches are confined to and spread over: the last block of a tiled
/// axis, a few tiles, a few slices, or some positions of a period. Tiles are the actual side's, unless it has none.
std::optional<Finding> findPlace(const Evidence& evidence, const Sample& mismatches);

}  // namespace tilescope

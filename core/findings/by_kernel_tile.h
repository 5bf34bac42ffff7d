#pragma once

#include "core/compare/kernel_tiles.h"
#include "core/evidence/evidence.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// Where the mismatches lie, in terms of the kernel's own tiles and cores. It is a place if they are spread over those
/// tiles, and a clue if they only lie within them.
std::optional<Finding> findKernelTiles(const Evidence& evidence, const KernelTiles& tiles);

}  // namespace tilescope

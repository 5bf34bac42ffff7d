#pragma once

#include "core/view/plane_tile.h"
#include "core/view/raster.h"

namespace tilescope {

/// The extremes of each block of a tile's matrix, row-major. The ranges cut its rows and its columns without gaps.
std::vector<Extremes> fold(const PlaneTile& tile, const std::vector<Range>& rows, const std::vector<Range>& columns);

}  // namespace tilescope

#pragma once

#include "core/ops/sliding.h"

namespace tilescope::ops {

/// Offers the `strides`, `pads` and `dilations` or `ksize` that take an image to the size of the output, the usual ones
/// first. A convolution knows its kernel. A pool that `roundsUp` lets its last window hang over the edge.
bool offerSlides(const Call& call, const Offer& offer, std::optional<Spatial<int64_t>> kernel, bool roundsUp = false);

/// The order of axes that have no names.
Search anyDataFormat();

}  // namespace tilescope::ops

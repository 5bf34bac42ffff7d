#pragma once

#include "core/layout/layout.h"

namespace tilescope {

/// The layouts in which a tensor of this shape is likely to lie, the most usual first: the catalogue with the common
/// tile widths, over the given axes or, if those have no names, over each order of that rank. Some place alike.
std::vector<Layout> candidateLayouts(const Shape& shape, const Axes& axes, DType dtype);

}  // namespace tilescope

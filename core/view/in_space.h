#pragma once

#include "core/convert/array_views.h"
#include "core/view/space.h"

namespace tilescope {

/// Logical elements laid out in a space, with clean padding.
ArrayPtr inSpace(const ArrayPtr& elements, const Space& space);
/// A tensor in a space of its own layout. As stored, its padding is what the file holds.
ArrayPtr inSpace(const Tensor& tensor, const Space& space);

}  // namespace tilescope

#pragma once

#include "core/tensor/tensor.h"

namespace tilescope {

/// From 0 to 1: how much shorter a flat tensor's values can be written than its bytes, by a code that expects
/// magnitudes to cluster as measured ones do. Under the right type they cluster; under a wrong one they scatter.
double plausibilityOf(const Tensor& flat);

}  // namespace tilescope

#pragma once

#include "core/findings/evidence.h"
#include "core/findings/finding.h"

namespace tilescope {

/// Whether the values are right and only out of order: two axes swapped, or the bytes in another layout.
std::optional<Finding> findOrder(const Evidence& evidence, const Task& task);

/// The same for two tensors whose shapes do not line up.
std::optional<Finding> findOrder(const Tensor& a, const Tensor& b, const ToleranceOptions& options, const Task& task);

}  // namespace tilescope

#pragma once

#include "core/compare/pair.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// Padding of either side that is not zero. It is no mismatch, but the next kernel may read it.
std::optional<Finding> findDirtyPadding(const Pair& pair, const Task& task);

/// The same for an input of an operator whose output is wrong.
std::optional<Finding> findDirtyInput(const Tensor& input, std::string_view name, const Task& task);

}  // namespace tilescope

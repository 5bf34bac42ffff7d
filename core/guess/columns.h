#pragma once

#include "core/tensor/tensor.h"

namespace tilescope {

/// The activations of a language model are not smooth, but each channel has a mean and a size of its own. This finds
/// the length at which a flat tensor's values repeat so, as [rows, channels], and as [heads, tokens, channels] if the
/// channels change their habits every so many rows.
std::optional<Shape> shapeByColumns(const Tensor& flat);

}  // namespace tilescope

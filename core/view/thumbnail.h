#pragma once

#include "core/tensor/tensor.h"
#include "core/view/picture.h"

namespace tilescope {

/// The top left corner of a tensor's usual view, a pixel to an element, so that it reads little. A vector is wrapped
/// into rows.
Picture thumbnail(const Tensor& tensor, int64_t rows, int64_t columns, Argb background, const Task& task);

}  // namespace tilescope

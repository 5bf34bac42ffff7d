#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// One tensor as PyTorch, NumPy or Python prints it, pasted into a text file.
std::optional<TensorFile> readPrinted(const Opening& opening);

}  // namespace tilescope

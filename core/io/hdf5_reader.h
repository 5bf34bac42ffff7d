#pragma once

#include "core/io/tensor_file.h"

namespace tilescope {

/// Lists every dataset of numbers. The library holds the file only during this call, and while it unpacks chunks.
std::optional<TensorFile> readHdf5(const std::shared_ptr<const FileBytes>& file);

}  // namespace tilescope

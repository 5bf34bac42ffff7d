#pragma once

#include "core/io/tensor_file.h"

namespace tilescope {

std::optional<TensorFile> readNpy(const std::shared_ptr<const FileBytes>& file);

/// Everything that goes before the values. Adds a note if NumPy has no name for the type.
std::string npyHeader(DType dtype, const Shape& shape, Warnings& notes);

}  // namespace tilescope

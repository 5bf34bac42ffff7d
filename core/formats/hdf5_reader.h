#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// Lists every dataset of numbers. The library holds the file only during this call and while it unpacks chunks, with
/// no lock.
std::optional<TensorFile> readHdf5(const Opening& opening);

}  // namespace tilescope

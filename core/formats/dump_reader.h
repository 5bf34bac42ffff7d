#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// An Ascend operator dump, in today's form or in the older one that has its values inside the header.
std::optional<TensorFile> readDump(const Opening& opening);

}  // namespace tilescope

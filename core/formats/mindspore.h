#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// A MindSpore checkpoint: protobuf messages end to end, and perhaps a checksum.
std::optional<TensorFile> readMindSpore(const Opening& opening);

}  // namespace tilescope

#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// The tensors that an Ascend C kernel printed with DumpTensor, among any other lines.
std::optional<TensorFile> readKernelLog(const Opening& opening);

}  // namespace tilescope

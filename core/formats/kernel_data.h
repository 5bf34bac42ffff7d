#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// What a kernel's DumpTensor calls leave in binary: the file of one core, or a workspace with a block for each.
std::optional<TensorFile> readKernelData(const Opening& opening);

/// Adds the tensors of such a workspace that lies in a file. False if it is none.
bool addWorkspaceTensors(const SharedFile& source, Range workspace, TensorFile& file, const Task& task);

}  // namespace tilescope

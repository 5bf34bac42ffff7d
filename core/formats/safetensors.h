#pragma once

#include "core/formats/tensor_file.h"
#include "core/formats/writing.h"

namespace tilescope {

std::optional<TensorFile> readSafetensors(const Opening& opening);
void writeSafetensors(const Writing& writing);

}  // namespace tilescope

#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// An ONNX TensorProto, or the initializers and constants of a model.
std::optional<TensorFile> readOnnx(const Opening& opening);

}  // namespace tilescope

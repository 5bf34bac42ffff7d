#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// The JSON in which Polygraphy saves a run's outputs or its inputs.
std::optional<TensorFile> readPolygraphy(const Opening& opening);

/// Reads only its two ends.
bool isPolygraphy(const Path& path);

}  // namespace tilescope

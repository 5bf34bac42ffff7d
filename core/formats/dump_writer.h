#pragma once

#include <string>

#include "core/tensor/tensor.h"

namespace tilescope {

/// The bytes of an operator dump as a device would write it. For small tensors: it is made in memory.
std::string encodeDump(const std::string& operatorName, const std::vector<Tensor>& inputs,
                       const std::vector<Tensor>& outputs);

}  // namespace tilescope

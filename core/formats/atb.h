#pragma once

#include "core/formats/tensor_file.h"

namespace tilescope {

/// A tensor of the Ascend Transformer Boost library: lines of `key=value`, then its bytes or the name of their file.
std::optional<TensorFile> readAtb(const Opening& opening);

/// A path through ATB's "{device}_{process}/{round}/" without the process, which differs from run to run.
std::string withoutProcessNumber(const std::string& name);

}  // namespace tilescope

#pragma once

#include <string>

#include "core/convert/strided_view.h"
#include "core/formats/pickle.h"

namespace tilescope {

/// The arguments of a call that would rebuild a dense PyTorch tensor.
struct TorchTensor {
    std::string_view type;     ///< "FloatStorage", or "uint16".
    std::string_view storage;  ///< Its key in the archive.
    int64_t offset = 0;        ///< In cells.
    StridedView view;
    bool lazy = false;  ///< Its values are the conjugates or the negatives of those stored.

    /// Throws if the arguments are not what PyTorch writes.
    static TorchTensor from(const Pickle::Node& call);
};

/// Such calls, each with the keys and positions that lead to it joined by slashes.
std::vector<std::pair<std::string, const Pickle::Node*>> findTorchTensors(const Pickle& pickle);

}  // namespace tilescope

#pragma once

#include <string>

#include "core/convert/strided_view.h"
#include "core/formats/npy.h"
#include "core/formats/pickle.h"

namespace tilescope {

/// The arguments of a call that would rebuild a dense PyTorch tensor.
struct TorchTensor {
    std::string_view type;     ///< "FloatStorage", or "uint16".
    std::string_view storage;  ///< Its key in the archive.
    int64_t offset = 0;        ///< In cells.
    StridedView view;
    const Pickle::Node* quantiser = nullptr;  ///< The scheme, the scale, the zero point and perhaps the axis.
    bool lazy = false;                        ///< Its values are the conjugates or the negatives of those stored.

    /// Throws if the arguments are not what PyTorch writes.
    static TorchTensor from(const Pickle::Node& call);
};

/// The values that a pickle holds itself, as it does those of a NumPy array.
struct PickledArray {
    NumpyArray description;
    std::string cells;

    /// Throws if the call is not what NumPy writes.
    static PickledArray from(const Pickle::Node& call);
};

/// Something in a pickle that holds a tensor's values.
struct PickledTensor {
    enum class Form : uint8_t { Torch, Numpy, Number, Sparse };

    std::string name;  ///< The keys and positions that lead to it, with slashes between them.
    Form form;
    const Pickle::Node* node;
};

/// Searches containers and objects. A module's tensors get the names of its state_dict, and a quantised tensor is
/// followed by its scale and its zero point.
std::vector<PickledTensor> findPickledTensors(const Pickle& pickle);

}  // namespace tilescope

#pragma once

#include <QString>

#include "core/tensor/tensor.h"

namespace tilescope::ui {

class ViewState;

/// One of the tensors that a page's cursor runs through.
struct Side {
    QString role;
    Tensor tensor;                    ///< Without bytes for a target, which exists only once it is exported.
    const ViewState* view = nullptr;  ///< The view whose stored cells are this tensor's, if any.
    std::optional<Tensor> stored;     ///< What its file holds, if `tensor` may be a view of that.
};

}  // namespace tilescope::ui

#pragma once

#include "core/session/tensors.h"

#include <QString>

namespace tilescope::ui {

class ViewState;

/// One of the tensors that a page's cursor runs through.
struct Side {
    QString role;
    TensorFacts tensor;                 ///< Without elements for a target, which exists only once it is exported.
    const ViewState* view = nullptr;    ///< The view whose stored cells are this tensor's, if any.
    std::optional<TensorFacts> stored;  ///< What its file holds, if `tensor` may be a view of that.
};

}  // namespace tilescope::ui

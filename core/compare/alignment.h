#pragma once

#include "core/base/problem.h"
#include "core/layout/layout.h"

namespace tilescope {

/// How the expected tensor's axes meet the actual one's.
struct Alignment {
    std::optional<AxisMap> axes;  ///< From b's to a's. None if the shapes do not line up.
    Problem remark;               ///< A warning if they do, the reason if they do not.
};

/// By name, else by position, else by the one plain order that fits. Never crops, broadcasts or flattens.
Alignment align(const Layout& a, const Layout& b);

}  // namespace tilescope

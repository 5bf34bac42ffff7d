#pragma once

#include "core/base/task.h"
#include "core/compare/moments.h"
#include "core/compare/pair.h"

namespace tilescope {

/// What must be known of a pair before any element is judged. It does not depend on the tolerances.
struct Survey {
    struct Side {
        Moments values;  ///< Where both sides are finite. Moduli, if either is complex.
        int64_t nan = 0;
        int64_t infinities = 0;
    };
    Side a;
    Side b;
    /// The geometric mean of the ordinary |b|, which are neither zero nor a mask; 0 if there are none.
    double typicalMagnitude = 0;
    /// The root mean square of b, without the masks unless nothing else is in it.
    double signal = 0;
};

Survey survey(const Pair& pair, const Task& task = {});

}  // namespace tilescope

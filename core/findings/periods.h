#pragma once

#include "core/findings/confinement.h"

namespace tilescope {

struct Period {
    int64_t length;
    Confined positions;
};

/// The periods along an axis to some of whose positions the mismatches are confined, the shortest first.
std::vector<Period> findPeriods(const Evidence& evidence, const Sample& mismatches, size_t axis);

}  // namespace tilescope

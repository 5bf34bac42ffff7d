#pragma once

#include "core/check/hypothesis.h"
#include "core/check/probes.h"
#include "core/findings/findings.h"

namespace tilescope {

/// Why an output that fails under the best hypothesis may be no fault of the operator's. Empty if it must be one.
Problem doubtOf(const Hypothesis& hypothesis, const Diagnosis& diagnosis, bool mayBeFused, Probes& probes,
                const Task& task);

}  // namespace tilescope

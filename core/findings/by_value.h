#pragma once

#include "core/findings/evidence.h"
#include "core/findings/finding.h"

namespace tilescope {

/// Findings from the values of the mismatches, wherever they lie.
std::optional<Finding> findNonFinite(const Evidence& evidence, const Sample& mismatches);
std::optional<Finding> findSaturation(const Evidence& evidence, const Sample& mismatches);

/// One factor or one constant that makes the actual side match. Both, if the values cannot tell them apart.
Findings findScaleOrBias(const Evidence& evidence, const Task& task);

/// For an error that is everywhere: small, or with no correlation left.
std::optional<Finding> findNoise(const Evidence& evidence, const Metrics& metrics);
std::optional<Finding> findUnrelated(const Evidence& evidence);

}  // namespace tilescope

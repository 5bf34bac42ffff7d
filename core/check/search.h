#pragma once

#include "core/check/hypothesis.h"
#include "core/check/probes.h"

namespace tilescope {

struct Searched {
    Hypothesis best;         ///< The first that passes the probes, else the likeliest unless another is clearly closer.
    std::optional<Fit> fit;  ///< None if no hypothesis gives the output's shape.
    Hypothesis closest;      ///< However narrowly, and with no activation unless it passes.
};

/// Tries the bases with their inputs in each place, each set of attributes that nobody gave, and the usual tails if it
/// may be fused. Throws if the operands fit no hypothesis, or if there are too many to try.
Searched searchHypotheses(std::span<const Hypothesis> bases, bool mayBeFused, Probes& probes, const Task& task);

/// With the value of a real attribute that fits the probes best.
Hypothesis withFitted(const Hypothesis& base, const ops::Attribute& attribute, Probes& probes, const Task& task);

}  // namespace tilescope

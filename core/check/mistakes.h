#pragma once

#include "core/check/hypothesis.h"
#include "core/check/probes.h"
#include "core/evidence/finding.h"

namespace tilescope {

/// An output that differs from its reference.
struct Failure {
    std::string_view type;  ///< What the sentence calls the operator.
    size_t output = 0;
    Tensor actual;
    /// Null if the shapes differ. The probes must have learnt from it.
    const Comparison* comparison = nullptr;
};

/// The usual mistake that reproduces the output, if there is one.
std::optional<Finding> findMistake(const Hypothesis& hypothesis, const Failure& failure, Probes& probes,
                                   const Task& task);

}  // namespace tilescope

#pragma once

#include "core/ops/activations.h"
#include "core/ops/operator.h"

namespace tilescope {

/// One guess at what a call computed: which input is which, the attributes, and what is fused behind it.
struct Hypothesis {
    const ops::Operator* definition = nullptr;
    ops::Call call;
    ops::Tail tail;

    /// Without the tail, and without those of outputs that were not dumped. Throws if the operands do not fit.
    ops::References heads() const;
    /// With the tail behind the first output.
    ops::References finished(ops::References references) const;
    ops::References references() const { return finished(heads()); }

    Hypothesis with(const ops::Attributes& attributes) const;
    Hypothesis with(const ops::Slip& slip) const;
};

/// Returns true if no more are wanted.
using VisitHypothesis = std::function<bool(const Hypothesis&)>;

/// With each set of attributes that the operator's searches offer. True if it was stopped.
bool forEachGuess(const Hypothesis& base, const VisitHypothesis& visit);
/// With the optional inputs in each of the places that take their types, the first places first.
bool forEachPlacement(const Hypothesis& base, const VisitHypothesis& visit);

}  // namespace tilescope

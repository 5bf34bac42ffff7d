#pragma once

#include "core/compare/distance.h"
#include "core/compare/tolerance.h"
#include "core/run/run.h"

/// All the numbers that say how far is too far.
namespace tilescope {

/// A call may add to the error that went into it, but not multiply it by more than this.
constexpr double kMostGrowth = 5;
/// Four figures show less of an error, and by chance sometimes none.
constexpr double kMostGrowthOfStatistics = 8;
/// A layer of experts, whose insides cannot be compared.
constexpr double kMostGrowthInExperts = 10;

/// A softmax multiplies the error of queries and keys by the size of the scores, which is about the product of theirs.
double mostGrowthInAttention(double usualScore);

/// In ceilings. A gradient has been through the model twice, and an optimiser in a half type loses most of a step.
constexpr double kCeilingOfGradients = 2;
constexpr double kCeilingAfterTraining = 4;

/// Of two types the one that rounds more. An integer does not round.
DType coarserOf(DType one, DType other);

/// How far a value may be from the golden's, if `seen` went into it and it was rounded to `coarsest` on its way.
Distance allowanceAfter(const Distance& seen, DType coarsest, double growth, double ceilings = 1);
/// For the gradient of a parameter: a sum over all tokens, whose terms largely cancel, in some rows almost wholly.
Distance allowanceOfSums(const Distance& seen, DType coarsest);
/// The most that any inherited error excuses.
Distance ceilingOf(DType coarsest);
/// How far an output may be from what its own inputs give.
Distance roundingOf(DType judgedAs);

/// The element rule under which the elements that are beyond an allowance show as mismatches.
ToleranceOptions toleranceShowing(const Gap& gap, const Distance& allowance);

/// What optimiser steps can have done to a parameter.
struct Drift {
    int64_t steps = 0;
    double moved = 0;  ///< The largest change of one of the golden's elements.
};

/// A parameter must be the golden's after one cast to its type.
Tolerance weightTolerance(DType actual, DType expected, const Drift& drift);

/// The size that a call's sum or mean has if its terms do not cancel. 0 for any other call.
double naturalSizeOf(const Call& call);

}  // namespace tilescope

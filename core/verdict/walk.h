#pragma once

#include "core/verdict/judge.h"

namespace tilescope {

/// Turns evidence into the verdict. It goes through the calls in execution order, and judges each by what went into it:
///
///                                      distance   allowed
///   model.layers.1.self_attn
///     input                            0.6%       5 × the largest so far in the layer
///     q_proj   weight                  equal      one cast                      else: weight
///              arguments               equal                                    else: argument
///              output                  0.7%       what its own input gives      else: kernel
///     o_proj   input                   41%        5 × 0.7%, and so: between_calls, in self_attn
///
/// An output that cannot be recomputed may be 5 times as far from the golden's as the call's inputs and children were.
/// A later failure is downstream if data can reach it from a fault, and else a further suspect.
void walk(RunResult& result, const Task& task, const RunListener& listener);

/// With no golden, it uses what needs none: recomputation, and the first NaN.
void walkAlone(RunResult& result, const Task& task, const RunListener& listener);

}  // namespace tilescope

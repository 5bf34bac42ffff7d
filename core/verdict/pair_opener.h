#pragma once

#include "core/run/operand_opener.h"
#include "core/verdict/run_result.h"

namespace tilescope {

/// Opens the pairs of a result as its verdict sees them, for one thread.
class PairOpener {
public:
    PairOpener(const RunResult& result, const Task& task);

    /// With its sources and its lineup, and nothing measured yet. Throws if a side cannot be read.
    Diagnosis open(const RunPair& pair);
    /// With all that there is to say, under the tolerance that the verdict gave it.
    Diagnosis diagnose(const RunPair& pair);

    OperandOpener& actual() { return actual_; }
    OperandOpener& expected() { return expected_; }

private:
    /// For the output of a call whose kernel is blamed, the usual mistake that reproduces it.
    std::optional<Finding> mistakeIn(const RunPair& pair);
    Diagnosis openRecomputed(const RunPair& pair);
    Pair viewed(const RunPair& pair, const Tensor& a, const Tensor& b);

    const RunResult& result_;
    Task task_;
    OperandOpener actual_;
    OperandOpener expected_;
};

/// With −∞ for the hidden values of both sides.
Pair withUniformMasks(const Pair& pair, DType actualType, DType expectedType);

/// The tolerance under which a pair shows as its verdict saw it.
ToleranceOptions toleranceOf(const RunResult& result, const RunPair& pair);

}  // namespace tilescope

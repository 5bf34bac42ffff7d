#pragma once

#include "tests/support/fixtures.h"

namespace tilescope::test {

/// Writes a chain of operators op0, op1 and so on: float16 NC1HWC0 dumps of 1×20×6×6 into `npu`, each with its input,
/// and float32 goldens into `golden`. Rounding accumulates along it. `fault` may change each value as it is computed.
void writeSimulatedRun(const Scratch& scratch, int operators,
                       const std::function<double(int op, const Index& at, double value)>& fault = {});

/// Dumps with their inputs in npu/: a Relu, a 2×2 MaxPool, an Add that loses its last block of channels, a Relu of
/// that, and a Gelu.
std::vector<Path> writeCheckableRun(const Scratch& scratch);

}  // namespace tilescope::test

#pragma once

#include "tests/support/fixtures.h"

namespace tilescope::test {

/// Runs a small language model in NumPy, and dumps it as msprobe would: into actual/ in bfloat16, and into golden/ in
/// float32. `options` are Python keywords for both runs, and `changes` those for the actual one alone:
///
///   level="mix"  task="tensor"  dtype  layers=2  hidden=32  tokens=8  steps=1  ranks=0  experts=0  trains=False
///   fault=""  at=1 (its layer)  fused=False  extra=False  norm="RMSNorm"  offset=0 (added to the norms' weights)
void writeModelRuns(const Scratch& scratch, const std::string& options, const std::string& changes = "");

/// Statistics of so many calls that are all alike, in layers of 100, under `name`/actual and `name`/golden.
void writeManyCalls(const Scratch& scratch, const std::string& name, int64_t calls, bool hasModules);

}  // namespace tilescope::test

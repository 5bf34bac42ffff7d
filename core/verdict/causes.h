#pragma once

#include "core/verdict/evidence.h"

/// The sentence that says why a call is at fault. It speaks of that call as "it".
namespace tilescope::causes {

std::string weight(const RunResult& result, const RunPair& pair);
std::string argument(const Argument& own, const Argument& golden);
/// For an input that is off. `blamed` is the module around the call that takes it, or that call itself.
std::string input(const RunResult& result, uint32_t blamed, const RunPair& pair, const PairEvidence& evidence);
std::string output(const RunResult& result, const RunPair& pair, const PairEvidence& evidence);
std::string kernel(const RunResult& result, const RunPair& pair, const Recomputation& recomputation);
std::string constant();
std::string overflow(DType dtype);
std::string unpartnered();
std::string narrowType(DType own, DType golden, bool reroutes);
std::string unreducedSum();
std::string firstNonFinite(const Operand& operand, bool hasSuchInput);

}  // namespace tilescope::causes

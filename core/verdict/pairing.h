#pragma once

#include "core/run/name_map.h"
#include "core/verdict/run_result.h"

/// Pairing gives a result its tracks, calls and pairs. Those that can be compared are left pending.
///
///   actual                          expected                  pairs by
///   step0/rank1                     step0/rank1               number; all ranks meet a golden of one
///     model.norm (AscendRMSNorm)      model.norm (RMSNorm)    path and occurrence, not class
///       NPU.npu_rms_norm.3              -                     covered, as its module's output is compared
///       -                               Tensor.pow.7          covered too
///       Tensor.__mul__.12               Tensor.__mul__.40     name and source line, in sequence
///   Conv2D.conv1.2.5.17             conv1.0.99.npy            name, port and occurrence
namespace tilescope {

/// For operator dumps and plain files.
void pairByName(RunResult& result, NameMap& names);
/// For the calls of a framework.
void pairByStructure(RunResult& result, NameMap& names);
/// For a check, which has no expected run.
void listAlone(RunResult& result);

/// Makes one track of a flat list of operators, and puts the kernels of an eager call inside it.
void finishOperators(RunResult& result);

/// Among files that were opened one by one, how well the name of one says that it is the partner of another.
struct Namesake {
    SourceName source;
    bool isGolden = false;
};
std::optional<Namesake> namesakeOf(const SourceName& actual, const Path& other,
                                   const std::optional<DumpName>& otherName);

}  // namespace tilescope

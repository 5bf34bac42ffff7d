#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// A call as a row of the tree, in the window and in the report.
struct CallRow {
    std::string name;    ///< Without what the module around it says already: "self_attn", "mul".
    std::string detail;  ///< Its class, its type or its line of source.
    std::string error;

    static CallRow of(const RunResult& result, uint32_t number);
};

/// "bfloat16 1×24×512".
std::string valuesText(const RunResult& result, const RunPair& pair);
/// "0.6%", "NaN/Inf", or nothing.
std::string errorText(const RunPair& pair);

/// The same call in the next or the previous layer, step or rank.
std::optional<uint32_t> findTwin(const RunResult& result, uint32_t call, bool forward);

}  // namespace tilescope

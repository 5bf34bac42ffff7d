#pragma once

#include "core/layout/recipe.h"

namespace tilescope {

enum class CodeLanguage : uint8_t { NumPy, Torch, C };
CodeLanguage parseCodeLanguage(std::string_view text);

/// pack(x) and unpack(stored) in Python, or in C a function from an index to its offset.
std::string codeOf(const Layout& layout, DType dtype, CodeLanguage language);

struct Statement {
    std::string code;
    std::string comment;
};

/// "(1, 3)", or "(3,)".
std::string tupleOf(const std::vector<int64_t>& numbers);
/// Of `x`.
Statement numPyExpressionOf(const PackingStep& step, bool undoes);
/// They leave each element's place in the array `offset`, and do not touch `x` and `y`. Not for a scalar.
std::vector<Statement> numPyOffsetsOf(const Layout& layout);

}  // namespace tilescope

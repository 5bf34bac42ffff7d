#pragma once

#include "core/layout/layout.h"

namespace tilescope {

enum class CodeLanguage : uint8_t { NumPy, Torch, C };
CodeLanguage parseCodeLanguage(std::string_view text);

/// pack(x) and unpack(stored) in Python, or in C a function from an index to its offset.
std::string codeOf(const Layout& layout, DType dtype, CodeLanguage language);

}  // namespace tilescope

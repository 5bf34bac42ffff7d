#pragma once

#include "core/convert/strided_copy.h"

namespace tilescope {

/// Runs a copy in chunks that fit the innermost cache, and fetches each chunk while the one before it moves. The
/// loops count units of `unit` bytes, have strides in bytes, and are ordered as the target lies, innermost first.
void copyInChunks(const std::vector<Loop>& loops, int64_t unit, const std::byte* from, std::byte* to, Stores stores);

}  // namespace tilescope

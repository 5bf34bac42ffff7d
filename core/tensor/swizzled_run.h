#pragma once

#include <functional>

#include "core/base/box.h"
#include "core/layout/swizzle.h"

namespace tilescope {

/// Reads or writes `count` cells at an offset of the storage.
using MoveCells = std::function<void(int64_t offset, int64_t count, std::byte* cells)>;

/// Both move the cells that lie at `run` before a swizzle, where they take `width` bytes each. Writing scrambles them.
void readSwizzled(const Swizzle& swizzle, Range run, int64_t width, std::byte* cells, const MoveCells& read);
void writeSwizzled(const Swizzle& swizzle, Range run, int64_t width, std::byte* cells, const MoveCells& write);

}  // namespace tilescope

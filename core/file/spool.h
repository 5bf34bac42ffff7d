#pragma once

#include <functional>

#include "core/convert/array.h"
#include "core/file/file_bytes.h"

namespace tilescope {

/// Bytes that cannot be read where they lie, because they are compressed or in another order. `fill` makes them once:
/// in memory if they are few, else in a nameless file in `folder`, by default the temporary one.
Bytes spool(int64_t size, const std::function<void(ByteSink&)>& fill, const Path& folder = {});

/// The tensor behind an array. One that has none is computed once and spooled, for work that reads it many times.
Tensor storedFormOf(const ArrayPtr& array, const Task& task = {});

}  // namespace tilescope

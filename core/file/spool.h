#pragma once

#include <functional>

#include "core/file/file_bytes.h"

namespace tilescope {

/// Bytes that cannot be read where they lie, because they are compressed or in another order. `fill` makes them once:
/// in memory if they are few, else in a nameless file in `folder`, by default the temporary one. A ChildProcess can
/// write to the sink too.
Bytes spool(int64_t size, const std::function<void(ByteSink&)>& fill, const Path& folder = {});

}  // namespace tilescope

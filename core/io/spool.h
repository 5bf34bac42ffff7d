#pragma once

#include <functional>

#include "core/tensor/byte_source.h"

namespace tilescope {

/// Bytes that cannot be read where they lie, because they are compressed or in another order. `fill` makes them once:
/// in memory if they are few, else in a nameless temporary file.
Bytes spool(int64_t size, const std::function<void(ByteSink&)>& fill);

}  // namespace tilescope

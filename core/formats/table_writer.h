#pragma once

#include "core/formats/writing.h"

namespace tilescope {

/// One row for each run of the storage's last axis, or for each value of a vector. Each number reads back exactly.
void writeTable(const Writing& writing, char separator);

}  // namespace tilescope

#pragma once

#include "core/layout/format.h"

namespace tilescope {

/// Every layout that has a name of its own.
std::vector<Format::Definition> catalogue();

}  // namespace tilescope

#pragma once

#include "core/run/run.h"

namespace tilescope {

/// Finds the routers and the expert loops among the calls of one place. No dump marks them, so it goes by the names
/// that modules have in common use, and by the functions that turn a choice into lists of tokens.
void markRouting(Run& rank);

}  // namespace tilescope

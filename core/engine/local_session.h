#pragma once

#include "core/session/session.h"

namespace tilescope {

/// Answers in this process, on the thread that asks.
SessionPtr localSession();

}  // namespace tilescope

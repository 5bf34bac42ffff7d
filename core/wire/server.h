#pragma once

#include "core/session/session.h"

namespace tilescope {

/// Greets, and then answers the requests that arrive, each on a thread of its own. It returns once the window has
/// gone, has been silent for a minute, or `shouldStop`, and its work has cleaned up. Throws if it is sent nonsense.
void serve(const SessionPtr& session, int input, int output, const std::function<bool()>& shouldStop);

}  // namespace tilescope

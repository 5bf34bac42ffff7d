#pragma once

#include "core/run/run.h"

namespace tilescope {

/// The first scalar argument that the two calls have with different values, and the golden's. Types, devices and a
/// mask's fill may differ, and so may sizes where one call works on a shard.
std::optional<std::pair<const Argument*, const Argument*>> findDifferingArgument(const Call& own, const Call& golden,
                                                                                 bool isSharded);

}  // namespace tilescope

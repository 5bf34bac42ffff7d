#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/run/run.h"

namespace tilescope {

/// One entry of dump.json. Whatever in it makes no sense is left out. The gradients of a module's parameters come as
/// outputs of a call that has the name of the module's backward call.
Call msprobeCallOf(const std::string& name, const nlohmann::ordered_json& entry);

/// The name of a call's forward or backward twin.
std::string inDirection(std::string name, bool backward);

}  // namespace tilescope

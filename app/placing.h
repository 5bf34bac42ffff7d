#pragma once

#include "core/session/address.h"
#include "core/verdict/run_request.h"

namespace tilescope {

/// Takes the host off each `HOST:PATH` among the window's arguments, and notes it in the address. Throws if they lie on
/// different machines.
void placeSources(std::vector<SourceName>& sources, DiffOptions& options, Address& address);

}  // namespace tilescope

#pragma once

#include "core/session/exports.h"
#include "core/session/session.h"

namespace tilescope::wire {

/// Fetches an export's parcel into the file that the user has named, or into the folder if its name ends in a slash.
/// Writes all or nothing. Since the server names the files of a folder, none of them may be there already.
void download(Session& session, const Exported& exported, const Path& path, const Task& task);

}  // namespace tilescope::wire

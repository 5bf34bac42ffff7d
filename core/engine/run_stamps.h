#pragma once

#include "core/verdict/run_result.h"

namespace tilescope {

/// Of a run's folders, which show files that come, and of its graph and map. They are taken before the run is listed,
/// so that no file slips in between.
FileStamps stampsOf(const RunRequest& request, const Task& task);
/// Adds the files, once they are known.
FileStamps withFilesOf(const RunResult& run, FileStamps stamps, const Task& task);

}  // namespace tilescope

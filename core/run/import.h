#pragma once

#include "core/run/run.h"

namespace tilescope {

/// Lists a folder or a file, whatever wrote it. It reads headers, on all threads, and only where a name does not tell
/// what a file holds. What cannot be read becomes part of the run. The options apply to every tensor.
Run importRun(const Path& path, const ReadOptions& options, const Task& task = {});

/// Against a sharded checkpoint, a folder that has the same checkpoint in one file stands for that file, so that both
/// name their tensors alike.
Path besideShards(const Path& side, const Path& other);

/// A run of one tensor.
Run runOf(const Source& source);

/// Whether two sources are runs: two folders, two files that name their tensors and hold several, or one of each.
bool areRuns(const SourceName& actual, const SourceName& expected, const Task& task = {});

/// Whether it is a folder, or the dump.json that stands for one.
bool isRunFolder(const Path& path);

}  // namespace tilescope

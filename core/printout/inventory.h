#pragma once

#include "core/printout/printout.h"

namespace tilescope {

/// `info` on some tensors of one file.
Printout filePrintout(const TensorFile& file, const std::vector<Source>& sources, bool withStatistics,
                      Warnings& warnings, const Task& task);
/// `info` on a folder: every tensor in it, the overflows that it records, and where NaN first appears.
Printout folderPrintout(const Path& folder, const ReadOptions& options, bool withStatistics, Warnings& warnings,
                        const Task& task);

}  // namespace tilescope

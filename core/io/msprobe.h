#pragma once

#include "core/io/folder.h"

namespace tilescope {

/// msprobe saves one tensor per file in dump_tensor_data, and lists the calls in execution order in the dump.json
/// beside that folder. Sorts the files of such a folder so, and gives them their calls. Leaves any other folder alone.
void applyMsprobeOrder(const Path& folder, std::vector<FolderEntry>& entries, Warnings& warnings);

}  // namespace tilescope

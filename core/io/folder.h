#pragma once

#include <vector>

#include "core/base/task.h"
#include "core/io/dump_name.h"
#include "core/io/file_bytes.h"

namespace tilescope {

struct FolderEntry {
    std::string name;
    bool isFolder = false;
    std::optional<DumpName> dump;
};

/// One level of a folder, without opening any file: folders, then operators in execution order, then the rest by name.
/// Hidden entries are left out.
std::vector<FolderEntry> listFolder(const Path& folder, const Task& task = {});

}  // namespace tilescope

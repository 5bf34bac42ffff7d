#pragma once

#include "core/formats/dump_name.h"
#include "core/io/source.h"

namespace tilescope {

/// A folder, a file or a tensor, as a list shows it.
struct ListEntry {
    enum class Kind : uint8_t { Folder, File, Tensor };

    Kind kind = Kind::Folder;
    std::string key;   ///< Its path within its parent.
    std::string name;  ///< The real one, which a number may stand for on the disk.
    std::string detail;
    std::string problem;
    std::optional<DumpName> dump;
};

struct ListedEntries {
    FileStamps files;  ///< All that was looked at.
    std::vector<ListEntry> entries;
    std::string problem;
};

struct Identity {
    SourceName name;  ///< With a whole path.
    ListEntry entry;  ///< Of the file or the folder.
    bool exists = false;
    bool isRunFolder = false;
};

namespace requests {

/// What names stand for. As in every request, a name's path may still be `PATH::NAME`.
struct Identify {
    using Reply = std::vector<Identity>;
    std::vector<SourceName> names;
};

/// What is inside a folder or a file.
struct List {
    using Reply = ListedEntries;
    Path path;
    bool isFolder = true;
    /// Ascend puts a run five folders deep. Those that each hold only the next then make one entry.
    bool joinsLoneFolders = false;
};

/// Those of the files that are no longer as they were.
struct FindChanged {
    using Reply = FileStamps;
    FileStamps files;
};

/// Whether a file is a map of names, and no graph.
struct IsNameMap {
    using Reply = bool;
    Path path;
};

}  // namespace requests

}  // namespace tilescope

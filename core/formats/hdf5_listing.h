#pragma once

#include <set>
#include "core/formats/hdf5_types.h"
#include "core/formats/metadata.h"

namespace tilescope::h5 {

/// What the library says of one dataset.
struct Dataset {
    std::string name;
    std::string problem;
    std::string file;  ///< Another one, if a link leads there.
    uint64_t address = 0;
    CellType cells;
    std::optional<std::vector<int64_t>> extents;
    int64_t offset = -1;  ///< Of values that lie in the file as they are.
    Metadata metadata;
    /// For anything but numbers, `problem` says what it is.
    enum class Content : uint8_t { Numbers, Text, Other } content = Content::Numbers;
    std::set<std::string> touched;  ///< The files of its links, sources and external storage.
    std::string folder;             ///< In which its external storage is read, if not in the current one.
};

struct Listing {
    std::vector<Dataset> datasets;
    std::set<std::string> touched;  ///< By the links to groups.
    std::string problem;            ///< Why some may be missing.
};

Listing listDatasets(const Path& path, const Task& task);

}  // namespace tilescope::h5

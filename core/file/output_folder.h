#pragma once

#include <vector>

#include "core/file/file_bytes.h"

namespace tilescope {

/// Files that appear in a folder together or not at all: they are written into a hidden folder inside it, from which
/// commit() moves them. Other files of the folder stay as they are.
class OutputFolder {
public:
    /// Takes relative paths. Throws at once if something that is no file is in the way of one.
    OutputFolder(Path folder, std::vector<Path> files);
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    ~OutputFolder();

    Path temporaryPath(size_t number) const { return staging_ / std::to_string(number); }
    void commit();

private:
    void makeFolder(const Path& folder);
    void cleanUp();

    Path folder_;
    std::vector<Path> files_;
    Path staging_;
    std::vector<Path> made_;  ///< Folders that go again unless all succeeds.
};

}  // namespace tilescope

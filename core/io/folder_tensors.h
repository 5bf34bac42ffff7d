#pragma once

#include "core/io/folder.h"
#include "core/io/source.h"

namespace tilescope {

/// All the tensor files in and below a folder, in execution order where that is known. It keeps none of them open.
class FolderTensors {
public:
    struct File {
        const FolderLevel* level;
        const FolderEntry* entry;
    };

    /// The options apply to every tensor. Where some files are raw, the type and the skip are for those alone.
    FolderTensors(const Path& folder, ReadOptions options, Warnings& warnings, const Task& task = {});
    FolderTensors(const FolderTensors&) = delete;
    FolderTensors& operator=(const FolderTensors&) = delete;

    const std::vector<FolderLevel>& levels() const { return levels_; }
    const ReadOptions& typedOptions() const { return typedOptions_; }
    const std::vector<File>& files() const { return files_; }
    /// The tensors of one of the files: none if it is of another kind. Throws if it cannot be read.
    std::vector<Source> open(const File& file, const Task& task = {}) const;

    /// Names those that hold no tensors, so that no one takes them for read.
    void warnOfPassedOver(std::span<const File> others, Warnings& warnings) const;

private:
    Path folder_;
    std::vector<FolderLevel> levels_;
    std::vector<File> files_;
    ReadOptions rawOptions_;
    ReadOptions typedOptions_;
};

}  // namespace tilescope

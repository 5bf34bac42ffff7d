#pragma once

#include "core/formats/dump_name.h"
#include "core/formats/tensor_file.h"

namespace tilescope {

struct FolderEntry {
    Path path;
    std::string name;  ///< The real one, which a number may stand for on the disk.
    bool isFolder = false;
    std::optional<DumpName> dump;
};

/// One level of a folder, without opening any tensor file: folders, then operators in execution order, then the rest by
/// name. Hidden entries are left out.
std::vector<FolderEntry> listFolder(const Path& folder, Warnings& warnings, const Task& task = {});

/// The files of one folder among many.
struct FolderLevel {
    Path relative;  ///< Empty for the folder that was searched.
    std::vector<FolderEntry> files;
    std::vector<std::string> besideShards;  ///< Entries of a sharded checkpoint's folder that are no part of it.
};

/// The folder and all below it that have files, each before those inside it. Of a sharded checkpoint's folder, only the
/// index counts.
std::vector<FolderLevel> searchFolder(const Path& folder, Warnings& warnings, const Task& task = {});

/// Whether its name alone shows that a file is of another kind, such as a log or JSON.
bool isNamedAsOtherKind(const std::string& fileName);
/// Null for a file of another kind. Throws on a tensor file that cannot be read.
std::shared_ptr<const TensorFile> openIfTensors(const FolderEntry& entry, const Task& task = {});

/// What one of a file's tensors is called within a searched folder: "0/Relu.relu1.3.5.17.output.0", "model/fc/bias".
std::string nameInFolder(const FolderLevel& level, const FolderEntry& entry, const TensorFile& file,
                         const StoredArray& array);

bool isFolder(const Path& path);

/// The index of a sharded checkpoint stands for its folder. Any other path stays.
Path containerAt(const Path& path);

}  // namespace tilescope

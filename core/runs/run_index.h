#pragma once

#include "core/io/folder_tensors.h"

namespace tilescope {

/// One tensor of a run, or a file of it that cannot be read.
struct RunEntry {
    size_t file = 0;           ///< Its file's number in the run.
    size_t array = 0;          ///< Its own number in that file.
    std::string tensor;        ///< Its name in that file; empty if the file holds no other.
    std::string name;          ///< Its operator's, or else its own within the run.
    std::optional<Port> port;  ///< None for a tensor of no operator, and for a whole dump that cannot be read.
    int64_t occurrence = 0;    ///< How often its operator has run before, in its folder.
    std::string problem;
};

/// The tensors of a folder or of a file, in execution order where that is known.
class RunIndex {
public:
    struct File {
        Path path;
        std::optional<DumpName> dump;  ///< None if it belongs to no operator.
        size_t folder = 0;             ///< The number of its folder, among those that hold operators.
        bool isDump = false;
    };

    /// Reads headers, on all threads, and only where a name does not tell what a file holds.
    RunIndex(const Path& path, const ReadOptions& options, Warnings& warnings, const Task& task);

    const std::vector<RunEntry>& entries() const { return entries_; }
    const std::vector<File>& files() const { return files_; }
    const File& fileOf(const RunEntry& entry) const { return files_[entry.file]; }
    SourceName sourceOf(const RunEntry& entry) const { return {fileOf(entry).path, entry.tensor}; }
    /// Those that hold operators, by their relative paths, in numeric order.
    const std::vector<Path>& folders() const { return folders_; }
    bool holdsInputs() const;

    /// Opens entries for one thread, and keeps the last file open.
    class Opener {
    public:
        explicit Opener(const RunIndex& index) : index_(index) {}
        Source open(const RunEntry& entry, const Task& task);

    private:
        const RunIndex& index_;
        std::optional<size_t> file_;
        std::shared_ptr<const std::vector<Source>> sources_;
    };

private:
    using Sources = std::shared_ptr<const std::vector<Source>>;

    void indexFolder(const Path& folder, const ReadOptions& options, Warnings& warnings, const Task& task);
    std::vector<RunEntry> indexFile(size_t number, Warnings& warnings, const Task& task);
    void countOccurrences();

    std::optional<FolderTensors> folder_;
    std::vector<FolderTensors::File> found_;
    std::vector<File> files_;
    std::vector<Sources> kept_;  ///< Containers that are too slow to list twice.
    std::vector<Path> folders_;
    std::vector<RunEntry> entries_;
};

}  // namespace tilescope

#pragma once

#include <set>

#include "core/formats/writers.h"
#include "core/io/source.h"

namespace tilescope {

/// The files that an export reads, which it must never replace under any name.
class Inputs {
public:
    void add(const Path& path) { ids_.insert(FileStamp::of(path).id); }
    void add(const FileStamps& files);
    /// Throws if the path leads to one of them.
    void checkIsNot(const Path& output) const;

private:
    std::set<FileId> ids_;
};

/// Where an export goes: one file, whose extension names its format, a folder with a file for each tensor, or
/// Loans::kResult.
class Destination {
public:
    /// A folder is a path that ends in a slash, or an existing one. Its files are npy unless `extension` says
    /// otherwise. Throws on a format that we do not write.
    Destination(Path path, const std::optional<std::string>& extension = std::nullopt);

    const Path& path() const { return path_; }
    bool isFolder() const { return isFolder_; }
    bool holdsSeveral() const { return isFolder_ || (writer_ != nullptr && writer_->names); }
    /// How to name a written tensor as a source.
    SourceName placeOf(const OutputTensor& tensor, bool alone) const;

    using Fill = std::function<void(size_t, ByteSink&, const Task&)>;
    /// Writes all or nothing. It changes the names that it cannot hold, and asks `fill` for each tensor's values in
    /// order.
    void write(std::span<OutputTensor> tensors, const Inputs& inputs, const Fill& fill, Warnings& notes,
               const Task& task) const;

private:
    void rename(std::span<OutputTensor> tensors, Warnings& notes) const;

    Path path_;
    bool isFolder_;
    const Writer* writer_;  ///< Null for memory.
};

}  // namespace tilescope

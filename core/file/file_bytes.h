#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/base/error.h"
#include "core/tensor/byte_source.h"

namespace tilescope {

using Path = std::filesystem::path;

/// The same for all names of a file.
struct FileId {
    uint64_t device = 0;
    uint64_t inode = 0;

    auto operator<=>(const FileId&) const = default;
};

/// Tells one state of a file from the next. All zero for a file that is not there.
struct FileStamp {
    FileId id;
    int64_t size = 0;
    int64_t modified = 0;  ///< In nanoseconds.

    static FileStamp of(const Path& path);
    bool exists() const { return id.inode != 0; }
    bool operator==(const FileStamp&) const = default;
};

using FileStamps = std::map<Path, FileStamp>;

/// Whether all of the files are still as they were.
bool areCurrent(const FileStamps& stamps);

/// An open file. It is read with pread, because a mapping of a file that gets cut gives zeros and then a signal.
class FileBytes final : public ByteSource, public ByteSink {
public:
    /// Opens a user's file, for reading only.
    explicit FileBytes(Path path);
    /// Takes over a descriptor of a file of our own. Errors name `path`.
    FileBytes(int descriptor, Path path) : path_(std::move(path)), descriptor_(descriptor) {}
    ~FileBytes() override;

    const Path& path() const { return path_; }
    /// As it was when opened.
    const FileStamp& stamp() const { return stamp_; }
    int64_t size() const { return stamp_.size; }
    /// Up to `length` bytes; fewer at the end of the file.
    std::string text(int64_t offset, int64_t length) const;

    void read(int64_t offset, std::span<std::byte> into) const override;
    void checkUnchanged() const override;
    std::optional<int64_t> fileOffset() const override;
    void write(int64_t offset, std::span<const std::byte> bytes) override;
    /// Throws if the system reports a write that failed late.
    void close();

private:
    Path path_;
    int descriptor_;
    FileStamp stamp_;
};

using SharedFile = std::shared_ptr<const FileBytes>;

/// Absolute, without dots or a slash at the end. Symbolic links are resolved only if there is a "..".
Path normalPath(const Path& path);

bool isReadableFile(const Path& path);

/// Whether a source's name is "=" and an expression, with no such file.
bool isExpression(const Path& path);

/// For a file whose stamp is no longer the one that it was opened with.
Error changedWhileRead();

/// The text of errno.
std::string systemError();

}  // namespace tilescope

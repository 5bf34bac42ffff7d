#pragma once

#include <mutex>
#include <unordered_set>

#include "core/base/box.h"
#include "core/formats/stored_array.h"
#include "core/formats/zip_directory.h"

namespace tilescope {

/// The contents of a zip archive's members, for any thread.
class ZipArchive {
public:
    /// Null if the file does not start as a zip archive.
    static std::shared_ptr<const ZipArchive> open(const SharedFile& file, const Task& task);
    ZipArchive(SharedFile file, ZipDirectory directory) : file_(std::move(file)), directory_(std::move(directory)) {}

    const std::vector<ZipMember>& members() const { return directory_.members; }
    /// Why members may be missing.
    const std::string& problem() const { return directory_.problem; }

    /// Throws if the directory alone shows that a member cannot be read.
    void check(const ZipMember& member) const;
    /// Up to `length` of its first bytes, not verified.
    std::string start(const ZipMember& member, int64_t length) const;
    /// All its bytes. They are verified against their checksum once, and inflated once for a series of calls.
    Bytes contents(const ZipMember& member, const Task& task) const;

private:
    SharedFile file_;
    ZipDirectory directory_;
    mutable std::mutex mutex_;
    mutable std::unordered_set<const ZipMember*> verified_;
    mutable std::pair<const ZipMember*, Bytes> lastInflated_;
};

uint32_t zipChecksumOf(const ByteSource& bytes, Range part, const Task& task);

}  // namespace tilescope

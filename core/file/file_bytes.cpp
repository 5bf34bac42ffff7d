#include "core/file/file_bytes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/language.h"

namespace tilescope {
namespace {

FileStamp stampOf(const struct stat& status) {
    constexpr int64_t kNanoseconds = 1'000'000'000;
    return {
        {status.st_dev, status.st_ino}, status.st_size, status.st_mtim.tv_sec * kNanoseconds + status.st_mtim.tv_nsec};
}

}  // namespace

bool isExpression(const Path& path) {
    return path.native().starts_with('=') && !FileStamp::of(path).exists();
}

Path normalPath(const Path& path) {
    if (isExpression(path)) return path;
    const Path whole = std::filesystem::current_path() / path;
    std::error_code error;
    const Path resolved = std::count(whole.begin(), whole.end(), "..") > 0 ? weakly_canonical(whole, error) : whole;
    const Path normal = (error ? whole : resolved).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

bool isReadableFile(const Path& path) {
    std::error_code missing;
    return is_regular_file(path, missing) && ::access(path.c_str(), R_OK) == 0;
}

Error changedWhileRead() {
    return Error("it changed while it was read; try again once it is written");
}

std::string systemError() {
    return std::generic_category().message(errno);
}

FileStamp FileStamp::of(const Path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? stampOf(status) : FileStamp();
}

bool areCurrent(const FileStamps& stamps) {
    return std::ranges::all_of(stamps, [](const auto& entry) { return FileStamp::of(entry.first) == entry.second; });
}

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
FileBytes::FileBytes(Path path)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0) throw Error("cannot open it: {}", systemError()).about(path_.string());
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
        ::close(descriptor_);
        throw Error("expected a file, found {}", S_ISDIR(status.st_mode) ? translated("a folder; name a file in it")
                                                                         : translated("a pipe or a device"))
            .about(path_.string());
    }
    stamp_ = stampOf(status);
}

FileBytes::~FileBytes() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

std::string FileBytes::text(int64_t offset, int64_t length) const {
    std::string bytes(std::clamp<int64_t>(size() - offset, 0, length), '\0');
    read(offset, std::as_writable_bytes(std::span(bytes)));
    return bytes;
}

void FileBytes::read(int64_t offset, std::span<std::byte> into) const {
    while (!into.empty()) {
        const ssize_t got = ::pread(descriptor_, into.data(), into.size(), offset);
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) throw Error("cannot read it: {}", systemError()).about(path_.string());
        if (got == 0) {
            throw Error("it shrank while it was read: expected {} bytes, found {}",
                        std::max(size(), offset + std::ssize(into)), ::lseek(descriptor_, 0, SEEK_END))
                .about(path_.string());
        }
        offset += got;
        into = into.subspan(got);
    }
}

void FileBytes::checkUnchanged() const {
    struct stat status {};
    if (stamp_.exists() && (::fstat(descriptor_, &status) != 0 || stampOf(status) != stamp_)) {
        throw changedWhileRead().about(path_.string());
    }
}

std::optional<int64_t> FileBytes::fileOffset() const {
    return stamp_.exists() ? std::optional<int64_t>(0) : std::nullopt;
}

void FileBytes::write(int64_t offset, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t put = ::pwrite(descriptor_, bytes.data(), bytes.size(), offset);
        if (put < 0 && errno == EINTR) continue;
        if (put < 0) throw Error("cannot write it: {}", systemError()).about(path_.string());
        offset += put;
        bytes = bytes.subspan(put);
    }
}

void FileBytes::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0)
        throw Error("cannot write it: {}", systemError()).about(path_.string());
}

}  // namespace tilescope

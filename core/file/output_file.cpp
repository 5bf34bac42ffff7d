#include "core/file/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "core/base/error.h"

namespace tilescope {

void checkReplaceable(const Path& path) {
    struct stat old {};
    if (::stat(path.c_str(), &old) != 0) return;
    if (S_ISDIR(old.st_mode)) throw Error("cannot write it: it is a folder").about(path.string());
    if (!S_ISREG(old.st_mode)) throw Error("cannot write it: it is not a regular file").about(path.string());
    // Renaming ignores a file's permissions, and so does root, who is the usual user in a container.
    if ((old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || ::access(path.c_str(), W_OK) != 0)
        throw Error("cannot write it: it is read-only").about(path.string());
}

OutputFile::OutputFile(const Path& path, const Path& bound) : destination_(path) {
    checkReplaceable(path);
    struct stat old {};
    const bool replaces = ::stat(path.c_str(), &old) == 0;
    // Through a symbolic link, the link stays and its target is replaced.
    if (replaces) destination_ = std::filesystem::canonical(path);

    temporary_ =
        destination_.parent_path() / fmt::format(".tilescope-{}-{:08x}.tmp", ::getpid(), std::random_device()());
    const int descriptor = ::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC,
                                  replaces ? (old.st_mode & 0777) | S_IRUSR | S_IWUSR : 0666);
    if (descriptor < 0) throw Error("cannot write into its folder: {}", systemError()).about(bound.string());
    bytes_ = std::make_unique<FileBytes>(descriptor, bound);
}

OutputFile::~OutputFile() {
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void OutputFile::commit() {
    bytes_->close();
    if (::rename(temporary_.c_str(), destination_.c_str()) != 0) {
        throw Error("cannot write it: {}", systemError()).about(bytes_->path().string());
    }
    temporary_.clear();
}

void writeWholeFile(const Path& path, std::string_view contents) {
    OutputFile file(path);
    file.sink().write(0, std::as_bytes(std::span(contents)));
    file.commit();
}

}  // namespace tilescope

#pragma once

#include "core/file/file_bytes.h"

namespace tilescope {

/// A file that appears whole or not at all: it is written under a temporary name, which commit() renames.
class OutputFile {
public:
    explicit OutputFile(const Path& path) : OutputFile(path, path) {}
    /// For a file that will be moved on. Errors name where it is bound.
    OutputFile(const Path& path, const Path& bound);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// For a library that opens the file itself.
    const Path& temporaryPath() const { return temporary_; }
    ByteSink& sink() { return *bytes_; }
    void commit();

private:
    Path destination_;
    Path temporary_;
    std::unique_ptr<FileBytes> bytes_;
};

/// Throws if something is at the path that a new file must not replace.
void checkReplaceable(const Path& path);

void writeWholeFile(const Path& path, std::string_view contents);

}  // namespace tilescope

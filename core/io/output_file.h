#pragma once

#include "core/io/file_bytes.h"

namespace tilescope {

/// A file that appears whole or not at all: it is written under a temporary name, which commit() renames.
class OutputFile {
public:
    explicit OutputFile(const Path& path);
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

/// Throws if both names lead to one file.
void checkIsNotInput(const Path& output, const Path& input);

void writeWholeFile(const Path& path, std::string_view contents);

}  // namespace tilescope

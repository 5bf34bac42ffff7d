#pragma once

#include "core/base/task.h"
#include "core/file/file_bytes.h"

namespace tilescope {

/// The lines of a text file of any size, ended by LF, CRLF or CR, without a UTF-8 byte order mark.
class LineReader {
public:
    static constexpr int64_t kMaxLineBytes = int64_t{100} << 20;

    explicit LineReader(const FileBytes& file, Task task = {});

    /// Valid until the next call. None at the end of the file.
    std::optional<std::string_view> next();
    /// Of the line last given, from 1.
    int64_t number() const { return number_; }

private:
    bool readMore();

    const FileBytes& file_;
    Task task_;
    std::string text_;
    size_t start_ = 0;
    int64_t readTo_ = 0;
    int64_t number_ = 0;
    bool afterReturn_ = false;
};

}  // namespace tilescope

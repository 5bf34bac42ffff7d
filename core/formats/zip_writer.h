#pragma once

#include "core/formats/writing.h"

namespace tilescope {

/// Writes a zip archive of stored members. It uses ZIP64 only where a number does not fit otherwise.
class ZipWriter {
public:
    explicit ZipWriter(const Writing& writing) : writing_(writing) {}

    /// `fill` writes the member's bytes into the file, at the offset that it is given.
    void add(const std::string& name, int64_t size, const std::function<void(int64_t)>& fill);
    void finish() const;

private:
    const Writing& writing_;
    int64_t end_ = 0;
    int64_t count_ = 0;
    std::string directory_;
};

}  // namespace tilescope

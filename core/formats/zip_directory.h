#pragma once

#include <vector>

#include "core/base/task.h"
#include "core/file/file_bytes.h"

namespace tilescope {

struct ZipMember {
    std::string name;
    int64_t offset = 0;  ///< Of its packed bytes in the file.
    int64_t packedSize = 0;
    int64_t size = 0;
    bool deflated = false;
    std::optional<uint32_t> checksum;  ///< torch.save can be told to leave it out.
    std::string problem;
};

struct ZipDirectory {
    std::vector<ZipMember> members;
    std::string problem;
};

/// None if the file does not start as a zip archive. The directory is at the end, so of a file that is cut short the
/// members are gathered from the front.
std::optional<ZipDirectory> readZipDirectory(const FileBytes& file, const Task& task);

}  // namespace tilescope

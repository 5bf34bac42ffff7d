#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/box.h"
#include "core/base/task.h"
#include "core/file/file_bytes.h"

namespace tilescope {

/// Walks protobuf messages where they lie, for files whose fields are too large to load.
class ProtoFile {
public:
    struct Field {
        enum class Form : uint8_t { Varint, Fixed, Delimited };

        uint32_t number = 0;
        Form form = Form::Varint;
        uint64_t value = 0;  ///< Of a varint.
        Range bytes;         ///< Of its value, within the file.

        bool isMessage(uint32_t wanted) const { return number == wanted && form == Form::Delimited; }
    };

    ProtoFile(const FileBytes& file, const Task& task) : file_(file), task_(task) {}

    /// Throws on damage, after it has visited the fields before it.
    void forEachField(Range message, const std::function<void(const Field&)>& visit);
    /// One varint, or a packed list of them.
    void forEachVarint(const Field& field, const std::function<void(uint64_t)>& visit);
    /// Adds the numbers of a field to those of a shape.
    void addDims(const Field& field, std::vector<int64_t>& dims);
    std::string textOf(const Field& field) const;

private:
    uint64_t takeVarint(Range& rest);

    const FileBytes& file_;
    const Task& task_;
    std::string buffer_;
    int64_t buffered_ = 0;  ///< Where the buffer starts in the file.
};

}  // namespace tilescope

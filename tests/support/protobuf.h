#pragma once

#include "core/base/shape.h"

/// Protocol buffers by hand, with the field numbers spelled out, so that no reader is checked against its own tables.
namespace tilescope::test::protobuf {

inline std::string varint(uint64_t value) {
    std::string bytes;
    for (; value > 127; value >>= 7) bytes += static_cast<char>(value | 128);
    return bytes + static_cast<char>(value);
}

inline std::string number(int field, uint64_t value) {
    return value == 0 ? "" : varint(field * 8) + varint(value);
}

inline std::string nested(int field, const std::string& bytes) {
    return varint(field * 8 + 2) + varint(bytes.size()) + bytes;
}

inline std::string dims(int field, const Shape& shape) {
    std::string unpacked;
    for (const int64_t extent : shape.extents()) unpacked += varint(8) + varint(extent);
    return nested(field, unpacked);
}

/// An operator dump.
inline std::string framed(const std::string& header, const std::string& payloads) {
    const uint64_t length = header.size();
    return std::string(reinterpret_cast<const char*>(&length), 8) + header + payloads;
}

}  // namespace tilescope::test::protobuf

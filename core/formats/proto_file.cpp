#include "core/formats/proto_file.h"

#include <protozero/varint.hpp>

#include "core/base/error.h"
#include "core/base/shape.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope {

uint64_t ProtoFile::takeVarint(Range& rest) {
    constexpr int64_t kBufferBytes = 4096;
    const Range wanted = rest.within({rest.begin, rest.begin + protozero::max_varint_length});
    if (!Range{buffered_, buffered_ + std::ssize(buffer_)}.covers(wanted)) {
        task_.check();
        buffer_ = file_.text(buffered_ = rest.begin, kBufferBytes);
    }
    const char* const start = buffer_.data() + (rest.begin - buffered_);
    const char* at = start;
    try {
        const uint64_t value = protozero::decode_varint(&at, start + wanted.size());
        rest.begin += at - start;
        return value;
    } catch (const protozero::exception&) {
        throw Error("it is damaged or cut short at byte {}", rest.begin);
    }
}

void ProtoFile::forEachField(Range message, const std::function<void(const Field&)>& visit) {
    using enum Field::Form;
    while (message.size() > 0) {
        const uint64_t key = takeVarint(message);
        Field field{.number = static_cast<uint32_t>(key >> 3), .bytes = message};
        int64_t length = 0;
        switch (key < 8 ? 7 : key & 7) {
            case 0: field.value = takeVarint(message); break;
            case 1: field.form = Fixed, length = 8; break;
            case 5: field.form = Fixed, length = 4; break;
            case 2:
                field.form = Delimited, length = boundedSize(takeVarint(message));
                field.bytes = message;
                break;
            default: throw Error("it is damaged or cut short at byte {}", message.begin);
        }
        if (length > message.size()) {
            throw Error("it is damaged or cut short: expected {} bytes from byte {} on, found {}", length,
                        message.begin, message.size());
        }
        field.bytes.end = message.begin += length;
        visit(field);
    }
}

void ProtoFile::forEachVarint(const Field& field, const std::function<void(uint64_t)>& visit) {
    for (Range rest = field.bytes; rest.size() > 0;) visit(takeVarint(rest));
}

void ProtoFile::addDims(const Field& field, std::vector<int64_t>& dims) {
    forEachVarint(field, [&](uint64_t dim) {
        if (dims.size() <= 2 * kMaxRank) dims.push_back(static_cast<int64_t>(dim));
    });
}

std::string ProtoFile::textOf(const Field& field) const {
    checkHeaderSize(field.bytes.size());
    return file_.text(field.bytes.begin, field.bytes.size());
}

}  // namespace tilescope

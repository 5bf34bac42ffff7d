#include "core/formats/zip_writer.h"

#include "core/formats/zip_archive.h"

namespace tilescope {
namespace {

/// Little-endian numbers of one width. The highest number of a width says that the real one is in a ZIP64 record.
std::string zipFields(int width, std::initializer_list<int64_t> numbers) {
    std::string bytes;
    for (const int64_t number : numbers) {
        const int64_t kept = width == 8 ? number : std::min(number, (int64_t{1} << 8 * width) - 1);
        for (int byte = 0; byte < width; ++byte) bytes += static_cast<char>(kept >> 8 * byte);
    }
    return bytes;
}

std::string zip64Field(const std::string& body) {
    return body.empty() ? body : zipFields(2, {1, std::ssize(body)}) + body;
}

}  // namespace

void ZipWriter::add(const std::string& name, int64_t size, const std::function<void(int64_t)>& fill) {
    constexpr int64_t kNameIsUtf8 = 1 << 11;
    constexpr int64_t kNewYear1980 = 33;  // As NumPy writes it.
    if (name.size() > UINT16_MAX) throw Error("the name is too long for a zip archive").about(name.substr(0, 40));
    const std::string wideSizes = size >= UINT32_MAX ? zipFields(8, {size, size}) : "";
    const std::string localExtra = zip64Field(wideSizes);
    const std::string extra = zip64Field(wideSizes + (end_ >= UINT32_MAX ? zipFields(8, {end_}) : ""));
    const int64_t start = end_ + 30 + std::ssize(name) + std::ssize(localExtra);
    fill(start);

    const uint32_t checksum =
        zipChecksumOf(FileBytes(writing_.file.temporaryPath()), {start, start + size}, writing_.task);
    const int64_t version = extra.empty() ? 20 : 45;
    const std::string shared = zipFields(2, {version, kNameIsUtf8, /*method*/ 0, /*time*/ 0, kNewYear1980}) +
                               zipFields(4, {checksum, size, size}) + zipFields(2, {std::ssize(name)});
    writing_.writeAt(end_, "PK\3\4" + shared + zipFields(2, {std::ssize(localExtra)}) + name + localExtra);
    directory_ += "PK\1\2" + zipFields(2, {version}) + shared + zipFields(2, {std::ssize(extra), 0, 0, 0}) +
                  zipFields(4, {0, end_}) + name + extra;
    end_ = start + size;
    ++count_;
}

void ZipWriter::finish() const {
    const int64_t size = std::ssize(directory_);
    std::string tail = directory_;
    if (count_ >= UINT16_MAX || end_ + size >= UINT32_MAX) {
        tail += "PK\6\6" + zipFields(8, {44}) + zipFields(2, {45, 45}) + zipFields(8, {0, count_, count_, size, end_});
        tail += "PK\6\7" + zipFields(4, {0}) + zipFields(8, {end_ + size}) + zipFields(4, {1});
    }
    tail += "PK\5\6" + zipFields(2, {0, 0, count_, count_}) + zipFields(4, {size, end_}) + zipFields(2, {0});
    writing_.writeAt(end_, tail);
}

}  // namespace tilescope

#include "core/formats/zip_directory.h"

#include "core/base/box.h"
#include "core/base/language.h"
#include "core/formats/limits.h"
#include "core/formats/little_endian.h"

namespace tilescope {
namespace {

constexpr std::string_view kLocalSignature = "PK\3\4";
constexpr int64_t kLocalBytes = 30;

ZipMember memberOf(std::string name, uint64_t packedSize, uint64_t size, unsigned method, uint32_t checksum) {
    ZipMember member{.name = std::move(name),
                     .packedSize = boundedSize(packedSize),
                     .size = boundedSize(size),
                     .deflated = method == 8,
                     .checksum = checksum != 0 ? std::optional(checksum) : std::nullopt};
    if (method != 0 && !member.deflated)
        member.problem = phrase("expected it stored or deflated, found zip method {}", method);
    return member;
}

/// The body of the ZIP64 field among a header's extra ones.
std::string_view wideSizesIn(std::string_view extra) {
    while (extra.size() >= 4) {
        const std::string_view body = extra.substr(4, littleEndian(extra, 2, 2));
        if (littleEndian(extra, 0, 2) == 1) return body;
        extra.remove_prefix(4 + body.size());
    }
    return {};
}

/// From an entry of the directory: its fixed part, and the name and the extra fields after that.
ZipMember listedMember(const FileBytes& file, std::string_view fixed, std::string_view rest) {
    constexpr uint64_t kEncrypted = 1;
    const std::string_view name = rest.substr(0, littleEndian(fixed, 28, 2));
    const std::string_view wide = wideSizesIn(rest.substr(name.size()));
    // The ZIP64 field holds only the numbers that did not fit, in this order.
    auto numberAt = [&, used = size_t{0}](size_t offset) mutable {
        const uint64_t narrow = littleEndian(fixed, offset, 4);
        return narrow == UINT32_MAX && used < wide.size() ? littleEndian(wide, std::exchange(used, used + 8), 8)
                                                          : narrow;
    };
    const uint64_t size = numberAt(24);
    const uint64_t packedSize = numberAt(20);
    const int64_t start = boundedSize(numberAt(42));
    ZipMember member =
        memberOf(std::string(name), packedSize, size, littleEndian(fixed, 10, 2), littleEndian(fixed, 16, 4));
    const std::string local = file.text(start, kLocalBytes);
    member.offset = start + kLocalBytes + boundedSize(littleEndian(local, 26, 2) + littleEndian(local, 28, 2));
    if (!local.starts_with(kLocalSignature)) member.problem = translated("its entry in the archive is damaged");
    if ((littleEndian(fixed, 8, 2) & kEncrypted) != 0) member.problem = translated("it is encrypted");
    return member;
}

/// Where the entries of the directory lie. The record that says so follows them, and may be followed by a comment.
std::optional<Range> placeOfDirectory(const FileBytes& file) {
    constexpr int64_t kLocatorBytes = 20;
    constexpr int64_t kLongestTail = kLocatorBytes + 22 + UINT16_MAX;
    const int64_t tailStart = std::max<int64_t>(file.size() - kLongestTail, 0);
    const std::string tail = file.text(tailStart, kLongestTail);
    for (size_t at = tail.rfind("PK\5\6"); at != std::string::npos && at >= kLocatorBytes;
         at = tail.rfind("PK\5\6", at - 1)) {
        const bool isWide = tail.compare(at - kLocatorBytes, 4, "PK\6\7") == 0;
        const int64_t end = isWide ? boundedSize(littleEndian(tail, at - 12, 8)) : tailStart + static_cast<int64_t>(at);
        const std::string record = file.text(end, 56);
        const int64_t size = boundedSize(isWide ? littleEndian(record, 40, 8) : littleEndian(record, 12, 4));
        const int64_t begin = boundedSize(isWide ? littleEndian(record, 48, 8) : littleEndian(record, 16, 4));
        // Any other belongs to an archive within a member.
        if (begin + size == end) return Range{begin, end};
    }
    return std::nullopt;
}

std::optional<ZipDirectory> listedDirectory(const FileBytes& file, const Task& task) {
    constexpr int64_t kEntryBytes = 46;
    constexpr int64_t kBookkeepingMembers = 16;
    const std::optional<Range> place = placeOfDirectory(file);
    if (!place) return std::nullopt;
    ZipDirectory directory;
    for (int64_t at = place->begin; at < place->end;) {
        task.check();
        const std::string fixed = file.text(at, kEntryBytes);
        if (!fixed.starts_with("PK\1\2")) return std::nullopt;
        const int64_t restBytes = boundedSize(littleEndian(fixed, 28, 2) + littleEndian(fixed, 30, 2));
        directory.members.push_back(listedMember(file, fixed, file.text(at + kEntryBytes, restBytes)));
        checkTensorCount(std::max<int64_t>(std::ssize(directory.members) - kBookkeepingMembers, 0));
        at += kEntryBytes + restBytes + boundedSize(littleEndian(fixed, 32, 2));
    }
    return directory;
}

/// Finds the sizes of a member whose writer put them after it, in a record that names its own distance from the start.
/// Returns where that record ends.
std::optional<int64_t> readTrailer(const FileBytes& file, bool wide, const Task& task, ZipMember& member) {
    constexpr std::string_view kSignature = "PK\7\x08";
    constexpr int64_t kLongestBlock = int64_t{1} << 20;
    const int64_t width = wide ? 8 : 4;
    const int64_t length = 8 + 2 * width;
    for (int64_t start = member.offset, block = 256; start < file.size();
         start += block, block = std::min(2 * block, kLongestBlock)) {
        task.check();
        const std::string text = file.text(start, block + length);
        for (size_t at = text.find(kSignature); at < text.size() && text.size() - at >= static_cast<size_t>(length);
             at = text.find(kSignature, at + 1)) {
            const int64_t distance = start + static_cast<int64_t>(at) - member.offset;
            if (boundedSize(littleEndian(text, at + 8, width)) != distance) continue;
            member.packedSize = distance;
            member.size = boundedSize(littleEndian(text, at + 8 + width, width));
            if (const uint32_t checksum = littleEndian(text, at + 4, 4); checksum != 0) member.checksum = checksum;
            return member.offset + distance + length;
        }
    }
    return std::nullopt;
}

ZipDirectory salvagedDirectory(const FileBytes& file, const Task& task) {
    constexpr uint64_t kHasTrailer = 8;
    ZipDirectory directory{.problem =
                               translated("the archive is cut short or damaged: it has no directory at its end")};
    for (std::optional<int64_t> at = 0; at;) {
        const std::string fixed = file.text(*at, kLocalBytes);
        if (std::ssize(fixed) < kLocalBytes || !fixed.starts_with(kLocalSignature)) break;
        const auto nameBytes = static_cast<int64_t>(littleEndian(fixed, 26, 2));
        const auto extraBytes = static_cast<int64_t>(littleEndian(fixed, 28, 2));
        const std::string rest = file.text(*at + kLocalBytes, nameBytes + extraBytes);
        if (std::ssize(rest) < nameBytes + extraBytes) break;
        const std::string_view wide = wideSizesIn(std::string_view(rest).substr(nameBytes));
        const bool isWide = wide.size() >= 16;
        ZipMember member =
            memberOf(rest.substr(0, nameBytes), isWide ? littleEndian(wide, 8, 8) : littleEndian(fixed, 18, 4),
                     isWide ? littleEndian(wide, 0, 8) : littleEndian(fixed, 22, 4), littleEndian(fixed, 8, 2),
                     littleEndian(fixed, 14, 4));
        member.offset = *at + kLocalBytes + std::ssize(rest);
        at = (littleEndian(fixed, 6, 2) & kHasTrailer) != 0 ? readTrailer(file, !wide.empty(), task, member)
                                                            : member.offset + member.packedSize;
        if (!at) member.problem = translated("the file is cut short inside it");
        directory.members.push_back(std::move(member));
        checkTensorCount(directory.members.size());
    }
    return directory;
}

}  // namespace

std::optional<ZipDirectory> readZipDirectory(const FileBytes& file, const Task& task) {
    const std::string start = file.text(0, 4);
    if (start != kLocalSignature && start != "PK\5\6") return std::nullopt;
    if (start != kLocalSignature) return ZipDirectory{};  // It starts with its end, so it is empty.
    if (auto directory = listedDirectory(file, task)) return directory;
    return salvagedDirectory(file, task);
}

}  // namespace tilescope

#include "core/formats/zip_archive.h"

#include <zlib.h>

#include "core/base/buffer.h"
#include "core/base/language.h"
#include "core/file/spool.h"

namespace tilescope {
namespace {

constexpr int64_t kZipBlock = int64_t{1} << 20;

/// Gives `take` the first `length` bytes of a deflated member, block by block.
void inflateMember(const FileBytes& file, const ZipMember& member, int64_t length, const Task& task,
                   const std::function<void(int64_t, std::span<const std::byte>)>& take) {
    constexpr int64_t kLeastRead = 1024;
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
    std::string packed;
    std::vector<std::byte> plain(std::min(kZipBlock, length));
    for (int64_t read = 0, made = 0; made < length;) {
        task.check();
        if (stream.avail_in == 0) {
            packed = file.text(member.offset + read,
                               std::min(std::clamp(length, kLeastRead, kZipBlock), member.packedSize - read));
            read += std::ssize(packed);
            stream.next_in = reinterpret_cast<Bytef*>(packed.data());
            stream.avail_in = packed.size();
        }
        const int64_t room = std::min(std::ssize(plain), length - made);
        stream.next_out = reinterpret_cast<Bytef*>(plain.data());
        stream.avail_out = room;
        const int status = inflate(&stream, Z_NO_FLUSH);
        take(made, std::span(plain).first(room - stream.avail_out));
        made += room - stream.avail_out;
        if (status != Z_OK && made < length) {
            throw Error("its compressed data is damaged: expected {} bytes, found {}{}", member.size, made,
                        stream.msg != nullptr ? phrase(", then {}", stream.msg) : "");
        }
    }
}

}  // namespace

uint32_t zipChecksumOf(const ByteSource& bytes, Range part, const Task& task) {
    const int64_t size = part.size();
    std::vector<uLong> sums(ceilDiv(size, kZipBlock));
    const auto lengthOf = [size](int64_t block) { return std::min(kZipBlock, size - block * kZipBlock); };
    parallelFor(std::ssize(sums), {task.cancelled}, [&](int64_t block) {
        const Buffer buffer(lengthOf(block));
        bytes.read(part.begin + block * kZipBlock, {buffer.data(), static_cast<size_t>(lengthOf(block))});
        sums[block] = crc32_z(0, buffer.as<Bytef>(), lengthOf(block));
    });
    uLong sum = 0;
    for (int64_t block = 0; block < std::ssize(sums); ++block) sum = crc32_combine(sum, sums[block], lengthOf(block));
    return sum;
}

std::shared_ptr<const ZipArchive> ZipArchive::open(const SharedFile& file, const Task& task) {
    auto directory = readZipDirectory(*file, task);
    return directory ? std::make_shared<const ZipArchive>(file, std::move(*directory)) : nullptr;
}

void ZipArchive::check(const ZipMember& member) const {
    constexpr int64_t kBestDeflateRatio = 1032;
    throwIfAny(member.problem);
    if (const int64_t left = std::max<int64_t>(file_->size() - member.offset, 0); member.packedSize > left) {
        throw Error("the file is cut short: expected {} bytes from byte {} on, found {}", member.packedSize,
                    member.offset, left);
    }
    if (member.deflated ? member.size / kBestDeflateRatio > member.packedSize : member.size != member.packedSize)
        throw Error("the archive promises {} bytes of it, but holds {}", member.size, member.packedSize);
}

std::string ZipArchive::start(const ZipMember& member, int64_t length) const {
    check(member);
    length = std::min(length, member.size);
    if (!member.deflated) return file_->text(member.offset, length);
    std::string text;
    inflateMember(*file_, member, length, {}, [&](int64_t /*offset*/, std::span<const std::byte> bytes) {
        text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    });
    return text;
}

Bytes ZipArchive::contents(const ZipMember& member, const Task& task) const {
    check(member);
    std::unique_lock lock(mutex_);
    if (lastInflated_.first == &member) return lastInflated_.second;
    const bool verified = verified_.contains(&member);
    lock.unlock();

    const auto inflateInto = [&](ByteSink& sink) {
        inflateMember(*file_, member, member.size, task,
                      [&](int64_t offset, std::span<const std::byte> bytes) { sink.write(offset, bytes); });
        file_->checkUnchanged();
    };
    Bytes bytes = member.deflated ? spool(member.size, inflateInto) : bytesFrom(file_, member.offset);
    if (!verified && member.checksum && zipChecksumOf(*bytes, {0, member.size}, task) != member.checksum)
        throw Error("it is damaged: its bytes do not match the archive's checksum");

    lock.lock();
    verified_.insert(&member);
    if (member.deflated) lastInflated_ = {&member, bytes};
    return bytes;
}

}  // namespace tilescope

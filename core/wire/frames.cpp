#include "core/wire/frames.h"

#include <zlib.h>
#include <zstd.h>
#include <bit>
#include <cstring>

#include "core/wire/checks.h"

namespace tilescope::wire {
namespace {

constexpr int kLargestWindow = 30;

struct Header {
    uint32_t kind;
    uint32_t call;
    uint32_t value;
    uint32_t size;
    uint32_t checksum;
};

uint32_t checksumOf(const Header& header) {
    return ::crc32_z(0, reinterpret_cast<const Bytef*>(&header), offsetof(Header, checksum));
}

}  // namespace

std::string Frame::bytes() const {
    Header header{static_cast<uint32_t>(kind), call, value, static_cast<uint32_t>(payload.size())};
    header.checksum = checksumOf(header);
    return std::string(reinterpret_cast<const char*>(&header), sizeof header) + payload;
}

void FrameReader::add(std::string_view bytes) {
    bytes_.erase(0, std::exchange(start_, 0));
    bytes_ += bytes;
}

std::optional<Frame> FrameReader::next() {
    Header header{};
    if (bytes_.size() - start_ < sizeof header) return std::nullopt;
    std::memcpy(&header, &bytes_[start_], sizeof header);
    require(header.checksum == checksumOf(header) && header.kind <= static_cast<uint32_t>(Frame::Kind::Cancelled) &&
            header.size <= ZSTD_compressBound(mostBytes_));
    if (bytes_.size() - start_ - sizeof header < header.size) return std::nullopt;
    const size_t first = std::exchange(start_, start_ + sizeof header + header.size) + sizeof header;
    return Frame{static_cast<Frame::Kind>(header.kind), header.call, header.value, bytes_.substr(first, header.size)};
}

std::string Packer::pack(std::string message) {
    if (message.size() > mostBytes_)
        throw Error("this takes {} MiB to send, and the limit is {}; use tilescope-cli on the server",
                    message.size() >> 20, mostBytes_ >> 20);
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog,
                           std::clamp<int>(std::bit_width(last_.size() + message.size()), 10, kLargestWindow));
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, last_.size() > (1 << 16) ? 1 : 0);
    ZSTD_CCtx_refPrefix(context.get(), last_.data(), last_.size());
    std::string payload(ZSTD_compressBound(message.size()), '\0');
    const size_t size = ZSTD_compress2(context.get(), payload.data(), payload.size(), message.data(), message.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    payload.resize(size);
    last_ = std::move(message);
    return payload;
}

std::string_view Packer::unpack(std::string_view payload) {
    const auto size = ZSTD_getFrameContentSize(payload.data(), payload.size());
    require(size <= mostBytes_);
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, kLargestWindow);
    ZSTD_DCtx_refPrefix(context.get(), last_.data(), last_.size());
    std::string message(size, '\0');
    require(ZSTD_decompressDCtx(context.get(), message.data(), message.size(), payload.data(), payload.size()) == size);
    last_ = std::move(message);
    return last_;
}

}  // namespace tilescope::wire

#include "core/tensor/byte_source.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/buffer.h"
#include "core/base/error.h"
#include "core/base/shape.h"
#include "core/base/vector_move.h"

namespace tilescope {
namespace {

class Tail final : public ByteSource {
public:
    Tail(Bytes source, int64_t start) : source_(std::move(source)), start_(start) {}

    void read(int64_t offset, std::span<std::byte> into) const override { source_->read(start_ + offset, into); }
    void checkUnchanged() const override { source_->checkUnchanged(); }
    std::optional<int64_t> fileOffset() const override {
        const auto base = source_->fileOffset();
        return base ? std::optional(*base + start_) : std::nullopt;
    }

private:
    Bytes source_;
    int64_t start_;
};

class ZerosAfter final : public ByteSource {
public:
    ZerosAfter(Bytes source, int64_t size) : source_(std::move(source)), size_(size) {}

    void read(int64_t offset, std::span<std::byte> into) const override {
        const int64_t held = std::clamp<int64_t>(size_ - offset, 0, std::ssize(into));
        if (held > 0) source_->read(offset, into.first(held));
        std::ranges::fill(into.subspan(held), std::byte{0});
    }
    void checkUnchanged() const override { source_->checkUnchanged(); }
    std::optional<int64_t> fileOffset() const override { return source_->fileOffset(); }

private:
    Bytes source_;
    int64_t size_;
};

class Swapped final : public ByteSource {
public:
    Swapped(Bytes source, int64_t width) : source_(std::move(source)), width_(width) {}

    void read(int64_t offset, std::span<std::byte> into) const override {
        const int64_t lead = offset % width_;
        const int64_t size = ceilDiv(lead + std::ssize(into), width_) * width_;
        const Buffer whole(size);
        source_->read(offset - lead, {whole.data(), static_cast<size_t>(size)});
        for (std::byte* number = whole.data(); number < whole.data() + size; number += width_) {
            std::reverse(number, number + width_);
        }
        std::copy_n(whole.data() + lead, into.size(), into.begin());
    }
    void checkUnchanged() const override { source_->checkUnchanged(); }
    std::optional<int64_t> fileOffset() const override { return source_->fileOffset(); }

private:
    Bytes source_;
    int64_t width_;
};

void checkInside(int64_t offset, int64_t length, int64_t size) {
    if (offset < 0 || offset + length > size) throw Error("expected {} bytes, found {}", offset + length, size);
}

class JoinedRanges final : public ByteSource {
public:
    JoinedRanges(Bytes source, std::vector<Range> ranges) : source_(std::move(source)), ranges_(std::move(ranges)) {
        for (const Range& range : ranges_) ends_.push_back((ends_.empty() ? 0 : ends_.back()) + range.size());
    }

    void read(int64_t offset, std::span<std::byte> into) const override {
        for (size_t part = std::ranges::upper_bound(ends_, offset) - ends_.begin(); !into.empty(); ++part) {
            const int64_t left = ends_.at(part) - offset;
            const int64_t length = std::min(left, std::ssize(into));
            source_->read(ranges_[part].end - left, into.first(length));
            into = into.subspan(length);
            offset += length;
        }
    }
    void checkUnchanged() const override { source_->checkUnchanged(); }

private:
    Bytes source_;
    std::vector<Range> ranges_;
    std::vector<int64_t> ends_;
};

class Borrowed final : public ByteSource {
public:
    explicit Borrowed(std::span<const std::byte> bytes) : bytes_(bytes) {}

    void read(int64_t offset, std::span<std::byte> into) const override {
        checkInside(offset, std::ssize(into), std::ssize(bytes_));
        std::ranges::copy(bytes_.subspan(offset, into.size()), into.begin());
    }
    std::span<const std::byte> resident() const override { return bytes_; }

private:
    std::span<const std::byte> bytes_;
};

}  // namespace

// calloc leaves a large block's pages untouched, so the threads that fill it share the cost of getting them.
MemoryBytes::MemoryBytes(int64_t size) : size_(size), block_(std::calloc(size + kernels::kCacheLine, 1), std::free) {
    if (!block_) throw std::bad_alloc();
    const auto alignedTo = [this](int64_t unit) {
        return static_cast<std::byte*>(block_.get()) + (-reinterpret_cast<intptr_t>(block_.get()) & (unit - 1));
    };
    start_ = alignedTo(kernels::kCacheLine);
    constexpr int64_t kLargestPage = 65536;
    if (size >= kBeyondCaches) ::madvise(alignedTo(kLargestPage), size - 2 * kLargestPage, MADV_HUGEPAGE);
}

MemoryBytes::MemoryBytes(std::span<const std::byte> bytes) : MemoryBytes(std::ssize(bytes)) {
    std::ranges::copy(bytes, start_);
}

void MemoryBytes::read(int64_t offset, std::span<std::byte> into) const {
    checkInside(offset, std::ssize(into), size_);
    std::copy_n(start_ + offset, into.size(), into.begin());
}

void MemoryBytes::write(int64_t offset, std::span<const std::byte> bytes) {
    checkInside(offset, std::ssize(bytes), size_);
    if (size_ < kBeyondCaches) {
        std::ranges::copy(bytes, start_ + offset);
        return;
    }
    kernels::streamRuns(bytes.data(), start_ + offset, std::ssize(bytes));
    kernels::finishStreaming();
}

Bytes borrowedBytes(std::span<const std::byte> bytes) {
    return std::make_shared<Borrowed>(bytes);
}

Bytes bytesFrom(Bytes source, int64_t offset) {
    return offset == 0 ? std::move(source) : std::make_shared<Tail>(std::move(source), offset);
}

Bytes zerosAfter(Bytes source, int64_t size) {
    return std::make_shared<ZerosAfter>(std::move(source), size);
}

Bytes bytesAt(Bytes source, std::vector<Range> ranges) {
    if (ranges.size() == 1) return bytesFrom(std::move(source), ranges[0].begin);
    return std::make_shared<JoinedRanges>(std::move(source), std::move(ranges));
}

Bytes byteSwapped(Bytes source, int64_t width) {
    return width == 1 ? std::move(source) : std::make_shared<Swapped>(std::move(source), width);
}

}  // namespace tilescope

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/buffer.h"
#include "core/base/pieces.h"
#include "core/number/dtype.h"

namespace tilescope {

/// Bytes that any thread can read at any offset.
class ByteSource {
public:
    ByteSource() = default;
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    virtual ~ByteSource() = default;

    /// Fills `into`, or throws.
    virtual void read(int64_t offset, std::span<std::byte> into) const = 0;
    /// All the bytes, if they lie in memory and need no reading; else none.
    virtual std::span<const std::byte> resident() const { return {}; }
    /// Throws if what has been read may be a mix of old and new contents.
    virtual void checkUnchanged() const {}
    /// Where byte 0 lies in the user's file, if the bytes lie there as they are.
    virtual std::optional<int64_t> fileOffset() const { return std::nullopt; }

    /// Bytes that are computed give a box of an array faster than its runs. Others give no buffer and no effort.
    virtual Buffer computeBox(DType /*dtype*/, const Shape& /*shape*/, const Box& /*box*/) const { return {}; }
    virtual std::optional<Effort> effortOfBox(const Shape& /*shape*/, const Box& /*box*/) const { return std::nullopt; }
};

using Bytes = std::shared_ptr<const ByteSource>;

/// Takes bytes from any thread, in any order.
class ByteSink {
public:
    ByteSink() = default;
    ByteSink(const ByteSink&) = delete;
    ByteSink& operator=(const ByteSink&) = delete;
    virtual ~ByteSink() = default;

    virtual void write(int64_t offset, std::span<const std::byte> bytes) = 0;
    /// All the bytes, if they lie in memory and can be written in place; else none.
    virtual std::span<std::byte> inPlace() { return {}; }
};

/// Memory of this size would only flush the caches.
constexpr int64_t kBeyondCaches = int64_t{4} << 20;

class MemoryBytes final : public ByteSource, public ByteSink {
public:
    /// All zero.
    explicit MemoryBytes(int64_t size);
    explicit MemoryBytes(std::span<const std::byte> bytes);

    void read(int64_t offset, std::span<std::byte> into) const override;
    void write(int64_t offset, std::span<const std::byte> bytes) override;
    std::span<const std::byte> resident() const override { return {start_, static_cast<size_t>(size_)}; }
    std::span<std::byte> inPlace() override { return {start_, static_cast<size_t>(size_)}; }

private:
    int64_t size_;
    std::unique_ptr<void, void (*)(void*)> block_;
    std::byte* start_;  ///< At a cache line.
};

inline Bytes bytesOf(std::string_view text) {
    return std::make_shared<MemoryBytes>(std::as_bytes(std::span(text)));
}
/// Memory of the caller's, which must outlive them.
Bytes borrowedBytes(std::span<const std::byte> bytes);
/// The bytes of `source` from `offset` on.
Bytes bytesFrom(Bytes source, int64_t offset);
/// Some ranges of `source`, end to end.
Bytes bytesAt(Bytes source, std::vector<Range> ranges);
/// The first `size` bytes of `source`, and zeros after them.
Bytes zerosAfter(Bytes source, int64_t size);
/// Big-endian numbers of `width` bytes, as little-endian ones.
Bytes byteSwapped(Bytes source, int64_t width);

}  // namespace tilescope

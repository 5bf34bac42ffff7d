#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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
    /// Throws if what has been read may be a mix of old and new contents.
    virtual void checkUnchanged() const {}
    /// Where byte 0 lies in the user's file, if the bytes lie there as they are.
    virtual std::optional<int64_t> fileOffset() const { return std::nullopt; }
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
};

class MemoryBytes final : public ByteSource, public ByteSink {
public:
    explicit MemoryBytes(int64_t size) : bytes_(size) {}
    explicit MemoryBytes(std::span<const std::byte> bytes) : bytes_(bytes.begin(), bytes.end()) {}

    void read(int64_t offset, std::span<std::byte> into) const override;
    void write(int64_t offset, std::span<const std::byte> bytes) override;
    const std::vector<std::byte>& bytes() const { return bytes_; }

private:
    std::vector<std::byte> bytes_;
};

/// The bytes of `source` from `offset` on.
Bytes bytesFrom(Bytes source, int64_t offset);
/// Big-endian numbers of `width` bytes, as little-endian ones.
Bytes byteSwapped(Bytes source, int64_t width);

}  // namespace tilescope

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace tilescope {

/// Page-aligned, uninitialised scratch memory. Freed blocks are handed out again, since fresh pages cost more
/// than the copy that fills them.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(int64_t bytes);
    static Buffer filled(int64_t bytes, uint8_t value);

    explicit operator bool() const { return block_ != nullptr; }
    std::byte* data() const { return block_.get(); }

    template <class T>
    T* as() const {
        return reinterpret_cast<T*>(block_.get());
    }

private:
    struct Recycle {
        size_t capacity;
        void operator()(std::byte* block) const;
    };
    std::unique_ptr<std::byte, Recycle> block_{nullptr, Recycle{0}};
};

}  // namespace tilescope

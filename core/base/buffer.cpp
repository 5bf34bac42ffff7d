#include "core/base/buffer.h"

#include <sys/mman.h>
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

namespace tilescope {
namespace {

constexpr size_t kPage = 4096;
constexpr size_t kMaxSpareBytes = size_t{48} << 20;
constexpr size_t kMaxSpareBlocks = 256;
constexpr size_t kHugePage = size_t{2} << 20;

/// A large block asks for huge pages, which come far faster than as many small ones.
std::byte* allocate(size_t capacity) {
    const bool isLarge = capacity >= 2 * kHugePage;
    void* block = nullptr;
    if (::posix_memalign(&block, isLarge ? kHugePage : kPage, capacity) != 0) throw std::bad_alloc();
    if (isLarge) ::madvise(block, capacity, MADV_HUGEPAGE);
    return static_cast<std::byte*>(block);
}

class SpareBlocks {
public:
    /// Never destroyed, because worker threads may outlive static objects.
    static SpareBlocks& instance() {
        static auto* const spares = new SpareBlocks;
        return *spares;
    }

    std::byte* take(size_t capacity) {
        const std::scoped_lock lock(mutex_);
        // Another thread's block lies in another core's cache, so it is taken only once the spares pile up.
        const auto newest = [&](bool ownOnly) {
            return std::find_if(blocks_.rbegin(), blocks_.rend(),
                                [&, self = std::this_thread::get_id()](const Block& block) {
                                    return block.capacity == capacity && (!ownOnly || block.owner == self);
                                });
        };
        auto found = newest(true);
        if (found == blocks_.rend() && 2 * bytes_ > kMaxSpareBytes) found = newest(false);
        if (found == blocks_.rend()) return nullptr;
        std::byte* data = found->data;
        blocks_.erase(std::next(found).base());
        bytes_ -= capacity;
        return data;
    }

    void give(std::byte* data, size_t capacity) {
        const std::scoped_lock lock(mutex_);
        blocks_.push_back({data, capacity, std::this_thread::get_id()});
        bytes_ += capacity;
        while (bytes_ > kMaxSpareBytes || blocks_.size() > kMaxSpareBlocks) {
            bytes_ -= blocks_.front().capacity;
            std::free(blocks_.front().data);
            blocks_.erase(blocks_.begin());
        }
    }

private:
    struct Block {
        std::byte* data;
        size_t capacity;
        std::thread::id owner;
    };
    std::mutex mutex_;
    std::vector<Block> blocks_;
    size_t bytes_ = 0;
};

// AddressSanitizer sees an overrun only of a block that has its exact size and is really freed.
#ifdef __SANITIZE_ADDRESS__
constexpr bool kRecycle = false;
#else
constexpr bool kRecycle = true;
#endif

}  // namespace

Buffer::Buffer(int64_t bytes) {
    const auto wanted = static_cast<size_t>(bytes);
    const size_t capacity = kRecycle ? std::bit_ceil(std::max(wanted, kPage)) : wanted;
    std::byte* block = SpareBlocks::instance().take(capacity);
    block_ = {block != nullptr ? block : allocate(capacity), Recycle{capacity}};
}

Buffer Buffer::filled(int64_t bytes, uint8_t value) {
    Buffer buffer(bytes);
    std::memset(buffer.data(), value, bytes);
    return buffer;
}

void Buffer::Recycle::operator()(std::byte* block) const {
    if (kRecycle) {
        SpareBlocks::instance().give(block, capacity);
    } else {
        std::free(block);
    }
}

}  // namespace tilescope

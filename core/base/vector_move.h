#pragma once

#include <cstddef>

#include "core/base/loop.h"

namespace tilescope::kernels {

constexpr int64_t kCacheLine = 64;

/// Asking for the second cache leaves the first one's few slots free for the work at hand.
enum class Cache : uint8_t { Second = 1, First = 3 };

/// Any offset will do, also one outside the object.
template <Cache Level>
[[gnu::always_inline]] inline void fetchLine(const std::byte* base, int64_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<intptr_t>(base) + offset), 0,
                       static_cast<int>(Level));
}

/// Three loops of a copy, over units of `unit` bytes. Strides are in bytes.
struct Block {
    Loop sheets;
    Loop rows;     ///< The densest loop in the target.
    Loop columns;  ///< The densest of the others in the source.
    int64_t unit = 1;
    const std::byte* from = nullptr;
    std::byte* to = nullptr;
    /// Up to here a kernel may read more than it needs.
    const std::byte* fromEnd = nullptr;
};

/// The cache lines that the next work will read. A kernel asks for a few at each step, so that memory never idles.
struct Lookahead {
    const std::byte* base = nullptr;
    const int64_t* next = nullptr;  ///< Offsets from the base.
    const int64_t* end = nullptr;

    [[gnu::always_inline]] void fetch(int64_t lines) {
        if (end - next < lines) return;
        for (int64_t i = 0; i < lines; ++i) fetchLine<Cache::Second>(base, next[i]);
        next += lines;
    }
};

/// Writes no byte but the block's own. Returns what is left of the lookahead.
Lookahead moveBlock(const Block& block, Lookahead ahead);

/// Copies `runs.count` runs of `length` bytes past the cache, for a target that would only flush it.
Lookahead streamRuns(const std::byte* from, std::byte* to, int64_t length, Loop runs = {}, Lookahead ahead = {});
/// Must follow streamRuns before another thread reads the target.
void finishStreaming();

/// Between `count` bytes of two 4-bit cells, the even one low, and twice as many of one.
void unpackNibbles(const std::byte* packed, int64_t count, std::byte* cells);
void packNibbles(const std::byte* cells, int64_t count, std::byte* packed);

}  // namespace tilescope::kernels

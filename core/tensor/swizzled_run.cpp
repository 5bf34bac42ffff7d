#include "core/tensor/swizzled_run.h"

#include <array>
#include <bit>
#include <cstring>

namespace tilescope {
namespace {

template <int64_t kBytes>
void swapUnitsBy(const Swizzle& swizzle, Range blocks, int64_t width, std::byte* cells) {
    const int64_t blockBytes = swizzle.block() * width;
    for (int64_t start = blocks.begin; start < blocks.end; start += swizzle.block(), cells += blockBytes) {
        const int64_t flip = (swizzle(start) - start) * width;
        if (flip == 0) continue;
        // Of each two that change places, one has the highest flipped bit clear.
        const auto half = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(flip)));
        for (int64_t i = 0; i < blockBytes / 2; i += kBytes) {
            const int64_t at = i + (i & -half);
            std::array<std::byte, kBytes> held;
            std::memcpy(held.data(), cells + at, kBytes);
            std::memcpy(cells + at, cells + (at ^ flip), kBytes);
            std::memcpy(cells + (at ^ flip), held.data(), kBytes);
        }
    }
}

void swapUnits(const Swizzle& swizzle, Range blocks, int64_t width, std::byte* cells) {
    const int64_t unit = swizzle.unit() * width;
    (unit >= 16 ? swapUnitsBy<16> : unit >= 4 ? swapUnitsBy<4> : swapUnitsBy<1>)(swizzle, blocks, width, cells);
}

/// Moves what lies outside the run's whole blocks, unit by unit, and returns those blocks.
Range moveEnds(const Swizzle& swizzle, Range run, int64_t width, std::byte* cells, const MoveCells& move) {
    const int64_t first = std::min(ceilDiv(run.begin, swizzle.block()) * swizzle.block(), run.end);
    const Range blocks{first, std::max(first, run.end / swizzle.block() * swizzle.block())};
    for (const Range end : {Range{run.begin, blocks.begin}, Range{blocks.end, run.end}}) {
        for (int64_t at = end.begin; at < end.end;) {
            const int64_t count = std::min(swizzle.unit() - at % swizzle.unit(), end.end - at);
            move(swizzle(at), count, cells + (at - run.begin) * width);
            at += count;
        }
    }
    return blocks;
}

}  // namespace

void readSwizzled(const Swizzle& swizzle, Range run, int64_t width, std::byte* cells, const MoveCells& read) {
    if (!swizzle) return read(run.begin, run.size(), cells);
    const Range blocks = moveEnds(swizzle, run, width, cells, read);
    if (blocks.size() == 0) return;
    cells += (blocks.begin - run.begin) * width;
    read(blocks.begin, blocks.size(), cells);
    swapUnits(swizzle, blocks, width, cells);
}

void writeSwizzled(const Swizzle& swizzle, Range run, int64_t width, std::byte* cells, const MoveCells& write) {
    if (!swizzle) return write(run.begin, run.size(), cells);
    const Range blocks = moveEnds(swizzle, run, width, cells, write);
    if (blocks.size() == 0) return;
    cells += (blocks.begin - run.begin) * width;
    swapUnits(swizzle, blocks, width, cells);
    write(blocks.begin, blocks.size(), cells);
}

}  // namespace tilescope

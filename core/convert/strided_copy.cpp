#include "core/convert/strided_copy.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace tilescope {
namespace {

/// The side of the square in which a transpose stays, so that the lines of both sides remain in the cache.
constexpr int64_t kBlock = 16;

/// Orders the loops as the target lies, outermost first, and merges those that continue each other.
void simplify(std::vector<Loop>& loops) {
    std::erase_if(loops, [](const Loop& loop) { return loop.count == 1; });
    std::ranges::sort(loops, std::greater(), &Loop::toStride);
    for (size_t i = loops.size(); i-- > 1;) {
        const Loop inner = loops[i];
        Loop& outer = loops[i - 1];
        if (outer.fromStride != inner.count * inner.fromStride || outer.toStride != inner.count * inner.toStride)
            continue;
        outer = {outer.count * inner.count, inner.fromStride, inner.toStride};
        loops.erase(loops.begin() + static_cast<ptrdiff_t>(i));
    }
}

Loop takeLast(std::vector<Loop>& loops) {
    if (loops.empty()) return {};
    const Loop last = loops.back();
    loops.pop_back();
    return last;
}

Loop takeDensestInSource(std::vector<Loop>& loops) {
    const auto densest = std::ranges::min_element(loops, {}, &Loop::fromStride);
    if (densest != loops.end()) std::rotate(densest, densest + 1, loops.end());
    return takeLast(loops);
}

template <class Kernel>
void runLoops(std::span<const Loop> loops, int64_t from, int64_t to, const Kernel& kernel) {
    if (loops.empty()) return kernel(from, to);
    const Loop loop = loops.front();
    for (int64_t i = 0; i < loop.count; ++i) {
        runLoops(loops.subspan(1), from + i * loop.fromStride, to + i * loop.toStride, kernel);
    }
}

/// Moves a matrix of units, where strides are in bytes. A unit's size is fixed at compile time unless Size is 0.
template <size_t Size>
void copyMatrix(Loop outer, Loop inner, size_t size, const std::byte* from, std::byte* to) {
    for (int64_t firstInner = 0; firstInner < inner.count; firstInner += kBlock) {
        const int64_t count = std::min(kBlock, inner.count - firstInner);
        const std::byte* source = from + firstInner * inner.fromStride;
        std::byte* target = to + firstInner * inner.toStride;
        for (int64_t o = 0; o < outer.count; ++o, source += outer.fromStride, target += outer.toStride) {
#pragma GCC unroll 4
            for (int64_t i = 0; i < count; ++i) {
                std::memcpy(target + i * inner.toStride, source + i * inner.fromStride, Size != 0 ? Size : size);
            }
        }
    }
}

auto matrixKernel(int64_t size) {
    switch (size) {
        case 1: return &copyMatrix<1>;
        case 2: return &copyMatrix<2>;
        case 4: return &copyMatrix<4>;
        case 8: return &copyMatrix<8>;
        case 16: return &copyMatrix<16>;
        case 32: return &copyMatrix<32>;
        case 64: return &copyMatrix<64>;
        default: return &copyMatrix<0>;
    }
}

}  // namespace

void copyStrided(StridedBox box, int64_t width, const std::byte* from, std::byte* to) {
    std::vector<Loop>& loops = box.loops;
    simplify(loops);
    // Cells that lie side by side in both buffers move as one unit; what remains is a transpose of units.
    const bool hasRun = !loops.empty() && loops.back().fromStride == 1 && loops.back().toStride == 1;
    const int64_t unit = width * (hasRun ? takeLast(loops).count : 1);
    for (Loop& loop : loops) loop = {loop.count, loop.fromStride * width, loop.toStride * width};
    const Loop inner = takeLast(loops);
    const Loop outer = takeDensestInSource(loops);
    const auto kernel = matrixKernel(unit);
    runLoops(loops, box.from * width, box.to * width, [&](int64_t source, int64_t target) {
        for (int64_t first = 0; first < outer.count; first += 2 * kBlock) {
            const Loop band{std::min(2 * kBlock, outer.count - first), outer.fromStride, outer.toStride};
            kernel(band, inner, unit, from + source + first * outer.fromStride, to + target + first * outer.toStride);
        }
    });
}

void fillStrided(StridedBox box, std::byte value, std::byte* to) {
    for (Loop& loop : box.loops) loop.fromStride = 0;
    simplify(box.loops);
    const Loop inner = takeLast(box.loops);
    runLoops(box.loops, 0, box.to, [&](int64_t /*source*/, int64_t target) {
        if (inner.toStride == 1) {
            std::fill_n(to + target, inner.count, value);
            return;
        }
        for (int64_t i = 0; i < inner.count; ++i) to[target + i * inner.toStride] = value;
    });
}

}  // namespace tilescope

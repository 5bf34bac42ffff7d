#include "core/convert/strided_copy.h"

#include <algorithm>
#include <span>

#include "core/convert/chunked_copy.h"

namespace tilescope {
namespace {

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

template <class Kernel>
void runLoops(std::span<const Loop> loops, int64_t from, int64_t to, const Kernel& kernel) {
    if (loops.empty()) return kernel(from, to);
    const Loop loop = loops.front();
    for (int64_t i = 0; i < loop.count; ++i) {
        runLoops(loops.subspan(1), from + i * loop.fromStride, to + i * loop.toStride, kernel);
    }
}

}  // namespace

void copyStrided(StridedBox box, int64_t width, const std::byte* from, std::byte* to, Stores stores) {
    std::vector<Loop>& loops = box.loops;
    if (std::ranges::any_of(loops, [](const Loop& loop) { return loop.count == 0; })) return;
    simplify(loops);
    // Cells that lie side by side in both buffers move as one unit; what remains is a transpose of units.
    const bool hasRun = !loops.empty() && loops.back().fromStride == 1 && loops.back().toStride == 1;
    const int64_t unit = width * (hasRun ? takeLast(loops).count : 1);
    for (Loop& loop : loops) loop = {loop.count, loop.fromStride * width, loop.toStride * width};
    std::ranges::reverse(loops);
    copyInChunks(loops, unit, from + box.from * width, to + box.to * width, stores);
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

StridedBox overlapOf(const Box& fromBox, const Box& toBox) {
    const std::vector<int64_t> fromStrides = shapeOf(fromBox).strides();
    const std::vector<int64_t> toStrides = shapeOf(toBox).strides();
    StridedBox copy;
    for (size_t axis = 0; axis < fromBox.size(); ++axis) {
        const Range common = fromBox[axis].within(toBox[axis]);
        copy.from += (common.begin - fromBox[axis].begin) * fromStrides[axis];
        copy.to += (common.begin - toBox[axis].begin) * toStrides[axis];
        copy.loops.push_back({common.size(), fromStrides[axis], toStrides[axis]});
    }
    return copy;
}

void copyBox(const std::byte* from, const Box& fromBox, std::byte* to, const Box& toBox, int64_t width, Stores stores) {
    copyStrided(overlapOf(fromBox, toBox), width, from, to, stores);
}

}  // namespace tilescope

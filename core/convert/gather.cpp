#include "core/convert/gather.h"
#include "core/convert/array.h"

namespace tilescope {
namespace {

constexpr int64_t kPieceBytes = int64_t{2} << 20;

/// A window without the short gaps between its runs, since reading over those is cheaper than another call.
Box withoutShortGaps(const Tensor& tensor, Box window) {
    constexpr int64_t kLongestGap = 256;
    if (isComputed(tensor)) return window;
    const Shape& parts = tensor.mapping().partShape();
    for (size_t axis = window.size(); axis-- > 1 && runLength(parts, window) < volumeOf(window);) {
        Box wider = window;
        wider[axis] = {0, parts[axis]};
        const int64_t runs = volumeOf(window) / runLength(parts, window);
        if (volumeOf(wider) - volumeOf(window) > kLongestGap * runs) break;
        window = std::move(wider);
    }
    return window;
}

/// Boxes of a window that hold all its padding.
std::vector<Box> slabsWithPadding(const Window& window) {
    const Mapping& mapping = window.mapping;
    if (mapping.paddingCount() == 0) return {};
    int64_t places = 1;
    for (const Mapping::VirtualAxis& axis : mapping.virtualAxes()) places *= axis.extent;
    // Around a diagonal, padding is everywhere.
    if (places != mapping.shape().count() || std::ranges::any_of(mapping.parts(), &Mapping::Part::echo))
        return {window.box};

    std::vector<Box> slabs;
    for (size_t axis = 0; axis < mapping.virtualAxes().size(); ++axis) {
        // The last tile of a ragged axis is at the end of the part that counts the largest steps.
        const auto reach = [&](const Mapping::Part& part) {
            return part.virtualAxis == axis ? std::pair(part.divisor * part.extent, part.extent) : std::pair(0L, 0L);
        };
        const auto outermost = std::ranges::max_element(mapping.parts(), {}, reach);
        if (outermost->virtualAxis != axis) continue;
        Box slab = window.box;
        Range& range = slab[outermost - mapping.parts().begin()];
        range = range.within({mapping.virtualAxes()[axis].extent / outermost->divisor, outermost->extent});
        // Within a tile, the padding is in too many short pieces.
        if (range.size() > 0) slabs.push_back(outermost->inTile ? window.box : slab);
    }
    return slabs;
}

}  // namespace

bool isResident(const Tensor& tensor) {
    const int64_t bytes = tensor.mapping().partShape().count() * cellBytes(tensor.dtype);
    return bitsOf(tensor.dtype) != 4 && !tensor.mapping().swizzle() && bytes > 0 &&
           std::ssize(tensor.bytes->resident()) >= bytes;
}

int64_t pieceCells(DType dtype) {
    return kPieceBytes / cellBytes(dtype);
}

Effort gatherEffort(const Mapping& mapping, const Box& logical) {
    if (volumeOf(logical) == 0) return {};
    return transferEffort(mapping.partShape(), mapping.footprint(logical)) + Effort{volumeOf(logical), 0};
}

void gatherElements(const Tensor& tensor, const Window& window, std::byte* cells) {
    const Mapping& source = tensor.mapping();
    const int64_t width = cellBytes(tensor.dtype);
    if (isResident(tensor)) {
        return Plan({source, wholeBox(source.partShape())}, window, window.mapping.cover(window.box))
            .run(width, tensor.bytes->resident().data(), cells);
    }

    // A box that straddles two groups has a footprint far beyond its own size; its halves do not.
    std::vector<Box> pending{window.mapping.cover(window.box)};
    while (!pending.empty()) {
        Box logical = std::move(pending.back());
        pending.pop_back();
        if (volumeOf(logical) == 0) continue;
        const Window from{source, withoutShortGaps(tensor, source.footprint(logical))};
        if (volumeOf(logical) > 1 && volumeOf(from.box) > 4 * pieceCells(tensor.dtype)) {
            const auto longest = std::ranges::max_element(logical, {}, &Range::size);
            const Range whole = *longest;
            for (const Range half : {Range{whole.begin, whole.begin + whole.size() / 2},
                                     Range{whole.begin + whole.size() / 2, whole.end}}) {
                *longest = half;
                pending.push_back(logical);
            }
            continue;
        }
        Plan(from, window, logical).run(width, tensor.readWindow(from.box).data(), cells);
    }
}

void clearPadding(const Window& window, int64_t width, std::byte* cells) {
    const std::vector<int64_t> strides = window.strides();
    for (const Box& slab : slabsWithPadding(window)) {
        StridedBox bytes{.loops = {{width, 0, 1}}};
        for (size_t i = 0; i < strides.size(); ++i) {
            bytes.to += (slab[i].begin - window.box[i].begin) * strides[i] * width;
            bytes.loops.push_back({slab[i].size(), 0, strides[i] * width});
        }
        fillStrided(std::move(bytes), std::byte{0}, cells);
    }
}

Buffer gatherWindow(const Tensor& tensor, const Window& window) {
    Buffer cells(volumeOf(window.box) * cellBytes(tensor.dtype));
    clearPadding(window, cellBytes(tensor.dtype), cells.data());
    gatherElements(tensor, window, cells.data());
    return cells;
}

Buffer gatherBox(const Tensor& tensor, const Box& logical) {
    if (tensor.mapping().isRowMajor() && tensor.mapping().partShape() == tensor.shape() &&
        withoutShortGaps(tensor, logical) == logical)
        return tensor.readWindow(logical);
    return gatherWindow(tensor, {Mapping::rowMajor(tensor.shape()), logical});
}

Buffer markPadding(const Window& window, uint8_t mark) {
    if (slabsWithPadding(window).empty()) return {};
    const Plan plan(window, window, window.mapping.cover(window.box));
    if (plan.elementCount() == volumeOf(window.box)) return {};
    Buffer marks = Buffer::filled(volumeOf(window.box), mark);
    for (const StridedBox& box : plan.boxes()) fillStrided(box, std::byte{0}, marks.data());
    return marks;
}

}  // namespace tilescope

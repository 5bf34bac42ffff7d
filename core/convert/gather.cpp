#include "core/convert/gather.h"

namespace tilescope {
namespace {

constexpr int64_t kPieceBytes = int64_t{2} << 20;

}  // namespace

int64_t pieceCells(DType dtype) {
    return kPieceBytes / cellBytes(dtype);
}

Effort gatherEffort(const Mapping& mapping, const Box& logical) {
    if (volumeOf(logical) == 0) return {};
    return transferEffort(mapping.partShape(), mapping.footprint(logical)) + Effort{volumeOf(logical), 0};
}

Buffer gatherWindow(const Tensor& tensor, const Window& window) {
    const Mapping& source = tensor.mapping();
    const int64_t width = cellBytes(tensor.dtype);
    const int64_t bytes = volumeOf(window.box) * width;
    Buffer cells = window.mapping.paddingCount() > 0 ? Buffer::filled(bytes, 0) : Buffer(bytes);

    const auto footprintCells = [&](const Box& logical) { return volumeOf(source.footprint(logical)); };
    // A box that straddles two groups has a footprint far beyond its own size; its halves do not.
    std::vector<Box> pending{window.mapping.cover(window.box)};
    while (!pending.empty()) {
        Box logical = std::move(pending.back());
        pending.pop_back();
        if (volumeOf(logical) == 0) continue;
        if (volumeOf(logical) > 1 && footprintCells(logical) > 4 * pieceCells(tensor.dtype)) {
            const auto longest = std::ranges::max_element(logical, {}, &Range::size);
            const Range whole = *longest;
            for (const Range half : {Range{whole.begin, whole.begin + whole.size() / 2},
                                     Range{whole.begin + whole.size() / 2, whole.end}}) {
                *longest = half;
                pending.push_back(logical);
            }
            continue;
        }
        const Window from{source, source.footprint(logical)};
        Plan(from, window, logical).run(width, tensor.readWindow(from.box).data(), cells.data());
    }
    return cells;
}

Buffer gatherBox(const Tensor& tensor, const Box& logical) {
    if (tensor.mapping().isRowMajor() && tensor.mapping().partShape() == tensor.shape())
        return tensor.readWindow(logical);
    return gatherWindow(tensor, {Mapping::rowMajor(tensor.shape()), logical});
}

Buffer markPadding(const Window& window, uint8_t mark) {
    if (window.mapping.paddingCount() == 0) return {};
    const Plan plan(window, window, window.mapping.cover(window.box));
    if (plan.elementCount() == volumeOf(window.box)) return {};
    Buffer marks = Buffer::filled(volumeOf(window.box), mark);
    for (const StridedBox& box : plan.boxes()) fillStrided(box, std::byte{0}, marks.data());
    return marks;
}

}  // namespace tilescope

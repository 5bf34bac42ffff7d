#include "core/findings/padding.h"

#include <mutex>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/convert/gather.h"

namespace tilescope {
namespace {

struct Dirt {
    int64_t count = 0;
    int64_t firstOffset = std::numeric_limits<int64_t>::max();
};

Dirt dirtOf(const Tensor& tensor, const Task& task) {
    if (tensor.mapping().paddingCount() == 0) return {};
    const Shape& parts = tensor.mapping().partShape();
    const int64_t width = cellBytes(tensor.dtype);
    const Pieces pieces(wholeBox(parts), pieceCells(tensor.dtype),
                        [&](const Box& box) { return transferEffort(parts, box); });
    Dirt whole;
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Box box = pieces[number];
        const Buffer padding = markPadding({tensor.mapping(), box}, 1);
        if (!padding) return;
        const Buffer cells = tensor.readWindow(box);
        Dirt own;
        for (int64_t cell = volumeOf(box); cell-- > 0;) {
            if (padding.as<uint8_t>()[cell] != 0 && anyBitSet(cells.data() + cell * width, width))
                own = {own.count + 1, cell};
        }
        if (own.count == 0) return;
        const std::scoped_lock lock(mutex);
        whole = {
            whole.count + own.count,
            std::min(whole.firstOffset, tensor.mapping().swizzle()(parts.offsetOf(indexInBox(box, own.firstOffset))))};
    });
    return whole;
}

std::string dirtText(const Tensor& tensor, std::string_view name, const Dirt& dirt) {
    return phrase("{} of {}'s {} padding cells, first at {} as stored", grouped(dirt.count), name,
                  grouped(tensor.mapping().paddingCount()),
                  indexText(tensor.layout.storageShape().indexAt(dirt.firstOffset)));
}

}  // namespace

std::optional<Finding> findDirtyPadding(const Pair& pair, const Task& task) {
    Finding finding{.kind = Finding::Kind::DirtyPadding};
    std::vector<std::string> sides;
    for (const auto& [name, tensor] :
         {std::pair(translated("actual"), pair.a->stored()), std::pair(translated("expected"), pair.b->stored())}) {
        if (tensor == nullptr) continue;
        const Dirt dirt = dirtOf(*tensor, task);
        if (dirt.count == 0) continue;
        if (tensor == pair.a->stored()) finding.paddingOffset = dirt.firstOffset;
        sides.push_back(dirtText(*tensor, name, dirt));
    }
    if (sides.empty()) return std::nullopt;
    finding.message =
        phrase("Padding is not zero in {}; a later kernel may read it.", joined(sides, translated(", and in ")));
    return finding;
}

std::optional<Finding> findDirtyInput(const Tensor& input, std::string_view name, const Task& task) {
    const Dirt dirt = dirtOf(input, task);
    if (dirt.count == 0) return std::nullopt;
    return Finding{Finding::Kind::DirtyPadding,
                   phrase("Padding is not zero in {}; this kernel may have read it.", dirtText(input, name, dirt))};
}

}  // namespace tilescope

#include "core/ops/reference.h"

#include "core/base/error.h"
#include "core/convert/convert.h"
#include "core/file/spool.h"

namespace tilescope::ops {
namespace {

/// As doubles these take 8 MiB on each thread, and are enough to keep a matrix product busy.
constexpr int64_t kReferenceCells = int64_t{1} << 20;
/// A piece that cannot be cut any further may have this many.
constexpr int64_t kMostCellsAtOnce = int64_t{1} << 27;

Buffer narrowed(const Reference& reference, Buffer cells, DType target, int64_t count) {
    if (reference.dtype == target) return cells;
    Buffer result(count * cellBytes(target));
    const bool keepsLowBits = reference.wraps && isInteger(target) && bitsOf(target) >= 8 && target != DType::Bool;
    if (keepsLowBits && isWideInteger(reference.dtype)) {
        copyStrided({.loops = {{count, 8 / cellBytes(target), 1}}}, cellBytes(target), cells.data(), result.data());
    } else {
        castCells(reference.dtype, cells.data(), target, result.data(), count);
    }
    return result;
}

void writeAll(const Reference& reference, DType target, ByteSink& sink, const Task& task) {
    const Shape& shape = reference.shape;
    const auto widened = [&](Box box) {
        for (const size_t axis : reference.wholeAxes) box[axis] = {0, shape[axis]};
        return box;
    };
    const auto effortOf = [&](const Box& cut) {
        const Box box = widened(cut);
        return transferEffort(shape, box) + (reference.effortOf ? reference.effortOf(box) : Effort());
    };
    Box divisible = wholeBox(shape);
    for (const size_t axis : reference.wholeAxes) divisible[axis] = {0, 1};
    const Pieces pieces(divisible, kReferenceCells, effortOf);
    if (const int64_t cells = effortOf(pieces[0]).cells; cells > kMostCellsAtOnce)
        throw Error("recomputing it takes {} values at once, and the limit is {}", cells, kMostCellsAtOnce);

    const int64_t width = cellBytes(target);
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Box box = widened(pieces[number]);
        const Buffer cells = narrowed(reference, reference.compute(box, {task.cancelled}), target, volumeOf(box));
        forEachRun(shape, box, [&](int64_t offset, int64_t done, int64_t count) {
            sink.write(offset * width, {cells.data() + done * width, static_cast<size_t>(count * width)});
        });
    });
}

}  // namespace

Tensor Reference::computed(DType target, const Task& task) const {
    checkCast(dtype, target);
    const Layout layout = Layout::plain(shape, axes.full() ? axes : Axes());
    const Bytes cells = spool(shape.count() * cellBytes(target), [&](ByteSink& sink) {
        if (shape.count() > 0) writeAll(*this, target, sink, task);
    });
    if (bitsOf(target) != 4) return {target, layout, cells};
    const Tensor codes{DType::UInt8, layout, cells};
    const Producer unpacked{target,
                            [&](const Window& window, std::byte* to) {
                                std::copy_n(codes.readWindow(window.box).data(), volumeOf(window.box), to);
                            },
                            [](const Box&) { return Effort(); }};
    return {target, layout, spool(storedBytes(target, shape.count()), [&](ByteSink& sink) {
                convert(unpacked, layout.mapping(), target, sink);
            })};
}

Reference Reference::without(size_t axis, Axes remaining) const {
    const auto place = static_cast<ptrdiff_t>(axis);
    const auto restored = [place](Box box) {
        box.insert(box.begin() + place, {0, 1});
        return box;
    };
    std::vector<int64_t> extents = shape.extents();
    extents.erase(extents.begin() + place);
    Reference result = *this;
    result.shape = Shape(extents);
    result.axes = std::move(remaining);
    result.compute = [restored, whole = compute](const Box& box, const Task& task) {
        return whole(restored(box), task);
    };
    if (effortOf) result.effortOf = [restored, whole = effortOf](const Box& box) { return whole(restored(box)); };
    std::erase(result.wholeAxes, axis);
    for (size_t& other : result.wholeAxes) other -= other > axis ? 1 : 0;
    return result;
}

Reference Reference::reordered(Origin origin) const {
    if (origin == axes.origin()) return *this;
    Reference result = *this;
    result.axes = Axes(origin, shape.rank());
    std::vector<size_t> ownAxis;
    std::vector<int64_t> extents;
    for (const char letter : result.axes.letters()) {
        ownAxis.push_back(axes.letters().find(letter));
        extents.push_back(shape[ownAxis.back()]);
    }
    result.shape = Shape(extents);
    const auto ownBox = [ownAxis](const Box& box) {
        Box own = box;
        for (size_t axis = 0; axis < box.size(); ++axis) own[ownAxis[axis]] = box[axis];
        return own;
    };
    result.compute = [=, own = compute, width = cellBytes(dtype)](const Box& box, const Task& task) {
        const std::vector<int64_t> from = shapeOf(ownBox(box)).strides();
        const std::vector<int64_t> to = shapeOf(box).strides();
        StridedBox copy;
        for (size_t axis = 0; axis < box.size(); ++axis)
            copy.loops.push_back({box[axis].size(), from[ownAxis[axis]], to[axis]});
        Buffer cells(volumeOf(box) * width);
        copyStrided(std::move(copy), width, own(ownBox(box), task).data(), cells.data());
        return cells;
    };
    if (effortOf) result.effortOf = [ownBox, own = effortOf](const Box& box) { return own(ownBox(box)); };
    for (size_t& axis : result.wholeAxes) axis = result.axes.letters().find(axes.letters()[axis]);
    return result;
}

}  // namespace tilescope::ops

#include "core/ops/reference.h"

#include "core/base/error.h"
#include "core/convert/convert.h"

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

class ReferenceValues final : public Array {
public:
    ReferenceValues(const Reference& reference, DType target)
        : Array(target, reference.shape, reference.axes.full() ? reference.axes : Axes()), reference_(reference) {}

    Cells read(const Box& box, const Task& task) const override {
        const Box computed = widened(box);
        if (const int64_t cells = effortOf(box).cells; cells > kMostCellsAtOnce)
            throw Error("recomputing it takes {} values at once, and the limit is {}", cells, kMostCellsAtOnce);
        Buffer values = narrowed(reference_, reference_.compute(computed, task), dtype(), volumeOf(computed));
        if (computed == box) return {dtype(), std::move(values)};
        Cells cells{dtype(), Buffer(volumeOf(box) * cellBytes(dtype()))};
        const Mapping rowMajor = Mapping::rowMajor(shape());
        Plan({rowMajor, computed}, {rowMajor, box}, box).run(cellBytes(dtype()), values.data(), cells.values.data());
        return cells;
    }

    Effort effortOf(const Box& box) const override {
        const Box computed = widened(box);
        return transferEffort(shape(), computed) + (reference_.effortOf ? reference_.effortOf(computed) : Effort());
    }

    Pieces piecesOf(const Box& box) const override {
        Box divisible = box;
        for (const size_t axis : reference_.wholeAxes) divisible[axis] = {0, 1};
        Box piece = Pieces(divisible, kReferenceCells, [this](const Box& part) { return effortOf(part); })[0];
        for (const size_t axis : reference_.wholeAxes) piece[axis] = box[axis];
        return {box, shapeOf(piece)};
    }

private:
    Box widened(Box box) const {
        for (const size_t axis : reference_.wholeAxes) box[axis] = {0, shape()[axis]};
        return box;
    }

    Reference reference_;
};

}  // namespace

ArrayPtr Reference::values(DType target) const {
    checkCast(dtype, target);
    return std::make_shared<ReferenceValues>(*this, target);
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

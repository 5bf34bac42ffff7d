#include "core/steps/moving.h"

#include <numeric>

#include "core/steps/step.h"

namespace tilescope {
namespace {

Shape shapeOfPicked(const std::vector<PickedAxis>& axes) {
    std::vector<int64_t> extents(axes.size());
    std::ranges::transform(axes, extents.begin(), [](const PickedAxis& axis) { return axis.range.size(); });
    return Shape(extents);
}

Axes namesOfPicked(const Array& source, const std::vector<PickedAxis>& axes) {
    std::vector<size_t> kept;
    for (const PickedAxis& axis : axes) {
        if (!axis.from) return {};
        kept.push_back(*axis.from);
    }
    return source.axes().picked(kept);
}

/// It has the source fill the result's memory directly, as a layout of the source's shape.
class Picked final : public Array {
public:
    Picked(ArrayPtr source, std::vector<PickedAxis> axes, Index at)
        : Array(source->dtype(), shapeOfPicked(axes), namesOfPicked(*source, axes)),
          source_(std::move(source)),
          picked_(std::move(axes)),
          at_(std::move(at)) {
        for (size_t axis = 0; axis < at_.size(); ++axis) {
            if (std::ranges::count(picked_, std::optional(axis), &PickedAxis::from) == 0) order_.push_back(axis);
        }
        dropped_ = order_.size();
        for (const PickedAxis& axis : picked_) {
            if (axis.from) order_.push_back(*axis.from);
        }
        std::vector<int64_t> extents;
        for (const size_t axis : order_) extents.push_back(source_->shape()[axis]);
        inOrder_ = Mapping::rowMajor(Shape(extents)).relabelled(source_->shape(), {order_.begin(), order_.end()});
    }

    Cells read(const Box& box, const Task& task) const override {
        if (volumeOf(box) > 0 && std::ranges::is_sorted(std::span(order_).subspan(dropped_)))
            return source_->read(sourceOf(box), task);
        Cells cells{dtype(), Buffer(volumeOf(box) * cellBytes(dtype()))};
        fillRowMajor(box, shapeOf(box), Stores::Cached, cells.values.data());
        return cells;
    }
    Effort effortOf(const Box& box) const override { return source_->effortOf(sourceOf(box)); }
    std::optional<StoredElement> trace(const Index& index) const override {
        return source_->trace(cornerOf(sourceOf(cellBox(index))));
    }
    void fill(const Window& window, std::byte* cells) const override {
        if (!window.mapping.isRowMajor() || window.mapping.partShape() != shape()) return Array::fill(window, cells);
        fillRowMajor(window.box, window.frame ? *window.frame : shapeOf(window.box), window.stores, cells);
    }

private:
    Box sourceOf(const Box& box) const {
        Box source = cellBox(at_);
        for (size_t i = 0; i < box.size(); ++i) {
            const auto& [from, range] = picked_[i];
            if (from) source[*from] = {range.begin + box[i].begin, range.begin + box[i].end};
        }
        return source;
    }

    void fillRowMajor(const Box& box, const Shape& frame, Stores stores, std::byte* cells) const {
        if (volumeOf(box) == 0) return;
        const Box source = sourceOf(box);
        Box parts;
        for (const size_t axis : order_) parts.push_back(source[axis]);
        std::vector<int64_t> extents(dropped_, 1);
        for (size_t i = 0; i < box.size(); ++i) {
            if (picked_[i].from) extents.push_back(frame[i]);
        }
        source_->fill({inOrder_, parts, Shape(extents), stores}, cells);
    }

    ArrayPtr source_;
    std::vector<PickedAxis> picked_;
    Index at_;
    std::vector<size_t> order_;  ///< The source's axes: first those that are dropped, then as the result has them.
    size_t dropped_;
    Mapping inOrder_;
};

class Concatenated final : public Step {
public:
    Concatenated(std::vector<ArrayPtr> arrays, size_t axis, const Shape& shape)
        : Step(arrays.front()->dtype(), shape), arrays_(std::move(arrays)), axis_(axis) {}

    Effort effortOf(const Box& box) const override {
        Effort effort{volumeOf(box), 0};
        forEachShare(
            box, [&](const Array& array, const Box& own, int64_t /*start*/) { effort = effort + array.effortOf(own); });
        return effort;
    }
    std::optional<StoredElement> trace(const Index& index) const override {
        std::optional<StoredElement> found;
        forEachShare(cellBox(index), [&](const Array& array, const Box& own, int64_t /*start*/) {
            found = array.trace(cornerOf(own));
        });
        return found;
    }

private:
    void compute(const Box& box, std::byte* cells) const override {
        forEachShare(box, [&](const Array& array, const Box& own, int64_t start) {
            Box place = own;
            place[axis_] = {own[axis_].begin + start, own[axis_].end + start};
            copyBox(array.read(own).values.data(), place, cells, box, cellBytes(dtype()));
        });
    }

    void forEachShare(const Box& box, const std::function<void(const Array&, const Box&, int64_t)>& visit) const {
        Box own = box;
        int64_t start = 0;
        for (const ArrayPtr& array : arrays_) {
            own[axis_] = Range{box[axis_].begin - start, box[axis_].end - start}.within({0, array->shape()[axis_]});
            if (own[axis_].size() > 0) visit(*array, own, start);
            start += array->shape()[axis_];
        }
    }

    std::vector<ArrayPtr> arrays_;
    size_t axis_;
};

}  // namespace

ArrayPtr pickAxes(const ArrayPtr& array, const std::vector<PickedAxis>& axes, Index at) {
    bool keepsAll = axes.size() == at.size();
    for (size_t axis = 0; keepsAll && axis < axes.size(); ++axis)
        keepsAll = axes[axis].from == axis && axes[axis].range.size() == array->shape()[axis];
    return keepsAll ? array : std::make_shared<Picked>(array, axes, std::move(at));
}

ArrayPtr sliceOf(const ArrayPtr& array, const Box& box) {
    std::vector<PickedAxis> axes;
    for (const Range range : box) axes.push_back({axes.size(), range});
    return pickAxes(array, axes, Index(box.size()));
}

ArrayPtr transposed(const ArrayPtr& array, std::span<const size_t> order) {
    std::vector<PickedAxis> axes;
    for (const size_t axis : order) axes.push_back({axis, {0, array->shape()[axis]}});
    return pickAxes(array, axes, Index(order.size()));
}

ArrayPtr concatenated(const std::vector<ArrayPtr>& arrays, size_t axis) {
    std::vector<int64_t> extents = arrays.front()->shape().extents();
    extents[axis] = std::accumulate(arrays.begin(), arrays.end(), int64_t{0},
                                    [&](int64_t sum, const ArrayPtr& array) { return sum + array->shape()[axis]; });
    return std::make_shared<Concatenated>(arrays, axis, Shape(extents));
}

}  // namespace tilescope

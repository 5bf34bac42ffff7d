#include <cstring>
#include <numeric>

#include "core/base/error.h"
#include "core/convert/gather.h"
#include "core/steps/moving.h"
#include "core/steps/step.h"

namespace tilescope {
namespace {

class Taken final : public Step {
public:
    Taken(ArrayPtr source, size_t axis, ArrayPtr indices, int64_t spacing, const Shape& shape)
        : Step(source->dtype(), shape, source->axes()),
          source_(std::move(source)),
          indices_(std::move(indices)),
          axis_(axis),
          spacing_(spacing) {}

    Effort effortOf(const Box& box) const override {
        constexpr int64_t kCellsPerIndex = 8;
        const Shape& whole = source_->shape();
        const int64_t count = box[axis_].size();
        if (volumeOf(box) == 0 || whole[axis_] == 0) return {};
        const int64_t reach = std::min(whole[axis_], (Effort{count - 1, 0} * spacing_).cells + 1);
        const Box one = along(box, {0, 1});
        const Box hull = along(box, {0, reach});
        // Going by the shapes alone, since each step may ask its source only once.
        const bool readsHull = transferEffort(whole, hull).cost() < (transferEffort(whole, one) * count).cost();
        return (readsHull ? source_->effortOf(hull) : source_->effortOf(one) * count) +
               indices_->effortOf({box[axis_]}) + Effort{volumeOf(box) + kCellsPerIndex * count, 0};
    }
    std::optional<StoredElement> trace(const Index& index) const override {
        Index source = index;
        source[axis_] = indicesIn(cellBox(index)[axis_])[0];
        return source_->trace(source);
    }

private:
    Box along(Box box, Range range) const {
        box[axis_] = range;
        return box;
    }

    std::vector<int64_t> indicesIn(Range range) const {
        std::vector<int64_t> indices =
            integersIn(indices_->dtype(), indices_->read({range}).values.data(), range.size());
        for (int64_t& index : indices) {
            if (index < 0 && indices_->dtype() == DType::UInt64) index = std::numeric_limits<int64_t>::max();
            index = indexAlong(source_->shape(), axis_, index);
        }
        return indices;
    }

    /// Indices are read together where the gap between them costs less than another read.
    void compute(const Box& box, std::byte* cells) const override {
        const std::vector<int64_t> indices = indicesIn(box[axis_]);
        std::vector<int64_t> order(indices.size());
        std::iota(order.begin(), order.end(), 0);
        const auto indexOf = [&](int64_t place) { return indices[place]; };
        if (!std::ranges::is_sorted(indices)) std::ranges::sort(order, {}, indexOf);

        const Range hull{indexOf(order.front()), indexOf(order.back()) + 1};
        const Effort all = source_->effortOf(along(box, hull));
        const auto reach = static_cast<double>(hull.size());
        const double longestGap = reach * source_->effortOf(along(box, {0, 1})).cost() / std::max(all.cost(), 1.0);
        const double longest =
            reach * 4 * static_cast<double>(pieceCells(dtype())) / static_cast<double>(all.cells + 1);

        const int64_t outer = volumeOf({box.begin(), box.begin() + static_cast<ptrdiff_t>(axis_)});
        const int64_t inner = volumeOf(box) / outer / std::ssize(order) * cellBytes(dtype());
        for (auto first = order.begin(); first != order.end();) {
            TaskScope::check();
            auto end = first + 1;
            while (end != order.end() && static_cast<double>(indexOf(*end) - indexOf(end[-1])) <= longestGap &&
                   static_cast<double>(indexOf(*end) - indexOf(*first)) <= longest)
                ++end;
            const Range read{indexOf(*first), indexOf(end[-1]) + 1};
            const Buffer values = source_->read(along(box, read)).values;
            for (int64_t row = 0; row < outer; ++row) {
                for (const int64_t place : std::span(first, end)) {
                    std::memcpy(cells + (row * std::ssize(order) + place) * inner,
                                values.data() + (row * read.size() + indices[place] - read.begin) * inner, inner);
                }
            }
            first = end;
        }
    }

    ArrayPtr source_;
    ArrayPtr indices_;
    size_t axis_;
    int64_t spacing_;
};

}  // namespace

int64_t indexAlong(const Shape& shape, size_t axis, int64_t index) {
    if (index < -shape[axis] || index >= shape[axis])
        throw Error("the index {} is outside axis {} of {}", index, axis, sizeText(shape));
    return index < 0 ? index + shape[axis] : index;
}

ArrayPtr takenAlong(const ArrayPtr& array, size_t axis, const ArrayPtr& indices, int64_t spacing) {
    std::vector<int64_t> extents = array->shape().extents();
    extents[axis] = indices->shape().count();
    return std::make_shared<Taken>(array, axis, reshaped(indices, {extents[axis]}), spacing, Shape(extents));
}

}  // namespace tilescope

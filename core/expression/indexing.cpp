#include "core/expression/indexing.h"

#include <numeric>

#include "core/base/text.h"
#include "core/steps/making.h"
#include "core/steps/moving.h"
#include "core/steps/step.h"

namespace tilescope {
namespace {

/// The indices of a slice.
struct Progression {
    int64_t first;
    int64_t count;
    int64_t step;
};

Progression progressionOf(const Term::Slice& slice, int64_t extent) {
    const int64_t step = std::clamp(slice.step.value_or(1), -extent - 1, extent + 1);
    if (step == 0) throw Error("the step of a slice cannot be 0");
    const int64_t least = step > 0 ? 0 : -1;
    const auto bound = [&](std::optional<int64_t> given, bool isLow) {
        if (!given) return isLow ? least : least + extent;
        return std::clamp(*given < 0 ? *given + extent : *given, least, least + extent);
    };
    const int64_t first = bound(slice.start, step > 0);
    const int64_t distance = (bound(slice.stop, step < 0) - first) * (step > 0 ? 1 : -1);
    return distance > 0 ? Progression{first, ceilDiv(distance, std::abs(step)), step} : Progression{0, 0, 1};
}

/// A table that is quick to read is checked at once, so that the error can point at it. Any other is as it is read.
void checkTable(const Array& table, const Shape& shape, size_t axis) {
    constexpr double kQuick = 1 << 24;
    if (!isInteger(table.dtype()) || table.dtype() == DType::Bool)
        throw Error("expected whole numbers as indices, found {} {}", nameOf(table.dtype()), table.shape().text());
    const Box whole = wholeBox(table.shape());
    if (volumeOf(whole) == 0 || table.effortOf(whole).cost() > kQuick) return;
    for (const int64_t index : integersIn(table.dtype(), table.read(whole).values.data(), volumeOf(whole)))
        indexAlong(shape, axis, index);
}

class Subscript {
public:
    Subscript(const ArrayPtr& array, size_t unnamed)
        : array_(array), shape_(array->shape()), at_(shape_.rank()), unnamed_(unnamed) {}

    void add(const Term& index) {
        const bool isAdvanced =
            index.as<int64_t>() != nullptr || index.as<Term::List>() != nullptr || index.as<ArrayPtr>() != nullptr;
        if (isAdvanced && !followsAdvanced_) ++advancedGroups_;
        followsAdvanced_ = isAdvanced;
        if (index.as<Term::None>() != nullptr) {
            picked_.emplace_back();
        } else if (index.as<Term::Ellipsis>() != nullptr) {
            if (std::exchange(hasEllipsis_, true)) throw Error("an index can have only one ...");
            while (unnamed_-- > 0) keepWhole();
        } else if (const auto* slice = index.as<Term::Slice>()) {
            addSlice(progressionOf(*slice, shape_[axis_]));
        } else if (const auto* integer = index.as<int64_t>()) {
            at_[axis_] = indexAlong(shape_, axis_, *integer);
            ++axis_;
        } else {
            if (!isAdvanced) throw index.unexpected(translated("an index"));
            if (table_) throw Error("only one of the indices can be a list or a tensor");
            table_ = index.asArray();
            checkTable(*table_, shape_, axis_);
            tableAxis_ = picked_.size();
            keepWhole();
        }
    }

    ArrayPtr result() {
        while (axis_ < shape_.rank()) keepWhole();
        ArrayPtr result = pickAxes(array_, picked_, at_);
        for (const auto& [axis, slice] : stepped_) {
            const int64_t first = slice.step > 0 ? 0 : result->shape()[axis] - 1;
            result = takenAlong(result, axis, numbersOf({slice.count}, first, slice.step), std::abs(slice.step));
        }
        return table_ ? lookedUp(result) : result;
    }

private:
    void keepWhole() { addSlice({0, shape_[axis_], 1}); }

    void addSlice(const Progression& slice) {
        if (slice.count > 1 && slice.step != 1) stepped_.emplace_back(picked_.size(), slice);
        const int64_t last = slice.first + (slice.count - 1) * slice.step;
        picked_.push_back({axis_++, slice.count == 0
                                        ? Range()
                                        : Range{std::min(slice.first, last), std::max(slice.first, last) + 1}});
    }

    ArrayPtr lookedUp(const ArrayPtr& array) const {
        ArrayPtr taken = takenAlong(array, tableAxis_, table_, array->shape()[tableAxis_]);
        size_t axis = tableAxis_;
        // Where a slice stands between the table and a plain index, NumPy puts the table's axes first.
        if (advancedGroups_ > 1) {
            std::vector<size_t> order(picked_.size());
            std::iota(order.begin(), order.end(), size_t{0});
            std::rotate(order.data(), &order[axis], &order[axis] + 1);
            taken = transposed(taken, order);
            axis = 0;
        }
        std::vector<int64_t> extents = taken->shape().extents();
        const std::vector<int64_t>& own = table_->shape().extents();
        extents.insert(extents.erase(extents.begin() + static_cast<ptrdiff_t>(axis)), own.begin(), own.end());
        return reshaped(taken, Shape(extents));
    }

    ArrayPtr array_;
    Shape shape_;
    Index at_;
    size_t unnamed_;  ///< The axes that "..." stands for.
    size_t axis_ = 0;
    bool hasEllipsis_ = false;
    bool followsAdvanced_ = false;
    int advancedGroups_ = 0;
    std::vector<PickedAxis> picked_;
    std::vector<std::pair<size_t, Progression>> stepped_;
    ArrayPtr table_;
    size_t tableAxis_ = 0;
};

}  // namespace

ArrayPtr subscripted(const ArrayPtr& array, const Term::List& indices, size_t& blamed) {
    const size_t rank = array->shape().rank();
    const auto named = static_cast<size_t>(std::ranges::count_if(indices, [](const Term& index) {
        return index.as<Term::None>() == nullptr && index.as<Term::Ellipsis>() == nullptr;
    }));
    if (named > rank) throw Error("{} has {} axes, and there are {} indices", sizeText(array->shape()), rank, named);
    Subscript subscript(array, rank - named);
    for (const Term& index : indices) {
        blamed = index.place;
        subscript.add(index);
    }
    return subscript.result();
}

std::string subscriptOf(const Box& box, const Shape& shape) {
    std::vector<std::string> slices;
    for (size_t axis = 0; axis < box.size(); ++axis) {
        const auto bound = [](int64_t given, int64_t usual) { return given == usual ? "" : std::to_string(given); };
        slices.push_back(bound(box[axis].begin, 0) + ":" + bound(box[axis].end, shape[axis]));
    }
    while (!slices.empty() && slices.back() == ":") slices.pop_back();
    return slices.empty() ? "" : "[" + joined(slices, ", ") + "]";
}

}  // namespace tilescope

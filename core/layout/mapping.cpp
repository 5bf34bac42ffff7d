#include "core/layout/mapping.h"

#include <algorithm>

namespace tilescope {
namespace {

/// The values of x / divisor % extent for the x in `values`, or more.
Range quotientRange(Range values, int64_t divisor, int64_t extent) {
    const int64_t first = values.begin / divisor;
    const int64_t last = (values.end - 1) / divisor;
    if (first / extent != last / extent) return {0, extent};
    return {first % extent, last % extent + 1};
}

void addScaled(Range& sum, Range values, int64_t factor) {
    sum.begin += values.begin * factor;
    sum.end += (values.end - 1) * factor;
}

}  // namespace

Mapping::Mapping(Shape shape, std::vector<Digit> digits, std::vector<VirtualAxis> virtualAxes, std::vector<Part> parts,
                 Swizzle swizzle)
    : shape_(std::move(shape)),
      digits_(std::move(digits)),
      virtualAxes_(std::move(virtualAxes)),
      parts_(std::move(parts)),
      swizzle_(swizzle) {
    std::vector<int64_t> extents(parts_.size());
    std::ranges::transform(parts_, extents.begin(), &Part::extent);
    partShape_ = Shape(extents);
    extents.clear();
    for (const Part& part : parts_) {
        if (!part.joinsPrevious) extents.push_back(1);
        extents.back() *= part.extent;
    }
    storageShape_ = Shape(extents);
}

Mapping Mapping::rowMajor(const Shape& shape) {
    std::vector<Digit> digits;
    std::vector<VirtualAxis> virtualAxes;
    std::vector<Part> parts;
    for (size_t axis = 0; axis < shape.rank(); ++axis) {
        digits.push_back({axis, 1, shape[axis]});
        virtualAxes.push_back({"", shape[axis], {{axis, 1}}});
        parts.push_back({"", axis, 1, shape[axis]});
    }
    return {shape, std::move(digits), std::move(virtualAxes), std::move(parts)};
}

int64_t Mapping::virtualValue(size_t virtualAxis, const Index& index) const {
    int64_t value = 0;
    for (const Term& term : virtualAxes_[virtualAxis].terms) value += digits_[term.digit].of(index) * term.weight;
    return value;
}

Index Mapping::partsOf(const Index& index) const {
    Index at;
    at.reserve(parts_.size());
    for (const Part& part : parts_) at.push_back(part.of(virtualValue(part.virtualAxis, index)));
    return at;
}

std::optional<Index> Mapping::indexAt(int64_t offset) const {
    const Index at = partShape_.indexAt(swizzle_(offset));
    std::vector<int64_t> virtualValues(virtualAxes_.size());
    for (size_t i = 0; i < parts_.size(); ++i) {
        if (!parts_[i].echo) virtualValues[parts_[i].virtualAxis] += at[i] * parts_[i].divisor;
    }
    std::vector<int64_t> digitValues(digits_.size());
    for (size_t i = 0; i < virtualAxes_.size(); ++i) {
        for (const Term& term : virtualAxes_[i].terms) {
            digitValues[term.digit] = virtualValues[i] / term.weight;
            virtualValues[i] %= term.weight;
        }
    }
    Index index(shape_.rank());
    for (size_t i = 0; i < digits_.size(); ++i) index[digits_[i].axis] += digitValues[i] * digits_[i].divisor;
    // Going forward again rules out tails and cells off a diagonal alike.
    if (!shape_.contains(index) || partsOf(index) != at) return std::nullopt;
    return index;
}

Box Mapping::footprint(const Box& logical) const {
    Box window(parts_.size());
    if (volumeOf(logical) == 0) return window;
    for (size_t i = 0; i < parts_.size(); ++i) {
        Range values{0, 1};
        for (const Term& term : virtualAxes_[parts_[i].virtualAxis].terms) {
            const Digit& digit = digits_[term.digit];
            addScaled(values, quotientRange(logical[digit.axis], digit.divisor, digit.extent), term.weight);
        }
        // A tile is read whole: its cells lie side by side, and one long read beats many short ones.
        window[i] =
            parts_[i].inTile ? Range{0, parts_[i].extent} : quotientRange(values, parts_[i].divisor, parts_[i].extent);
    }
    return window;
}

Box Mapping::cover(const Box& window) const {
    std::vector<Range> virtualRanges(virtualAxes_.size(), Range{0, 1});
    for (size_t i = 0; i < parts_.size(); ++i) {
        if (!parts_[i].echo) addScaled(virtualRanges[parts_[i].virtualAxis], window[i], parts_[i].divisor);
    }
    std::vector<Range> digitRanges;
    digitRanges.reserve(digits_.size());
    for (const Digit& digit : digits_) digitRanges.push_back({0, digit.extent});
    for (size_t i = 0; i < virtualAxes_.size(); ++i) {
        Range values = virtualRanges[i];
        for (const Term& term : virtualAxes_[i].terms) {
            const Range quotients{values.begin / term.weight, (values.end - 1) / term.weight + 1};
            digitRanges[term.digit] = digitRanges[term.digit].within(quotients);
            values = quotientRange(values, 1, term.weight);
        }
    }
    Box logical(shape_.rank(), Range{0, 1});
    for (size_t i = 0; i < digits_.size(); ++i) {
        if (digitRanges[i].size() == 0) return Box(shape_.rank());
        addScaled(logical[digits_[i].axis], digitRanges[i], digits_[i].divisor);
    }
    for (size_t axis = 0; axis < logical.size(); ++axis) logical[axis] = logical[axis].within({0, shape_[axis]});
    return logical;
}

std::vector<size_t> Mapping::axesOf(const Part& part) const {
    std::vector<size_t> axes;
    for (const Term& term : virtualAxes_[part.virtualAxis].terms) {
        const size_t axis = digits_[term.digit].axis;
        if (std::ranges::count(axes, axis) == 0) axes.push_back(axis);
    }
    return axes;
}

int64_t Mapping::tileAlong(size_t axis) const {
    for (const Part& part : parts_) {
        const std::vector<Term>& terms = virtualAxes_[part.virtualAxis].terms;
        if (!part.inTile || terms.size() != 1) continue;
        const Digit& digit = digits_[terms[0].digit];
        if (digit.axis == axis && digit.extent == shape_[axis] && terms[0].weight == 1)
            return part.divisor * part.extent;
    }
    return 0;
}

Mapping Mapping::relabelled(Shape shape, const AxisMap& axes) const {
    std::vector<Digit> digits;
    std::vector<std::optional<size_t>> kept;
    for (const Digit& digit : digits_) {
        const std::optional<size_t> axis = axes[digit.axis];
        kept.push_back(axis ? std::optional(digits.size()) : std::nullopt);
        if (axis) digits.push_back({*axis, digit.divisor, digit.extent});
    }
    std::vector<VirtualAxis> virtualAxes = virtualAxes_;
    for (VirtualAxis& axis : virtualAxes) {
        std::vector<Term> terms;
        for (const Term& term : axis.terms) {
            if (const std::optional<size_t> digit = kept[term.digit]) terms.push_back({*digit, term.weight});
        }
        axis.terms = std::move(terms);
    }
    return {std::move(shape), std::move(digits), std::move(virtualAxes), parts_, swizzle_};
}

bool Mapping::placesLike(const Mapping& other) const {
    if (shape_ != other.shape_) return false;
    if (shape_.count() == 0) return true;
    constexpr int64_t kEveryStepUpTo = 66;
    for (size_t axis = 0; axis < shape_.rank(); ++axis) {
        Index index(shape_.rank());
        for (int64_t& at = index[axis]; at + 1 < shape_[axis];) {
            at = std::min(at < kEveryStepUpTo ? at + 1 : at * 3 / 2, shape_[axis] - 1);
            if (offsetOf(index) != other.offsetOf(index)) return false;
        }
    }
    return true;
}

bool Mapping::isRowMajor() const {
    std::vector<size_t> order;
    for (const Part& part : parts_) {
        if (part.extent == 1) continue;
        const std::vector<size_t> axes = axesOf(part);
        if (axes.size() != 1 || part.extent != shape_[axes[0]]) return false;
        order.push_back(axes[0]);
    }
    return !swizzle_ && partShape_.count() == shape_.count() && std::ranges::is_sorted(order);
}

}  // namespace tilescope

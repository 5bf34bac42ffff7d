#include "core/steps/values.h"

#include <cmath>
#include <cstring>

#include "core/base/error.h"
#include "core/convert/array_views.h"
#include "core/number/cast.h"
#include "core/steps/step.h"

namespace tilescope {
namespace {

/// A double takes the room of four usual cells.
constexpr int64_t kCellsPerDouble = 4;

Buffer spreadOver(const Array& operand, const Box& box) {
    const Box own = broadcastSource(operand.shape(), box);
    Buffer values = doublesOf(operand, own).values;
    if (volumeOf(own) == volumeOf(box)) return values;
    const std::vector<int64_t> from = shapeOf(own).strides();
    const std::vector<int64_t> to = shapeOf(box).strides();
    const size_t lead = box.size() - own.size();
    StridedBox copy;
    for (size_t axis = 0; axis < box.size(); ++axis) {
        const bool moves = axis >= lead && own[axis - lead].size() > 1;
        copy.loops.push_back({box[axis].size(), moves ? from[axis - lead] : 0, to[axis]});
    }
    Buffer spread(volumeOf(box) * sizeof(double));
    copyStrided(std::move(copy), sizeof(double), values.data(), spread.data());
    return spread;
}

class Combined final : public Step {
public:
    Combined(Operation operation, ArrayPtr a, ArrayPtr b, DType dtype)
        : Step(dtype, broadcastShape(a->shape(), b->shape())),
          operation_(operation),
          a_(std::move(a)),
          b_(std::move(b)) {}

    Effort effortOf(const Box& box) const override {
        Effort effort{2 * kCellsPerDouble * volumeOf(box), 0};
        for (const ArrayPtr& operand : {a_, b_}) {
            Effort own = operand->effortOf(broadcastSource(operand->shape(), box));
            // What is small and asked for again and again must not shape the pieces.
            if (operand->shape().count() < std::min(shape().count(), kMostRemembered)) own.runs = 0;
            effort = effort + own;
        }
        return effort;
    }

private:
    void compute(const Box& box, std::byte* cells) const override {
        const int64_t count = volumeOf(box);
        const Buffer left = spreadOver(*a_, box);
        const Buffer right = spreadOver(*b_, box);
        const auto apply = [&](auto function) {
            std::transform(left.as<double>(), left.as<double>() + count, right.as<double>(), left.as<double>(),
                           function);
        };
        switch (operation_) {
            case Operation::Add: apply(std::plus()); break;
            case Operation::Subtract: apply(std::minus()); break;
            case Operation::Multiply: apply(std::multiplies()); break;
            case Operation::Divide: apply(std::divides()); break;
        }
        castCells(DType::Float64, left.data(), dtype(), cells, count);
    }

    Operation operation_;
    ArrayPtr a_;
    ArrayPtr b_;
};

/// Keeps the low bits.
void storeWrapped(DType dtype, uint64_t value, std::byte* cell) {
    if (dtype == DType::Bool) value = value != 0 ? 1 : 0;
    if (dtype == DType::Int4) value &= 0xF;
    std::memcpy(cell, &value, cellBytes(dtype));
}

/// C leaves NaN and what no integer holds undefined. They become 0.
uint64_t truncated(double value) {
    if (value >= 0x1p63 && value < 0x1p64) return static_cast<uint64_t>(value);
    return value >= -0x1p63 && value < 0x1p63 ? static_cast<uint64_t>(static_cast<int64_t>(value)) : 0;
}

enum class Sign : uint8_t { Kept, Turned, Dropped };

class Retyped final : public Step {
public:
    Retyped(ArrayPtr source, DType dtype, Sign sign)
        : Step(dtype, source->shape()), source_(std::move(source)), sign_(sign) {}

    Effort effortOf(const Box& box) const override {
        return source_->effortOf(box) + Effort{2 * kCellsPerDouble * volumeOf(box), 0};
    }

private:
    void compute(const Box& box, std::byte* cells) const override {
        const DType from = source_->dtype();
        const int64_t count = volumeOf(box);
        const int64_t width = cellBytes(dtype());
        if (isInteger(from) && isInteger(dtype())) {
            const std::vector<int64_t> integers = integersIn(from, source_->read(box).values.data(), count);
            for (int64_t i = 0; i < count; ++i) {
                const bool turns =
                    sign_ == Sign::Turned || (sign_ == Sign::Dropped && integers[i] < 0 && from != DType::UInt64);
                const auto bits = static_cast<uint64_t>(integers[i]);
                storeWrapped(dtype(), turns ? 0 - bits : bits, cells + i * width);
            }
        } else if (sign_ == Sign::Kept && !isInteger(dtype())) {
            castCells(from, source_->read(box).values.data(), dtype(), cells, count);
        } else {
            computeReals(doublesOf(*source_, box).values, count, cells);
        }
    }

    void computeReals(const Buffer& reals, int64_t count, std::byte* cells) const {
        const std::span values(reals.as<double>(), count);
        if (!isInteger(dtype())) {
            for (double& value : values) value = sign_ == Sign::Turned ? -value : std::abs(value);
            castCells(DType::Float64, reals.data(), dtype(), cells, count);
            return;
        }
        for (const double value : values) {
            storeWrapped(dtype(), dtype() == DType::Bool ? static_cast<uint64_t>(value != 0) : truncated(value), cells);
            cells += cellBytes(dtype());
        }
    }

    ArrayPtr source_;
    Sign sign_;
};

}  // namespace

Shape broadcastShape(const Shape& a, const Shape& b) {
    std::vector<int64_t> extents = (a.rank() >= b.rank() ? a : b).extents();
    const Shape& shorter = a.rank() >= b.rank() ? b : a;
    for (size_t axis = 0; axis < shorter.rank(); ++axis) {
        int64_t& extent = extents[extents.size() - shorter.rank() + axis];
        if (extent == 1) extent = shorter[axis];
        if (extent != shorter[axis] && shorter[axis] != 1)
            throw Error("expected shapes that broadcast, found {} and {}", sizeText(a), sizeText(b));
    }
    return Shape(extents);
}

Box broadcastSource(const Shape& operand, const Box& box) {
    Box own(box.end() - static_cast<ptrdiff_t>(operand.rank()), box.end());
    for (size_t axis = 0; axis < own.size(); ++axis) {
        if (operand[axis] == 1) own[axis] = {0, 1};
    }
    return own;
}

DType arithmeticTypeOf(DType dtype) {
    if (isComplex(dtype)) throw Error("expected real numbers, found {}", nameOf(dtype));
    return dtype == DType::Float64 ? dtype : DType::Float32;
}

ArrayPtr combined(Operation operation, const ArrayPtr& a, const ArrayPtr& b, DType dtype) {
    return std::make_shared<Combined>(operation, a, b, dtype);
}

ArrayPtr negated(const ArrayPtr& array) {
    const DType dtype = array->dtype();
    if (isComplex(dtype) || dtype == DType::Bool || dtype == DType::Float8E8M0)
        throw Error("expected real numbers that can be negative, found {}", nameOf(dtype));
    return std::make_shared<Retyped>(array, dtype, Sign::Turned);
}

ArrayPtr absoluteOf(const ArrayPtr& array) {
    return std::make_shared<Retyped>(array, componentOf(array->dtype()), Sign::Dropped);
}

ArrayPtr asType(const ArrayPtr& array, DType dtype) {
    checkCast(array->dtype(), dtype);
    return dtype == array->dtype() ? array : std::make_shared<Retyped>(array, dtype, Sign::Kept);
}

}  // namespace tilescope

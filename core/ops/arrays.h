#pragma once

#include <cmath>

#include "core/base/error.h"
#include "core/convert/gather.h"
#include "core/number/cast.h"
#include "core/steps/values.h"

/// What the definitions of operators compute with.
namespace tilescope::ops {

template <class Number>
constexpr DType kTypeOf = std::is_same_v<Number, double> ? DType::Float64
                          : std::is_signed_v<Number>     ? DType::Int64
                                                         : DType::UInt64;

/// Row-major numbers: doubles, or 64-bit integers.
template <class Number>
class Numbers {
public:
    /// All zero.
    explicit Numbers(const Shape& shape) : shape_(shape), cells_(Buffer::filled(shape.count() * sizeof(Number), 0)) {}

    Numbers(Shape shape, Buffer cells) : shape_(std::move(shape)), cells_(std::move(cells)) {}

    /// A box of a tensor.
    Numbers(const Tensor& tensor, const Box& box) : shape_(shapeOf(box)), cells_(shape_.count() * sizeof(Number)) {
        if (shape_.count() > 0)
            castCells(tensor.dtype, gatherBox(tensor, box).data(), kTypeOf<Number>, cells_.data(), shape_.count());
    }

    const Shape& shape() const { return shape_; }
    Number* data() const { return cells_.as<Number>(); }
    std::span<Number> values() const { return {data(), static_cast<size_t>(shape_.count())}; }
    Number& operator[](int64_t offset) const { return data()[offset]; }
    Buffer release() { return std::move(cells_); }

private:
    Shape shape_;
    Buffer cells_;
};

/// Throws on complex numbers, with which no operator here computes.
void checkReal(DType dtype);

/// Calls `use` with a zero of the number type that holds every value of `dtype`.
template <class Use>
auto withNumbersOf(DType dtype, const Use& use) {
    checkReal(dtype);
    if (dtype == DType::UInt64) return use(uint64_t{});
    return isInteger(dtype) ? use(int64_t{}) : use(double{});
}

/// Integers wrap around, as on a device.
template <class Number>
using Wrapping = std::conditional_t<std::is_integral_v<Number>, uint64_t, double>;

template <class Number>
void addTo(Number& sum, Number value) {
    sum = static_cast<Number>(static_cast<Wrapping<Number>>(sum) + static_cast<Wrapping<Number>>(value));
}

/// The larger, and a NaN wins.
template <class Number>
bool outweighs(Number value, Number best) {
    return value > best || (std::isnan(value) && !std::isnan(best));
}

/// The same storage under another shape. An axis of size 1 may come or go.
Tensor viewed(const Tensor& tensor, const Shape& shape, const Axes& axes, const AxisMap& places);

/// With its axes in another order, as `numpy.transpose` has it.
Tensor permuted(const Tensor& tensor, std::span<const size_t> order);
/// A matrix or a stack of them, transposed if asked. Throws if it is neither.
Tensor matricesOf(const Tensor& tensor, std::string_view role, bool transposed);
/// The same elements in the same order. It copies only where a view will not do.
Tensor reshaped(const Tensor& tensor, const Shape& shape);
/// A list with a value for each index of an axis of `shape`, or one for all, so that it broadcasts to that shape.
Tensor alongAxis(const Tensor& list, std::string_view role, const Shape& shape, size_t axis);
Tensor tensorOf(const Shape& shape, std::span<const double> values);
/// The tensor, or a scalar in place of one that is left out.
Tensor orScalar(const Tensor& tensor, double value);
/// Two operands in different orders of the same named axes meet by name.
Tensor besideAxes(const Axes& axes, const Tensor& tensor);

/// The order of an image's or a volume's axes: its own if they are named, else `usual`. Throws if it has another rank.
Origin originOf(const Tensor& tensor, std::string_view role, Origin usual);
/// A tensor whose axes are in the order `origin`, with them in another. An axis that it lacks gets the size 1.
Tensor arranged(const Tensor& tensor, Origin origin, Origin wanted);
/// An image or a volume with its axes as NCDHW. An image has a depth of 1.
inline Tensor asVolume(const Tensor& tensor, Origin origin) {
    return arranged(tensor, origin, Origin::NCDHW);
}

/// Throws, naming the role, unless the one shape broadcasts to the other.
void expectBroadcast(const Shape& own, std::string_view role, const Shape& shape);

/// The values of such a part, repeated to fill the box.
template <class Number>
Numbers<Number> spreadOver(const Box& box, Numbers<Number> own) {
    if (own.shape() == shapeOf(box)) return own;
    Numbers<Number> result(shapeOf(box));
    const std::vector<int64_t> from = own.shape().strides();
    const std::vector<int64_t> to = result.shape().strides();
    StridedBox copy;
    for (size_t axis = 0, lacking = box.size() - from.size(); axis < box.size(); ++axis) {
        const bool repeats = axis < lacking || own.shape()[axis - lacking] == 1;
        copy.loops.push_back({box[axis].size(), repeats ? 0 : from[axis - lacking], to[axis]});
    }
    copyStrided(std::move(copy), sizeof(Number), reinterpret_cast<const std::byte*>(own.data()),
                reinterpret_cast<std::byte*>(result.data()));
    return result;
}

/// A box of the shape to which the tensor broadcasts.
template <class Number>
Numbers<Number> broadcastArray(const Tensor& tensor, const Box& box) {
    return spreadOver(box, Numbers<Number>(tensor, broadcastSource(tensor.shape(), box)));
}

/// The values of a short list of whole numbers, such as a shape. Throws if it is anything else.
std::vector<int64_t> integersOf(const Tensor& tensor, std::string_view role);
/// The same, and each must lie in a range.
std::vector<int64_t> indicesOf(const Tensor& tensor, std::string_view role, Range allowed);
/// Throws unless it has one element.
Scalar scalarOf(const Tensor& tensor, std::string_view role);
Scalar castTo(DType dtype, const Scalar& value);
Buffer repeated(const Scalar& value, int64_t count);
/// Throws unless it has one value for each of `count` channels, or one for all.
std::vector<double> perChannel(const Tensor& tensor, std::string_view role, int64_t count);
/// Counts a negative one from the end. Throws if there is no such axis.
size_t axisAmong(int64_t axis, size_t rank, std::string_view role);
/// Throws, naming the role, unless the shapes are equal.
void expectShape(const Tensor& tensor, std::string_view role, const Shape& expected);

}  // namespace tilescope::ops

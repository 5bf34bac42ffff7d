#include "core/ops/arrays.h"

#include <numeric>
#include "core/base/error.h"
#include "core/file/spool.h"

namespace tilescope::ops {

void checkReal(DType dtype) {
    if (isComplex(dtype)) throw Error("expected real numbers, found {}", nameOf(dtype));
}

Tensor viewed(const Tensor& tensor, const Shape& shape, const Axes& axes, const AxisMap& places) {
    return {tensor.dtype, tensor.layout.seenAs(Layout::plain(shape, axes), places), tensor.bytes};
}

Tensor permuted(const Tensor& tensor, std::span<const size_t> order) {
    std::vector<int64_t> extents;
    AxisMap places(order.size());
    for (const size_t axis : order) {
        places[axis] = extents.size();
        extents.push_back(tensor.shape()[axis]);
    }
    return viewed(tensor, Shape(extents), {}, places);
}

Tensor matricesOf(const Tensor& tensor, std::string_view role, bool transposed) {
    checkReal(tensor.dtype);
    std::vector<size_t> order(tensor.shape().rank());
    if (order.size() < 2)
        throw Error("expected {} to be a matrix or a batch of them, found {}", role, tensor.shape().text());
    std::iota(order.begin(), order.end(), 0);
    if (transposed) std::swap(order.back(), order[order.size() - 2]);
    return permuted(tensor, order);
}

Tensor reshaped(const Tensor& tensor, const Shape& shape) {
    const Shape& own = tensor.shape();
    if (own.count() != shape.count())
        throw Error("expected a shape of {} elements, found {}", own.count(), shape.text());
    if (tensor.mapping().isRowMajor()) return {tensor.dtype, Layout::plain(shape), tensor.bytes};
    if (own.squeezed() != shape.squeezed()) {
        const ArrayPtr copy = computedArray(
            tensor.dtype, own, {},
            [&](const Box& box) {
                return Cells{tensor.dtype, gatherBox(tensor, box)};
            },
            [&](const Box& box) { return gatherEffort(tensor.mapping(), box); });
        return {tensor.dtype, Layout::plain(shape), storedFormOf(copy).bytes};
    }
    AxisMap places(own.rank());
    for (size_t from = 0, to = 0; from < own.rank(); ++from) {
        if (own[from] == 1) continue;
        while (shape[to] == 1) ++to;
        places[from] = to++;
    }
    return viewed(tensor, shape, {}, places);
}

Tensor alongAxis(const Tensor& list, std::string_view role, const Shape& shape, size_t axis) {
    checkReal(list.dtype);
    const int64_t count = list.shape().count();
    if (list.shape().squeezed().rank() > 1 || (count != shape[axis] && count != 1))
        throw Error("expected {} to have {} values or one, found {}", role, shape[axis], list.shape().text());
    std::vector<int64_t> extents(shape.rank(), 1);
    extents[axis] = count;
    return reshaped(list, Shape(extents));
}

Tensor tensorOf(const Shape& shape, std::span<const double> values) {
    return {DType::Float64, Layout::plain(shape), std::make_shared<MemoryBytes>(std::as_bytes(values))};
}

Tensor orScalar(const Tensor& tensor, double value) {
    return tensor.bytes ? tensor : tensorOf({}, {&value, 1});
}

Tensor besideAxes(const Axes& axes, const Tensor& tensor) {
    const Axes& own = tensor.layout.axes();
    if (!axes.full() || !own.full() || axes.letters().size() != own.letters().size()) return tensor;
    return arranged(tensor, own.origin(), axes.origin());
}

Origin originOf(const Tensor& tensor, std::string_view role, Origin usual) {
    const size_t rank = nameOf(usual).size();
    if (tensor.shape().rank() != rank)
        throw Error("expected {} to have {} axes, found {}", role, rank, tensor.shape().text());
    return tensor.layout.axes().full() ? tensor.layout.axes().origin() : usual;
}

Tensor arranged(const Tensor& tensor, Origin origin, Origin wanted) {
    const Axes axes(wanted, nameOf(wanted).size());
    std::vector<int64_t> extents(axes.letters().size(), 1);
    AxisMap places;
    for (const char letter : nameOf(origin)) {
        const size_t place = axes.letters().find(letter);
        extents[place] = tensor.shape()[places.size()];
        places.emplace_back(place);
    }
    return viewed(tensor, Shape(extents), axes, places);
}

void expectBroadcast(const Shape& own, std::string_view role, const Shape& shape) {
    const auto fits = [](int64_t extent, int64_t whole) { return extent == 1 || extent == whole; };
    if (own.rank() > shape.rank() ||
        !std::equal(own.extents().rbegin(), own.extents().rend(), shape.extents().rbegin(), fits))
        throw Error("expected {} to broadcast to {}, found {}", role, shape.text(), own.text());
}

std::vector<int64_t> integersOf(const Tensor& tensor, std::string_view role) {
    constexpr int64_t kLongestList = int64_t{1} << 24;
    if (!isInteger(tensor.dtype) || tensor.shape().count() > kLongestList)
        throw Error("expected {} to be a list of whole numbers, found {} {}", role, nameOf(tensor.dtype),
                    tensor.shape().text());
    const Numbers<int64_t> numbers(tensor, wholeBox(tensor.shape()));
    for (const int64_t number : numbers.values()) {
        if (number < -kMaxElements || number > kMaxElements)
            throw Error("expected sizes or places in {}, found {}", role, number);
    }
    return {numbers.values().begin(), numbers.values().end()};
}

std::vector<int64_t> indicesOf(const Tensor& tensor, std::string_view role, Range allowed) {
    std::vector<int64_t> indices = integersOf(tensor, role);
    for (const int64_t index : indices) {
        if (!allowed.contains(index))
            throw Error("expected {} from {} to {}, found {}", role, allowed.begin, allowed.end - 1, index);
    }
    return indices;
}

Scalar scalarOf(const Tensor& tensor, std::string_view role) {
    if (tensor.shape().count() != 1) throw Error("expected {} to be one value, found {}", role, tensor.shape().text());
    return tensor.elementAt(Index(tensor.shape().rank()));
}

Buffer repeated(const Scalar& value, int64_t count) {
    Buffer cells(count * cellBytes(value.dtype));
    copyStrided({.loops = {{count, 0, 1}}}, cellBytes(value.dtype), value.bytes.data(), cells.data());
    return cells;
}

Scalar castTo(DType dtype, const Scalar& value) {
    Scalar result{dtype};
    castCells(value.dtype, value.bytes.data(), dtype, result.bytes.data(), 1);
    return result;
}

std::vector<double> perChannel(const Tensor& tensor, std::string_view role, int64_t count) {
    const Numbers<double> values = broadcastArray<double>(alongAxis(tensor, role, {count}, 0), {{0, count}});
    return {values.values().begin(), values.values().end()};
}

size_t axisAmong(int64_t axis, size_t rank, std::string_view role) {
    const auto count = static_cast<int64_t>(rank);
    if (axis < -count || axis >= count)
        throw Error("{}: expected an axis from {} to {}, found {}", role, -count, count - 1, axis);
    return axis < 0 ? axis + count : axis;
}

void expectShape(const Tensor& tensor, std::string_view role, const Shape& expected) {
    if (tensor.shape() != expected)
        throw Error("expected {} to be {}, found {}", role, expected.text(), tensor.shape().text());
}

}  // namespace tilescope::ops

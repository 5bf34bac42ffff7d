#include "core/ops/arrays.h"

#include "core/base/error.h"

namespace tilescope::ops {

void checkReal(DType dtype) {
    if (isComplex(dtype)) throw Error("expected real numbers, found {}", nameOf(dtype));
}

Tensor viewed(const Tensor& tensor, const Shape& shape, const Axes& axes, const AxisMap& places) {
    return {tensor.dtype, tensor.layout.seenAs(Layout::plain(shape, axes), places), tensor.bytes};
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

Shape broadcastShape(const Shape& a, const Shape& b) {
    std::vector<int64_t> extents = (a.rank() >= b.rank() ? a : b).extents();
    const Shape& shorter = a.rank() >= b.rank() ? b : a;
    for (size_t axis = 0; axis < shorter.rank(); ++axis) {
        int64_t& extent = extents[extents.size() - shorter.rank() + axis];
        if (extent == 1) extent = shorter[axis];
        if (extent != shorter[axis] && shorter[axis] != 1)
            throw Error("expected shapes that broadcast, found {} and {}", a.text(), b.text());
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

Scalar scalarOf(const Tensor& tensor, std::string_view role) {
    if (tensor.shape().count() != 1) throw Error("expected {} to be one value, found {}", role, tensor.shape().text());
    return tensor.elementAt(Index(tensor.shape().rank()));
}

std::vector<double> perChannel(const Tensor& tensor, std::string_view role, int64_t count) {
    if (tensor.shape().squeezed().rank() > 1 || (tensor.shape().count() != count && tensor.shape().count() != 1))
        throw Error("expected {} to have {} values, one for each output channel, found {}", role, count,
                    tensor.shape().text());
    const Numbers<double> given(tensor, wholeBox(tensor.shape()));
    std::vector<double> values(given.values().begin(), given.values().end());
    if (values.size() == 1) values.resize(count, given[0]);
    return values;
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

#include "core/view/convolution.h"

#include <numeric>

#include "core/base/error.h"
#include "core/convert/gather.h"
#include "core/layout/mapping_builder.h"

namespace tilescope {
namespace {

std::vector<double> rowsOf(const Array& matrix, Range rows) {
    return valuesIn(matrix, {rows, {0, matrix.shape()[1]}});
}

/// A filter's matrix is its own img2col, with a kernel that covers it whole.
Img2colMatrix filterMatrix(const Tensor& filter, const Geometry& input) {
    if (isComplex(filter.dtype)) throw Error("a complex filter cannot be shown");
    Img2colMatrix matrix(filter, Convolution::withKernelOf(
                                     filter.layout, {.columns = input.options().columns, .c0 = input.options().c0}));
    const Geometry& own = matrix.geometry();
    const int64_t groups = input.channels() / std::max<int64_t>(own.channels(), 1);
    if (own.channels() * groups != input.channels() || groups == 0 || own.batch() % groups != 0)
        throw Error("the filter has {} channels, and the input {}", own.channels(), input.channels());
    if (!std::ranges::equal(own.options().slides, input.options().slides, {}, &Slide::kernel, &Slide::kernel))
        throw Error("the filter {} does not fit the kernel or the padded input", filter.shape().text());
    return matrix;
}

}  // namespace

Convolution::Convolution(const Img2colMatrix& input, const std::optional<Tensor>& filter) : input_(input) {
    if (filter && isComplex(input.input().dtype)) throw Error("the product of a complex input cannot be shown");
    if (filter) filter_ = filterMatrix(*filter, input.geometry());
}

Img2colOptions Convolution::withKernelOf(const Layout& filter, Img2colOptions options) {
    const Geometry pointwise(filter, {});
    for (size_t axis = 0; axis < 3; ++axis) options.slides[axis].kernel = pointwise.size()[axis];
    return options;
}

ArrayPtr Convolution::paddedInput() const {
    const Tensor& tensor = input_.input();
    const Mapping channelsFirst = MappingBuilder(tensor.shape(), tensor.layout.axes())
                                      .whole('N')
                                      .whole('C')
                                      .whole('D')
                                      .whole('H')
                                      .whole('W')
                                      .build();
    const auto read = [tensor, channelsFirst, slides = geometry().options().slides](Box box) {
        const int64_t width = cellBytes(tensor.dtype);
        Cells cells{tensor.dtype, Buffer::filled(volumeOf(box) * width, 0), Buffer::filled(volumeOf(box), kBorder)};
        Box inside = box;
        for (size_t axis = 2; axis < 5; ++axis) {
            box[axis] = {box[axis].begin - slides[axis - 2].before, box[axis].end - slides[axis - 2].before};
            inside[axis] = box[axis].within({0, channelsFirst.partShape()[axis]});
        }
        if (volumeOf(inside) == 0) return cells;
        const StridedBox copy = overlapOf(inside, box);
        copyStrided(copy, width, gatherWindow(tensor, {channelsFirst, inside}).data(), cells.values.data());
        fillStrided(copy, std::byte{0}, cells.marks.data());
        return cells;
    };
    return computedArray(tensor.dtype, geometry().paddedShape(), {}, read, [](const Box& box) {
        return Effort{3 * volumeOf(box), 0};
    });
}

ArrayPtr Convolution::cells() const {
    return input_.elements();
}

ArrayPtr Convolution::weights() const {
    if (groups() == 1) return filter_.value().elements();
    // Each filter spreads over the columns of its own group, which makes a block diagonal.
    const auto read = [filter = filter_.value(), whole = geometry(), count = filterCount() / groups()](const Box& box) {
        const Geometry& own = filter.geometry();
        const int64_t width = cellBytes(filter.input().dtype);
        const Buffer rows = filter.read({box[0], {0, own.shape()[1]}});
        Cells cells{filter.input().dtype, Buffer::filled(volumeOf(box) * width, 0), Buffer::filled(volumeOf(box), 0)};
        for (int64_t column = 0; column < box[1].size(); ++column) {
            const Tap tap = whole.tapAt(0, box[1].begin + column);
            const int64_t from = own.columnOf(tap.c % own.channels(), tap.k);
            for (int64_t row = 0; row < box[0].size(); ++row) {
                const int64_t cell = row * box[1].size() + column;
                if (tap.c / own.channels() != (box[0].begin + row) / count) {
                    cells.marks.as<uint8_t>()[cell] = tap.c < whole.channels() ? kPadding : kChannelPadding;
                    continue;
                }
                std::copy_n(rows.data() + (row * own.shape()[1] + from) * width, width,
                            cells.values.data() + cell * width);
            }
        }
        return cells;
    };
    return computedArray(filter_.value().input().dtype, {filterCount(), geometry().shape()[1]}, {}, read,
                         [](const Box& box) {
                             return Effort{4 * volumeOf(box), 0};
                         });
}

ArrayPtr Convolution::output() const {
    const int64_t depth = geometry().columnShape().count();
    const auto read = [input = cells(), rowShape = geometry().rowShape(), filter = weights(), depth](const Box& box) {
        const int64_t pixels = volumeOf({box[2], box[3], box[4]});
        const std::vector<double> weights = rowsOf(*filter, box[1]);
        Cells cells{DType::Float64, Buffer(volumeOf(box) * 8), {}};
        forEachRun(rowShape, {box[0], box[2], box[3], box[4]}, [&](int64_t first, int64_t done, int64_t count) {
            const std::vector<double> rows = rowsOf(*input, {first, first + count});
            for (int64_t row = 0; row < count; ++row) {
                const int64_t position = done + row;
                for (int64_t number = 0; number < box[1].size(); ++number) {
                    cells.values
                        .as<double>()[(position / pixels * box[1].size() + number) * pixels + position % pixels] =
                        std::inner_product(rows.begin() + row * depth, rows.begin() + (row + 1) * depth,
                                           weights.begin() + number * depth, 0.0);
                }
            }
        });
        return cells;
    };
    const auto effort = [depth](const Box& box) {
        return Effort{volumeOf(box) + depth * (box[1].size() + volumeOf(box) / std::max<int64_t>(box[1].size(), 1)), 0};
    };
    return computedArray(DType::Float64, geometry().outputShape(filterCount()), {}, read, effort);
}

std::vector<std::pair<double, double>> Convolution::dotProduct(int64_t row, int64_t filter) const {
    const std::vector<double> values = rowsOf(*cells(), {row, row + 1});
    const std::vector<double> own = rowsOf(*weights(), {filter, filter + 1});
    const Cells marked = weights()->read({{filter, filter + 1}, {0, std::ssize(own)}});
    std::vector<std::pair<double, double>> factors;
    for (int64_t column = 0; column < std::ssize(own); ++column) {
        if (marked.markAt(column) == 0) factors.emplace_back(values[column], own[column]);
    }
    return factors;
}

}  // namespace tilescope

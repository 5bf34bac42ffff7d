// Operators that sum along axes.

#include <numeric>

#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

/// In order, and all of them if the list is empty.
std::vector<size_t> axesFrom(const std::vector<int64_t>& listed, size_t rank) {
    std::vector<size_t> axes;
    for (size_t axis = 0; axis < rank && listed.empty(); ++axis) axes.push_back(axis);
    for (const int64_t axis : listed) {
        // A scalar counts as a vector of one.
        const size_t place = axisAmong(axis, std::max<size_t>(rank, 1), "axes");
        if (rank > 0 && std::ranges::count(axes, place) == 0) axes.push_back(place);
    }
    std::ranges::sort(axes);
    return axes;
}

Box collapsed(Box box, const std::vector<size_t>& axes) {
    for (const size_t axis : axes) box[axis] = {0, 1};
    return box;
}

/// Calls `visit(cell, total)` for each cell of an array, with the number of the total that it belongs to.
template <class Visit>
void forEachSummand(const Shape& shape, const std::vector<size_t>& axes, const Visit& visit) {
    if (shape.rank() == 0) return visit(0, 0);
    const Box box = wholeBox(shape);
    std::vector<int64_t> strides = shapeOf(collapsed(box, axes)).strides();
    for (const size_t axis : axes) strides[axis] = 0;
    Index row(shape.rank());
    for (int64_t cell = 0; cell < shape.count(); advance(row, box, box.size() - 1)) {
        const int64_t first = std::inner_product(row.begin(), row.end(), strides.begin(), int64_t{0});
        for (int64_t i = 0; i < box.back().end; ++i) visit(cell++, first + i * strides.back());
    }
}

template <class Number>
Numbers<Number> sumsOf(const Tensor& x, const std::vector<size_t>& axes, const Box& box, const Task& task) {
    Numbers<Number> sums(shapeOf(box));
    Box summed = cellBox(Index(box.size()));
    for (const size_t axis : axes) summed[axis] = {0, x.shape()[axis]};
    const auto summandsOf = [&](const Box& part) {
        Box whole = box;
        for (const size_t axis : axes) whole[axis] = part[axis];
        return whole;
    };
    const Pieces pieces(summed, 4 * pieceCells(DType::Float64),
                        [&](const Box& part) { return gatherEffort(x.mapping(), summandsOf(part)); });
    for (int64_t number = 0; number < pieces.count(); ++number) {
        task.check();
        const Numbers<Number> values(x, summandsOf(pieces[number]));
        forEachSummand(values.shape(), axes, [&](int64_t cell, int64_t total) { addTo(sums[total], values[cell]); });
    }
    return sums;
}

template <bool Mean>
References defineReduction(const Call& call) {
    const Tensor& x = call.inputs[0];
    const std::vector<size_t> axes =
        axesFrom(call.has(1) ? integersOf(call.inputs[1], "axes") : call.attributes.integers("axes"), x.shape().rank());
    int64_t count = 1;
    for (const size_t axis : axes) count *= x.shape()[axis];
    Reference reference = withNumbersOf(x.dtype, [&]<class Number>(Number) -> Reference {
        const auto compute = [=](const Box& box, const Task& task) {
            Numbers<Number> sums = sumsOf<Number>(x, axes, box, task);
            if (Mean && (count > 0 || std::is_floating_point_v<Number>)) {
                for (Number& sum : sums.values()) sum /= static_cast<Number>(count);
            }
            return sums.release();
        };
        // Room for a good many summands of each, so that the input is read in long runs.
        const auto effortOf = [count](const Box& box) {
            return Effort{volumeOf(box) * std::min<int64_t>(count, 64), 0};
        };
        return {.shape = shapeOf(collapsed(wholeBox(x.shape()), axes)),
                .axes = x.layout.axes(),
                .dtype = kTypeOf<Number>,
                .compute = compute,
                .effortOf = effortOf,
                .wraps = true};
    });
    if (call.attributes.flag("keep_dims")) return {reference};
    for (size_t gone = 0; const size_t axis : axes) reference = reference.without(axis - gone++, {});
    return {reference};
}

References defineSoftmax(const Call& call) {
    const Tensor& x = call.inputs[0];
    checkReal(x.dtype);
    const std::vector<size_t> axes = axesFrom(call.attributes.integers("axes"), x.shape().rank());
    const auto compute = [x, axes](const Box& box, const Task&) {
        Numbers<double> values(x, box);
        const Numbers<double> largest(shapeOf(collapsed(box, axes)));
        const Numbers<double> sums(largest.shape());
        std::ranges::fill(largest.values(), -HUGE_VAL);
        forEachSummand(values.shape(), axes,
                       [&](int64_t cell, int64_t total) { largest[total] = std::max(largest[total], values[cell]); });
        forEachSummand(values.shape(), axes, [&](int64_t cell, int64_t total) {
            sums[total] += values[cell] = std::exp(values[cell] - largest[total]);
        });
        forEachSummand(values.shape(), axes, [&](int64_t cell, int64_t total) { values[cell] /= sums[total]; });
        return values.release();
    };
    return {{.shape = x.shape(),
             .axes = x.layout.axes(),
             .compute = compute,
             .effortOf = [x](const Box& box) { return gatherEffort(x.mapping(), box); },
             .wholeAxes = axes}};
}

}  // namespace

std::vector<Operator> reducingOperators() {
    using enum Attribute::Kind;
    const std::vector<Attribute> reduction{{"axes", Integers, "N,N,…", std::nullopt, "axis"},
                                           {"keep_dims", Flag, "true|false", "false"}};
    return {
        {.types = {"ReduceSum", "ReduceSumD"},
         .inputNames = "x, axes?",
         .mostInputs = 2,
         .attributes = reduction,
         .define = defineReduction<false>,
         .spellings = {{"sum", "input dim:axes keepdim:keep_dims dtype:", "axes="}}},
        {.types = {"ReduceMean", "ReduceMeanD"},
         .inputNames = "x, axes?",
         .mostInputs = 2,
         .attributes = reduction,
         .define = defineReduction<true>,
         .spellings = {{"mean", "input dim:axes keepdim:keep_dims dtype:", "axes="}}},
        {.types = {"Softmax", "SoftmaxV2"},
         .inputNames = "x",
         .attributes = {{"axes", Integers, "N,N,…", "-1", "axis", false}},
         .define = defineSoftmax,
         .spellings = {{"softmax", "input dim:axes _stacklevel: dtype:"}}},
    };
}

}  // namespace tilescope::ops

// Operators that reduce along axes.

#include <numeric>

#include "core/base/text.h"
#include "core/ops/operator.h"
#include "core/ops/pointwise.h"
#include "core/ops/rearranging.h"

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

/// Calls `take(total, value)` for the summands of a box of totals, which it reads a piece at a time.
template <class Number, class Take>
void forEachValue(const Tensor& x, const std::vector<size_t>& axes, const Box& box, const Task& task,
                  const Take& take) {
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
        forEachSummand(values.shape(), axes, [&](int64_t cell, int64_t total) { take(total, values[cell]); });
    }
}

enum class Reduction : uint8_t { Sum, Mean, Max, Min };

template <class Number>
Buffer extremesOf(const Tensor& x, const std::vector<size_t>& axes, const Box& box, bool isMax, const Task& task) {
    using Limits = std::numeric_limits<Number>;
    Numbers<Number> extremes(shapeOf(box));
    const Number most = Limits::has_infinity ? Limits::infinity() : Limits::max();
    std::ranges::fill(extremes.values(), isMax ? (Limits::has_infinity ? -most : Limits::lowest()) : most);
    forEachValue<Number>(x, axes, box, task, [&](int64_t total, Number value) {
        if (std::isnan(value) || (isMax ? value > extremes[total] : value < extremes[total])) extremes[total] = value;
    });
    return extremes.release();
}

template <class Number>
Computed sumsOf(const Tensor& x, const std::vector<size_t>& axes, const Box& box, int64_t count, int64_t divisor,
                const Task& task) {
    Numbers<Number> sums(shapeOf(box));
    Numbers<double> sizes(shapeOf(box));
    forEachValue<Number>(x, axes, box, task, [&](int64_t total, Number value) {
        addTo(sums[total], value);
        sizes[total] += std::abs(static_cast<double>(value));
    });
    for (int64_t i = 0; i < volumeOf(box) && (divisor > 0 || std::is_floating_point_v<Number>); ++i) {
        sums[i] /= static_cast<Number>(divisor);
        sizes[i] *= accumulationOf(count) / static_cast<double>(divisor);
    }
    return {sums.release(), sizes.release()};
}

std::vector<size_t> reducedAxesOf(const Call& call) {
    const size_t rank = call.inputs[0].shape().rank();
    if (!call.has(1)) return axesFrom(call.attributes.integers("axes"), rank);
    const std::vector<int64_t> listed = integersOf(call.inputs[1], "axes");
    return listed.empty() && call.attributes.flag("noop_with_empty_axes") ? std::vector<size_t>()
                                                                          : axesFrom(listed, rank);
}

template <Reduction Kind>
References defineReduction(const Call& call) {
    constexpr bool kChooses = Kind == Reduction::Max || Kind == Reduction::Min;
    const Tensor& x = call.inputs[0];
    const std::vector<size_t> axes = reducedAxesOf(call);
    int64_t count = 1;
    for (const size_t axis : axes) count *= x.shape()[axis];
    Reference reference = withNumbersOf(x.dtype, [&]<class Number>(Number) -> Reference {
        const auto compute = [=](const Box& box, const Task& task) -> Computed {
            if constexpr (kChooses) return extremesOf<Number>(x, axes, box, Kind == Reduction::Max, task);
            return sumsOf<Number>(x, axes, box, count, Kind == Reduction::Mean ? count : 1, task);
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
                .hasLeeway = !kChooses && std::is_floating_point_v<Number>,
                .isExact = kChooses,
                .wraps = true};
    });
    if (call.attributes.flag("keep_dims")) return {reference};
    for (size_t gone = 0; const size_t axis : axes) reference = withoutAxis(reference, axis - gone++);
    return {reference};
}

/// Each set of axes that leaves no more elements than the output has, the last axes first.
bool searchReduction(const Call& call, const Offer& offer) {
    const Shape& shape = call.inputs[0].shape();
    const Shape& output = call.outputs[0].shape();
    const std::string keeps = shape.rank() == output.rank() ? "true" : "false";
    if (call.has(1) || call.attributes.isSettled("axes")) return offer({{"keep_dims", keeps}});
    std::vector<std::vector<int64_t>> choices;
    for (const int64_t extent : shape.extents())
        choices.push_back(extent > 1 ? std::vector<int64_t>{0, 1} : std::vector<int64_t>{0});
    return forEachCombination(choices, [&](const std::vector<int64_t>& isReduced) {
        std::vector<int64_t> axes;
        int64_t left = 1;
        for (size_t axis = 0; axis < shape.rank(); ++axis) {
            if (isReduced[axis] != 0) axes.push_back(static_cast<int64_t>(axis));
            left *= isReduced[axis] != 0 ? 1 : shape[axis];
        }
        const auto single = std::ranges::find(shape.extents(), 1);
        if (axes.empty() && single != shape.extents().end()) axes.push_back(single - shape.extents().begin());
        return (left <= output.count() || axes.empty()) && offer({{"axes", joined(axes, ",")}, {"keep_dims", keeps}});
    });
}

template <bool Log>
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
            values[cell] = Log ? values[cell] - largest[total] : std::exp(values[cell] - largest[total]);
            sums[total] += Log ? std::exp(values[cell]) : values[cell];
        });
        for (double& sum : sums.values()) sum = Log ? std::log(sum) : sum;
        forEachSummand(values.shape(), axes, [&](int64_t cell, int64_t total) {
            values[cell] = Log ? values[cell] - sums[total] : values[cell] / sums[total];
        });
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
    const auto reduction = [](std::vector<std::string_view> types, References (*define)(const Call&),
                              std::string_view function) {
        return Operator{
            .types = std::move(types),
            .inputNames = "x, axes?",
            .optionalInputs = {Takes::Indices},
            .attributes = {{"axes", Integers, "N,N,…", std::nullopt, "axis"},
                           {"keep_dims", Flag, "true|false", "false"},
                           {"noop_with_empty_axes", Flag, "true|false", "true"}},
            .searches = {searchReduction, among("noop_with_empty_axes",
                                                [](const Call& call) {
                                                    return call.has(1) ? Choices{"true", "false"} : Choices();
                                                })},
            .define = define,
            .spellings = {{function, "input dim:axes keepdim:keep_dims dtype:", "axes="}}};
    };
    const auto softmax = [](std::vector<std::string_view> types, References (*define)(const Call&),
                            std::string_view function) {
        return Operator{.types = std::move(types),
                        .inputNames = "x",
                        .attributes = {{"axes", Integers, "N,N,…", "-1", "axis"}},
                        .searches = {anyAxis("axes")},
                        .define = define,
                        .spellings = {{function, "input dim:axes _stacklevel: dtype:"}}};
    };
    return {reduction({"ReduceSum", "ReduceSumD"}, defineReduction<Reduction::Sum>, "sum"),
            reduction({"ReduceMean", "ReduceMeanD"}, defineReduction<Reduction::Mean>, "mean"),
            reduction({"ReduceMax", "ReduceMaxD"}, defineReduction<Reduction::Max>, "amax"),
            reduction({"ReduceMin", "ReduceMinD"}, defineReduction<Reduction::Min>, "amin"),
            softmax({"Softmax", "SoftmaxV2"}, defineSoftmax<false>, "softmax"),
            softmax({"LogSoftmax", "LogSoftmaxV2"}, defineSoftmax<true>, "log_softmax")};
}

}  // namespace tilescope::ops

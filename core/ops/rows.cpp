// Operators that work on each row along the last axis alone.

#include "core/ops/rows.h"

#include <cstring>

#include "core/ops/operator.h"
#include "core/ops/rearranging.h"

namespace tilescope::ops {
namespace {

References defineTopK(const Call& call) {
    const Tensor& x = call.inputs[0];
    const int64_t count = call.attributes.integer("k", 1);
    const int64_t width = widthOf(x.shape());
    if (count > width) throw call.attributes.senseless("k", phrase("expected at most {}", width));
    Reference values = byRows(Reference::of(x), count, [count](const Row& row) {
        std::ranges::partial_sort(row.values, row.values.begin() + count, outweighs<double>);
    });
    values.isExact = true;
    return {values};
}

References defineCrossEntropy(const Call& call) {
    const Tensor& x = call.inputs[0];
    const int64_t classes = widthOf(x.shape());
    const std::vector<int64_t> targets = integersOf(call.inputs[1], "target");
    expectShape(x, "x", {std::ssize(targets), classes});
    const int64_t ignored = call.attributes.integer("ignore_index", INT64_MIN);
    for (const int64_t target : targets) {
        if (target != ignored && (target < 0 || target >= classes))
            throw Error("expected {} from 0 to {}, found {}", "target", classes - 1, target);
    }
    const Reference losses = byRows(Reference::of(x), 1, [=](const Row& row) {
        const double largest = std::ranges::max(row.values);
        double sum = 0;
        for (const double value : row.values) sum += std::exp(value - largest);
        const int64_t target = targets[row.number];
        row.values[0] = target == ignored ? 0 : std::log(sum) + largest - row.values[target];
    });
    const std::string reduction = call.attributes.word("reduction");
    if (reduction == "NONE") return {withoutAxis(losses, 1)};
    const double divisor =
        reduction == "SUM" ? 1 : static_cast<double>(std::ssize(targets) - std::ranges::count(targets, ignored));
    const auto compute = [losses, divisor](const Box&, const Task& task) {
        Numbers<double> total((Shape()));
        for (int64_t row = 0; row < losses.shape[0]; ++row)
            total[0] += losses.numbers<double>({{row, row + 1}, {0, 1}}, task)[0] / divisor;
        return total.release();
    };
    return {{.compute = compute}};
}

}  // namespace

int64_t widthOf(const Shape& shape) {
    if (shape.rank() == 0 || shape.count() == 0) throw Error("expected rows of values, found {}", shape.text());
    return shape.extents().back();
}

Reference byRows(const Reference& x, size_t firstAxis, std::optional<int64_t> kept,
                 const std::function<void(const Row&)>& function) {
    checkReal(x.dtype);
    widthOf(x.shape);
    const int64_t width = x.shape.strides()[firstAxis] * x.shape[firstAxis];
    Reference result{.axes = x.axes, .hasLeeway = true};
    std::vector<int64_t> extents = x.shape.extents();
    for (size_t axis = firstAxis; axis < extents.size(); ++axis) {
        result.wholeAxes.push_back(axis);
        if (kept) extents[axis] = axis + 1 == extents.size() ? *kept : 1;
    }
    result.shape = Shape(extents);
    const auto rowsOf = [firstAxis, shape = x.shape](Box box) {
        for (size_t axis = firstAxis; axis < box.size(); ++axis) box[axis] = {0, shape[axis]};
        return box;
    };
    result.effortOf = [=](const Box& box) { return x.effortOfBox(rowsOf(box)); };
    result.compute = [=, count = kept.value_or(width)](const Box& box, const Task& task) {
        const Box rows = rowsOf(box);
        Estimates cells = x.estimates(rows, task);
        Index at = cornerOf(rows);
        for (int64_t row = 0; row * width < volumeOf(rows); ++row, advance(at, rows, firstAxis)) {
            function({x.shape.offsetOf(at) / width, cells.values.values().subspan(row * width, width),
                      cells.leeway.values().subspan(row * width, width)});
            for (const Numbers<double>* each : {&cells.values, &cells.leeway})
                std::memmove(&(*each)[row * count], &(*each)[row * width], count * sizeof(double));
        }
        return cells.release();
    };
    return result;
}

std::vector<Operator> rowOperators() {
    using enum Attribute::Kind;
    return {
        {.inputNames = "x",
         .attributes = {{"k", Integers, "N"}},
         .define = defineTopK,
         .spellings = {{"topk", "input k:k dim=-1 largest=true sorted=true"}}},
        {.inputNames = "x, target",
         .leastInputs = 2,
         .attributes = {{"ignore_index", Integers, "N", "-100"}, {"reduction", Word, "none|sum|mean", "mean"}},
         .define = defineCrossEntropy,
         .spellings = {{"cross_entropy",
                        "input target weight= size_average= ignore_index:ignore_index reduce= reduction:reduction "
                        "label_smoothing=0"}}},
    };
}

}  // namespace tilescope::ops

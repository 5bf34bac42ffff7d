// Operators that work on each row along the last axis alone.

#include <numeric>

#include <cstring>
#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

/// Gets the number of a row of the input, and its values, of which it leaves the results in the first few.
using RowFunction = std::function<void(int64_t, std::span<double>)>;

int64_t widthOf(const Tensor& x) {
    checkReal(x.dtype);
    if (x.shape().rank() == 0 || x.shape().count() == 0)
        throw Error("expected rows of values, found {}", x.shape().text());
    return x.shape().extents().back();
}

/// Has `kept` results for each row.
Reference byRows(const Tensor& x, int64_t kept, const RowFunction& function) {
    const int64_t width = widthOf(x);
    std::vector<int64_t> extents = x.shape().extents();
    extents.back() = kept;
    const auto rowsOf = [width](Box box) {
        box.back() = {0, width};
        return box;
    };
    const auto compute = [=](const Box& box, const Task&) {
        const Box rows = rowsOf(box);
        Numbers<double> values(x, rows);
        Index at = cornerOf(rows);
        for (int64_t row = 0; row * width < values.shape().count(); ++row, advance(at, rows, rows.size() - 1)) {
            function(x.shape().offsetOf(at) / width, values.values().subspan(row * width, width));
            if (kept < width) std::memmove(&values[row * kept], &values[row * width], kept * sizeof(double));
        }
        return values.release();
    };
    return {.shape = Shape(extents),
            .compute = compute,
            .effortOf = [=](const Box& box) { return gatherEffort(x.mapping(), rowsOf(box)); },
            .wholeAxes = {extents.size() - 1}};
}

double meanOf(std::span<const double> row) {
    return std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
}

double inverseRms(std::span<const double> row, double epsilon) {
    return 1 /
           std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / static_cast<double>(row.size()) +
                     epsilon);
}

template <bool Centres>
References defineNorm(const Call& call) {
    const Tensor& x = call.inputs[0];
    const int64_t width = widthOf(x);
    if (call.attributes.has("shape") && call.attributes.integers("shape") != std::vector{width})
        throw call.attributes.senseless("shape", translated("expected the last axis alone"));
    const auto epsilon = static_cast<double>(call.attributes.real("epsilon"));
    const auto offset = static_cast<double>(call.attributes.real("weight_offset"));
    const std::vector<double> gamma =
        call.has(1) ? perChannel(call.inputs[1], "gamma", width) : std::vector(width, 1.0);
    const std::vector<double> beta = call.has(2) ? perChannel(call.inputs[2], "beta", width) : std::vector(width, 0.0);
    return {byRows(x, width, [=](int64_t /*number*/, std::span<double> row) {
        const double mean = Centres ? meanOf(row) : 0;
        for (double& value : row) value -= mean;
        const double factor = inverseRms(row, epsilon);
        for (size_t i = 0; i < row.size(); ++i) row[i] = row[i] * factor * (gamma[i] + offset) + beta[i];
    })};
}

References defineTopK(const Call& call) {
    const Tensor& x = call.inputs[0];
    const int64_t count = call.attributes.integer("k", 1);
    if (count > widthOf(x)) throw call.attributes.senseless("k", phrase("expected at most {}", widthOf(x)));
    Reference values = byRows(x, count, [count](int64_t /*number*/, std::span<double> row) {
        std::partial_sort(row.begin(), row.begin() + count, row.end(), outweighs<double>);
    });
    values.isExact = true;
    return {values};
}

References defineCrossEntropy(const Call& call) {
    const Tensor& x = call.inputs[0];
    const int64_t classes = widthOf(x);
    const std::vector<int64_t> targets = integersOf(call.inputs[1], "target");
    expectShape(x, "x", {std::ssize(targets), classes});
    const int64_t ignored = call.attributes.integer("ignore_index", INT64_MIN);
    for (const int64_t target : targets) {
        if (target != ignored && (target < 0 || target >= classes))
            throw Error("expected {} from 0 to {}, found {}", "target", classes - 1, target);
    }
    const Reference losses = byRows(x, 1, [=](int64_t number, std::span<double> row) {
        const double largest = std::ranges::max(row);
        double sum = 0;
        for (const double value : row) sum += std::exp(value - largest);
        row[0] = targets[number] == ignored ? 0 : std::log(sum) + largest - row[targets[number]];
    });
    const std::string reduction = call.attributes.word("reduction");
    if (reduction == "NONE") return {losses.without(1, {})};
    const double divisor =
        reduction == "SUM" ? 1 : static_cast<double>(std::ssize(targets) - std::ranges::count(targets, ignored));
    const auto compute = [losses, divisor](const Box&, const Task& task) {
        Numbers<double> total((Shape()));
        for (int64_t row = 0; row < losses.shape[0]; ++row)
            total[0] += *losses.compute({{row, row + 1}, {0, 1}}, task).as<double>() / divisor;
        return total.release();
    };
    return {{.compute = compute}};
}

}  // namespace

std::vector<Operator> rowOperators() {
    using enum Attribute::Kind;
    const auto norm = [](std::string_view epsilon) {
        return std::vector<Attribute>{
            {"epsilon", Real, "X", epsilon}, {"weight_offset", Real, "X", "0"}, {"shape", Integers, "N"}};
    };
    return {
        {.inputNames = "x, gamma?",
         .mostInputs = 2,
         .attributes = norm("1e-6"),
         .define = defineNorm<false>,
         .spellings = {{"npu_rms_norm", "self gamma epsilon:epsilon"},
                       {"RMSNorm", "input weight", "weight_offset=0|1 epsilon=1e-6|1e-5|1e-8|1e-12|1e-4"}}},
        {.inputNames = "x, gamma?, beta?",
         .mostInputs = 3,
         .attributes = norm("1e-5"),
         .define = defineNorm<true>,
         .spellings = {{"layer_norm", "input normalized_shape:shape weight bias eps:epsilon"},
                       {"LayerNorm", "input weight bias", "epsilon=1e-5|1e-6|1e-12"}}},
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

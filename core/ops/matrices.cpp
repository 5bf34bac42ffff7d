#include "core/ops/product.h"

namespace tilescope::ops {
namespace {

Reference multiplied(const Call& call, const Tensor& x1, const Tensor& x2, const Tensor& bias) {
    const Reference left = Reference::of(x1);
    const Reference right = Reference::of(x2);
    if (isInteger(x1.dtype) && isInteger(x2.dtype) && (!bias.bytes || isInteger(bias.dtype)))
        return wholeProductOf(call, left, right, orScalar(call.makes(Mistake::BiasMissing) ? Tensor() : bias, 0));
    const Reference product = productOf(call, left, right);
    return bias.bytes ? withBias(call, product, Reference::of(bias)) : product;
}

References defineMatMul(const Call& call) {
    if (call.attributes.real("offset_x") != 0) throw call.attributes.senseless("offset_x", translated("expected 0"));
    return {multiplied(call, matricesOf(call.inputs[0], "x1", call.attributes.flag("transpose_x1")),
                       matricesOf(call.inputs[1], "x2", call.attributes.flag("transpose_x2")), call.optional(2))};
}

/// All the axes from one on as the columns of a matrix, and those before it as its rows.
Tensor flattenedAt(const Tensor& tensor, size_t axis) {
    const int64_t columns = axis == 0 ? tensor.shape().count() : tensor.shape().strides()[axis - 1];
    return reshaped(tensor, {tensor.shape().count() / std::max<int64_t>(columns, 1), columns});
}

References defineFullyConnection(const Call& call) {
    Tensor x = call.inputs[0];
    Tensor weight = call.inputs[1];
    if (weight.shape().rank() == 4 && weight.layout.axes().full()) {
        weight = arranged(weight, weight.layout.axes().origin(), Origin::NCHW);
        x = besideAxes(weight.layout.axes(), x);
    }
    x = flattenedAt(x, axisAmong(call.attributes.integer("axis", INT64_MIN), x.shape().rank(), "axis"));
    weight = flattenedAt(weight, axisAmong(1, weight.shape().rank(), "w"));
    const Tensor bias = call.has(2) ? reshaped(call.inputs[2], {call.inputs[2].shape().count()}) : Tensor();
    return {multiplied(call, x, matricesOf(weight, "w", !call.attributes.flag("transpose")), bias)};
}

Slips matrixSlips(const Call& call) {
    return summingSlips(call, call.has(2));
}

}  // namespace

std::vector<Operator> matrixOperators() {
    using enum Attribute::Kind;
    const auto product = [](std::vector<std::string_view> types, Spelling spelling) {
        return Operator{.types = std::move(types),
                        .inputNames = "x1, x2, bias?",
                        .leastInputs = 2,
                        .optionalInputs = {Takes::Any},
                        .attributes = {transposing("transpose_x1", "adj_x1"),
                                       transposing("transpose_x2", "adj_x2"),
                                       {"offset_x", Real, "X", "0"}},
                        .searches = {eitherWay("transpose_x1"), eitherWay("transpose_x2")},
                        .define = defineMatMul,
                        .slips = matrixSlips,
                        .isProduct = true,
                        .spellings = {std::move(spelling)}};
    };
    // A network uses the two side by side, so an attribute that is given for one must not reach the other.
    return {product({"MatMul", "MatMulV2", "MatMulV3"}, {"linear Linear", "input weight bias", "transpose_x2=true"}),
            product({"BatchMatMul", "BatchMatMulV2", "BatchMatMulV3"}, {"matmul bmm mm", "input other"}),
            {.types = {"FullyConnection"},
             .inputNames = "x, w, bias?",
             .leastInputs = 2,
             .optionalInputs = {Takes::Any},
             .attributes = {transposing("transpose"), {"axis", Integers, "N", "1"}},
             .searches = {eitherWay("transpose"), among("axis", {"1", "2", "3"})},
             .define = defineFullyConnection,
             .slips = matrixSlips,
             .isProduct = true}};
}

}  // namespace tilescope::ops

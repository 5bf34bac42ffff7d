#include "core/ops/scaled_products.h"

#include "core/ops/product.h"
#include "core/ops/quantising.h"
#include "core/ops/rearranging.h"

namespace tilescope::ops {
namespace {

Given givenAt(const Call& call, size_t input) {
    return call.has(input) ? Given(asReference(unpackable(call.inputs[input]))) : std::nullopt;
}

Reference orConstant(const Given& operand, double value) {
    return operand.value_or(Reference::of(orScalar({}, value)));
}

Reference factorOf(const Call& call, size_t input, std::string_view role, std::string_view flag) {
    return Reference::of(matricesOf(unpacked(call.inputs[input]), role, call.attributes.flag(flag)));
}

/// A scale or an offset with a row for each group of the weight's rows, repeated for all rows of the group.
Reference overWeight(const Call& call, Reference list, const Shape& weight) {
    const int64_t rows = weight[weight.rank() - 2];
    const int64_t columns = weight.extents().back();
    if (list.shape.rank() == 2 && list.shape[0] == columns &&
        (list.shape[1] != columns || call.attributes.flag("transpose_weight")))
        list = permuted(list, {1, 0});
    if (list.shape.rank() == 2 && list.shape[0] > 1) {
        const int64_t groups = list.shape[0];
        const int64_t given =
            call.attributes.has("antiquant_group_size") ? call.attributes.integer("antiquant_group_size", 0) : 0;
        const int64_t size = given > 0 ? given : ceilDiv(std::max<int64_t>(rows, 1), groups);
        if (ceilDiv(rows, size) != groups)
            throw Error("expected a scale for each {} of {} rows, found {}", size, rows, list.shape.text());
        list = picked(list, 0, {{rows}, [size](int64_t row) { return row / size; }});
    } else {
        list = asApplied(call, list);
    }
    expectBroadcast(list.shape, "antiquant_scale", weight);
    return list;
}

Reference sumsOf(const Call& call, const Scaled& operands) {
    if (!operands.weightScale) return productOf(call, operands.x, operands.weight);
    const Shape& shape = operands.weight.shape;
    const auto widened = [quantiser = Quantiser(call)](Estimate weight, double offset, double scale) {
        return (weight + quantiser.addend(offset)) * quantiser.factor(scale);
    };
    const Reference weight =
        mapped(operands.weight, widened, overWeight(call, orConstant(operands.weightOffset, 0), shape),
               overWeight(call, *operands.weightScale, shape));
    // The kernel rounds the weight after the offset and after the scale.
    return productOf(call, operands.x, weight, 2 * call.rounding());
}

References defineQuantMatmul(const Call& call) {
    if (call.has(3) && (call.has(5) || (call.has(4) && !isInteger(call.inputs[4].dtype))))
        throw Error("an offset goes with neither a float bias nor a scale for each token");
    return {scaledProduct(call, {factorOf(call, 0, "x1", "transpose_x1"), factorOf(call, 1, "x2", "transpose_x2"),
                                 givenAt(call, 4), givenAt(call, 2), givenAt(call, 3), columnOf(call.optional(5))})};
}

References defineWeightQuantMatmul(const Call& call) {
    if (call.has(4) != isInteger(call.outputs[0].dtype) || (call.has(5) && !call.has(4)))
        throw Error("quant_scale and quant_offset go with an integer output");
    return {scaledProduct(call, {factorOf(call, 0, "x", "transpose_x"),
                                 factorOf(call, 1, "weight", "transpose_weight"),
                                 givenAt(call, 6),
                                 givenAt(call, 4),
                                 givenAt(call, 5),
                                 {},
                                 givenAt(call, 2),
                                 givenAt(call, 3)})};
}

/// The sizes that give so many groups, where they do not divide the rows evenly.
Choices groupSizes(const Call& call) {
    const Shape& scale = call.inputs[2].shape();
    return scale.squeezed().rank() < 2 ? Choices() : Choices{"0", "128", "64", "32", "256", "512"};
}

}  // namespace

Tensor unpacked(const Tensor& operand) {
    if (operand.dtype != DType::Int32 || operand.shape().rank() == 0) return operand;
    std::vector<int64_t> extents = operand.shape().extents();
    extents.back() *= 8;
    if (!operand.mapping().isRowMajor())
        throw Error("expected int4 values in int32 to lie in rows, found {}", operand.layout.text());
    return {DType::Int4, Layout::plain(Shape(extents)), operand.bytes};
}

Given columnOf(const Tensor& list) {
    return list.bytes ? Given(asReference(reshaped(list, {list.shape().count(), 1}))) : std::nullopt;
}

Reference scaledProduct(const Call& call, const Scaled& operands) {
    const bool isBiasFirst = operands.bias && (isInteger(operands.bias->dtype) || operands.weightScale);
    Reference y = sumsOf(call, operands);
    if (isBiasFirst) y = withBias(call, y, *operands.bias);
    if (operands.scale && call.outputs[0].dtype != DType::Int32) {
        const bool isPacked = isWideInteger(operands.scale->dtype);
        const auto rescaled = [quantiser = Quantiser(call), isPacked](Estimate sum, double code, double perToken,
                                                                      double offset) {
            const PackedScale scale = isPacked ? unpackedScale(code) : PackedScale{code};
            const Estimate scaled = (sum * (quantiser.factor(scale.factor) * perToken)).rounded(kScaleRounding);
            return quantiser.finished(scaled + quantiser.addend(offset + scale.offset));
        };
        const Reference scale = asApplied(call, *operands.scale);
        const Reference perToken = orConstant(operands.perToken, 1);
        const Reference offset = orConstant(operands.offset, 0);
        expectBroadcast(scale.shape, "scale", y.shape);
        expectBroadcast(perToken.shape, "pertoken_scale", y.shape);
        expectBroadcast(offset.shape, "offset", y.shape);
        y = mapped(y, rescaled, scale, perToken, offset);
    }
    return operands.bias && !isBiasFirst ? withBias(call, y, *operands.bias) : y;
}

Slips scaledSlips(const Call& call) {
    Slips slips = quantisingSlips(call);
    std::ranges::move(summingSlips(call, true), std::back_inserter(slips));
    return slips;
}

std::vector<Operator> scaledProductOperators() {
    using enum Attribute::Kind;
    using enum Takes;
    const Attribute type = takenFromTensors("dtype");
    return {
        {.types = {"QuantBatchMatmulV3"},
         .inputNames = "x1, x2, scale, offset?, bias?, pertoken_scale?",
         .leastInputs = 3,
         .optionalInputs = {Reals, Any, Reals},
         .attributes = {transposing("transpose_x1"), transposing("transpose_x2"), type},
         .searches = {eitherWay("transpose_x1"), eitherWay("transpose_x2")},
         .define = defineQuantMatmul,
         .slips = scaledSlips,
         .isProduct = true,
         .convertsTypes = true,
         .spellings = {{"npu_quant_matmul", "x1 x2 scale offset pertoken_scale@5 bias@4 output_dtype:"}}},
        {.types = {"WeightQuantBatchMatmulV2"},
         .inputNames = "x, weight, antiquant_scale, antiquant_offset?, quant_scale?, quant_offset?, bias?",
         .leastInputs = 3,
         .optionalInputs = {Any, Any, Reals, Reals},
         .attributes = {transposing("transpose_x"),
                        transposing("transpose_weight"),
                        {"antiquant_group_size", Integers, "N", "0"},
                        type,
                        takenFromTensors("inner_precise")},
         .searches = {eitherWay("transpose_x"), eitherWay("transpose_weight"),
                      among("antiquant_group_size", groupSizes)},
         .define = defineWeightQuantMatmul,
         .slips = scaledSlips,
         .isProduct = true,
         .convertsTypes = true,
         .spellings = {{"npu_weight_quant_batchmatmul",
                        "x weight antiquant_scale antiquant_offset quant_scale quant_offset bias "
                        "antiquant_group_size:antiquant_group_size inner_precise:"}}},
    };
}

}  // namespace tilescope::ops

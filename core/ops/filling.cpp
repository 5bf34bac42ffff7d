// Operators that set values that they are given.

#include <cstring>

#include "core/base/language.h"
#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

void setCell(const Buffer& cells, int64_t offset, const Scalar& value) {
    std::memcpy(cells.data() + offset * cellBytes(value.dtype), value.bytes.data(), cellBytes(value.dtype));
}

template <class Number>
Scalar scalarFrom(Number number) {
    return Scalar::at(kTypeOf<Number>, reinterpret_cast<const std::byte*>(&number), 0);
}

References defineOnesLike(const Call& call) {
    return {constant(call.inputs[0].shape(), call.inputs[0].layout.axes(), scalarFrom(1.0))};
}

References defineFill(const Call& call) {
    const bool hasValue = call.inputs.size() > 1;
    const std::vector<int64_t> dims = integersOf(call.inputs[hasValue ? call.inputs.size() - 2 : 0], "dims");
    if (dims.size() > kMaxRank || std::ranges::any_of(dims, [](int64_t extent) { return extent < 0; }))
        throw Error("expected dims to be a shape, found {} numbers from {}", dims.size(), std::ranges::min(dims));
    return {constant(Shape(dims), {},
                     hasValue ? scalarOf(call.inputs.back(), "value")
                              : scalarFrom(static_cast<double>(static_cast<float>(call.attributes.real("value")))))};
}

References defineFillDiagonal(const Call& call) {
    const Tensor& x = call.inputs[0];
    const Shape& shape = x.shape();
    if (shape.rank() < 2 ||
        (shape.rank() > 2 && std::ranges::min(shape.extents()) != std::ranges::max(shape.extents())))
        throw Error("expected x to be a matrix, or to have axes of one size, found {}", shape.text());
    // The attribute is a float32 on the device, and a cast to an integer cuts its fraction off.
    const double given = call.attributes.real("fill_value");
    const double number = isInteger(x.dtype) && x.dtype != DType::Bool ? std::trunc(given) : given;
    const bool wraps = call.attributes.flag("wrap") && shape.rank() == 2;
    const auto filledWith = [&](double exact, std::string variant) {
        const auto compute = [x, wraps, value = castTo(x.dtype, scalarFrom(exact))](const Box& box, const Task&) {
            Buffer cells = gatherBox(x, box);
            const Shape size = shapeOf(box);
            for (int64_t row = box[0].begin; row < box[0].end; ++row) {
                // In a tall matrix the diagonal starts again after one row without it.
                Index at(box.size(), wraps ? row % (x.shape()[1] + 1) : row);
                at[0] = row;
                for (size_t axis = 0; axis < box.size(); ++axis) at[axis] -= box[axis].begin;
                if (size.contains(at)) setCell(cells, size.offsetOf(at), value);
            }
            return cells;
        };
        Reference reference{
            .shape = shape, .axes = x.layout.axes(), .dtype = x.dtype, .compute = compute, .isExact = true};
        reference.variant = std::move(variant);
        return reference;
    };
    const double narrow = roundedTo(DType::Float32, number);
    if (narrow == number) return {filledWith(number, "")};
    return {filledWith(number, ""), filledWith(narrow, translated("fill_value is rounded to float32 first"))};
}

References defineOneHot(const Call& call) {
    const Tensor& indices = call.inputs[0];
    if (!isInteger(indices.dtype)) throw Error("expected indices to be integers, found {}", nameOf(indices.dtype));
    const double depth = call.inputs.size() == 4 ? scalarOf(call.inputs[1], "depth").value()
                                                 : static_cast<double>(call.attributes.integer("depth", 0));
    if (std::isnan(depth) || depth < 0 || depth > kMaxElements)
        throw Error("expected depth to be a size, found {}", depth);
    const Scalar on = scalarOf(call.inputs[call.inputs.size() - 2], "on");
    const Scalar off = castTo(on.dtype, scalarOf(call.inputs.back(), "off"));
    const auto axis = static_cast<ptrdiff_t>(
        axisAmong(call.attributes.integer("axis", INT64_MIN), indices.shape().rank() + 1, "axis"));
    std::vector<int64_t> extents = indices.shape().extents();
    extents.insert(extents.begin() + axis, static_cast<int64_t>(depth));
    const auto compute = [=](const Box& box, const Task&) {
        Box part = box;
        part.erase(part.begin() + axis);
        const Numbers<int64_t> hot(indices, part);
        const Range classes = box[axis];
        const int64_t inner = shapeOf(box).strides()[axis];
        Buffer cells = repeated(off, volumeOf(box));
        for (int64_t i = 0; i < hot.shape().count(); ++i) {
            if (classes.contains(hot[i]))
                setCell(cells, (i / inner * classes.size() + hot[i] - classes.begin) * inner + i % inner, on);
        }
        return cells;
    };
    return {{.shape = Shape(extents), .dtype = on.dtype, .compute = compute, .isExact = true}};
}

bool anyOneHotAxis(const Call& call, const Offer& offer) {
    const Shape& shape = call.outputs[0].shape();
    for (size_t axis = shape.rank(); axis-- > 0;) {
        AttributeTexts texts{{"axis", axis + 1 == shape.rank() ? "-1" : std::to_string(axis)}};
        if (call.inputs.size() < 4) texts["depth"] = std::to_string(shape[axis]);
        if (offer(texts)) return true;
    }
    return shape.rank() == 0 && offer({});
}

std::vector<Signature> oneHotSignatures() {
    using enum DType;
    std::vector<Signature> all = forEachType({Int32, Float16, Float32}, [](DType value) {
        return Signature{.inputs = {{Int32}, {Int32}, {value}, {value}}, .outputs = {{value}}};
    });
    for (const DType index : {UInt8, Int32}) {
        for (const DType value : {Int8, UInt8, Int32, Float16, Float32})
            all.push_back({.inputs = {{index}, {value}, {value}}, .outputs = {{value}}});
    }
    return all;
}

}  // namespace

std::vector<Operator> fillingOperators() {
    using enum DType;
    using enum Attribute::Kind;
    return {
        {.types = {"OnesLike"},
         .inputNames = "x",
         .define = defineOnesLike,
         .signatures = forEachType({UInt8, Int8, Int32, Float16, Float32},
                                   [](DType type) { return Signature{.inputs = {{type}}, .outputs = {{type}}}; })},
        {.types = {"Fill", "FillV2"},
         .inputNames = "type?, dims, value?",
         .mostInputs = 3,
         .attributes = {{"value", Real, "X"}},
         .define = defineFill},
        {.types = {"FillDiagonal"},
         .inputNames = "x",
         .attributes = {{"fill_value", Real, "X"}, {"wrap", Flag, "true|false", "false"}},
         .searches = {eitherWay("wrap")},
         .define = defineFillDiagonal},
        {.types = {"OneHot", "OneHotD"},
         .inputNames = "indices, depth?, on, off",
         .leastInputs = 3,
         .mostInputs = 4,
         .attributes = {{"axis", Integers, "N", "-1"}, {"depth", Integers, "N"}},
         .searches = {anyOneHotAxis},
         .define = defineOneHot,
         .signatures = oneHotSignatures()},
    };
}

}  // namespace tilescope::ops

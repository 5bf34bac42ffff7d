// Operators that give their inputs' values another place or type.

#include "core/base/language.h"
#include "core/img2col/matrix.h"
#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

Reference copyOf(const Tensor& x) {
    return {.shape = x.shape(),
            .axes = x.layout.axes(),
            .dtype = x.dtype,
            .compute = [x](const Box& box, const Task&) { return gatherBox(x, box); },
            .effortOf = [x](const Box& box) { return gatherEffort(x.mapping(), box); },
            .isExact = true};
}

References defineTransData(const Call& call) {
    return {copyOf(call.inputs[0])};
}

References defineCast(const Call& call) {
    const Tensor& x = call.inputs[0];
    const DType target = call.outputs[0].dtype;
    if (!isInteger(target) || target == DType::Bool || isComplex(x.dtype)) return {copyOf(x)};
    // Frameworks cast to integers as C does.
    Reference other = copyOf(x);
    other.dtype = !isInteger(x.dtype) ? DType::Float64 : (x.dtype == DType::UInt64 ? x.dtype : DType::Int64);
    other.wraps = true;
    other.variant = isInteger(x.dtype) ? translated("values out of range wrap around, and do not saturate")
                                       : translated("fractions are cut off, and not rounded to nearest");
    other.compute = [x](const Box& box, const Task&) {
        return withNumbersOf(x.dtype, [&]<class Number>(Number) {
            Numbers<Number> values(x, box);
            if constexpr (std::is_floating_point_v<Number>) {
                for (double& value : values.values()) value = std::trunc(value);
            }
            return values.release();
        });
    };
    return {copyOf(x), other};
}

/// Copies a box of a tensor into the cells of another box, to the place of `place` in that.
void paste(const Tensor& tensor, const Box& part, const Box& place, const Box& box, const Buffer& cells) {
    if (volumeOf(part) == 0) return;
    const std::vector<int64_t> from = shapeOf(place).strides();
    const std::vector<int64_t> to = shapeOf(box).strides();
    StridedBox copy;
    for (size_t axis = 0; axis < box.size(); ++axis) {
        copy.to += (place[axis].begin - box[axis].begin) * to[axis];
        copy.loops.push_back({place[axis].size(), from[axis], to[axis]});
    }
    copyStrided(std::move(copy), cellBytes(tensor.dtype), gatherBox(tensor, part).data(), cells.data());
}

References definePack(const Call& call) {
    const Tensor& first = call.inputs[0];
    for (size_t i = 1; i < call.inputs.size(); ++i) {
        expectShape(call.inputs[i], phrase("input {}", i), first.shape());
        if (call.inputs[i].dtype != first.dtype)
            throw Error("expected input {} to be {}, found {}", i, nameOf(first.dtype), nameOf(call.inputs[i].dtype));
    }
    const auto axis =
        static_cast<ptrdiff_t>(axisAmong(call.attributes.integer("axis", INT64_MIN), first.shape().rank() + 1, "axis"));
    std::vector<int64_t> extents = first.shape().extents();
    extents.insert(extents.begin() + axis, std::ssize(call.inputs));
    const auto compute = [inputs = call.inputs, axis](const Box& box, const Task&) {
        Buffer cells(volumeOf(box) * cellBytes(inputs[0].dtype));
        Box part = box;
        part.erase(part.begin() + axis);
        Box place = box;
        for (int64_t i = box[axis].begin; i < box[axis].end; ++i) {
            place[axis] = {i, i + 1};
            paste(inputs[i], part, place, box, cells);
        }
        return cells;
    };
    return {{.shape = Shape(extents), .dtype = first.dtype, .compute = compute, .isExact = true}};
}

References defineReshape(const Call& call) {
    const Tensor& x = call.inputs[0];
    const Shape& shape = call.outputs[0].shape();
    if (shape.count() != x.shape().count() || !x.mapping().isRowMajor())
        throw Error("expected a shape of {} elements, found {}", x.shape().count(), shape.text());
    return {copyOf({x.dtype, Layout::plain(shape), x.bytes})};
}

References defineTranspose(const Call& call) {
    const Tensor& x = call.inputs[0];
    std::vector<int64_t> extents = x.shape().extents();
    const size_t first = axisAmong(call.attributes.integer("first", INT64_MIN), extents.size(), "first");
    const size_t second = axisAmong(call.attributes.integer("second", INT64_MIN), extents.size(), "second");
    AxisMap places;
    for (size_t axis = 0; axis < extents.size(); ++axis) places.emplace_back(axis);
    std::swap(extents[first], extents[second]);
    std::swap(places[first], places[second]);
    return {copyOf(viewed(x, Shape(extents), {}, places))};
}

References defineConcat(const Call& call) {
    const Tensor& first = call.inputs[0];
    const size_t axis = axisAmong(call.attributes.integer("axis", INT64_MIN), first.shape().rank(), "axis");
    std::vector<int64_t> extents = first.shape().extents();
    int64_t length = 0;
    for (size_t i = 0; i < call.inputs.size(); ++i) {
        const Tensor& input = call.inputs[i];
        if (input.dtype != first.dtype)
            throw Error("expected input {} to be {}, found {}", i, nameOf(first.dtype), nameOf(input.dtype));
        if (input.shape().rank() == extents.size()) extents[axis] = input.shape()[axis];
        expectShape(input, phrase("input {}", i), Shape(extents));
        length += extents[axis];
    }
    extents[axis] = length;
    const auto compute = [inputs = call.inputs, axis](const Box& box, const Task&) {
        Buffer cells(volumeOf(box) * cellBytes(inputs[0].dtype));
        Box part = box;
        Box place = box;
        for (int64_t start = 0; const Tensor& input : inputs) {
            place[axis] = box[axis].within({start, start + input.shape()[axis]});
            part[axis] = {place[axis].begin - start, place[axis].end - start};
            paste(input, part, place, box, cells);
            start += input.shape()[axis];
        }
        return cells;
    };
    return {{.shape = Shape(extents), .dtype = first.dtype, .compute = compute, .isExact = true}};
}

References definePad(const Call& call) {
    const Tensor& x = call.inputs[0];
    const size_t rank = x.shape().rank();
    const std::vector<int64_t> pads =
        call.has(1) ? integersOf(call.inputs[1], "paddings") : call.attributes.integers("paddings", 2 * rank, 0);
    if (pads.size() != 2 * rank || std::ranges::any_of(pads, [](int64_t pad) { return pad < 0; }))
        throw Error("expected paddings to be {} numbers that are not negative, two for each axis of {}", 2 * rank,
                    x.shape().text());
    std::vector<int64_t> extents = x.shape().extents();
    for (size_t axis = 0; axis < rank; ++axis) extents[axis] += pads[2 * axis] + pads[2 * axis + 1];
    const auto compute = [x, pads](const Box& box, const Task&) {
        Box part = box;
        Box place = box;
        for (size_t axis = 0; axis < box.size(); ++axis) {
            const int64_t before = pads[2 * axis];
            place[axis] = box[axis].within({before, before + x.shape()[axis]});
            part[axis] = {place[axis].begin - before, place[axis].end - before};
        }
        Buffer cells = Buffer::filled(volumeOf(box) * cellBytes(x.dtype), 0);
        paste(x, part, place, box, cells);
        return cells;
    };
    return {{.shape = Shape(extents), .axes = x.layout.axes(), .dtype = x.dtype, .compute = compute, .isExact = true}};
}

References defineImg2col(const Call& call) {
    Tensor x = call.inputs[0];
    const Axes axes(originOf(x, "x", Origin::NCHW), 4);
    Img2colOptions options{.c0 = columnC0(x.layout, x.dtype, std::nullopt)};
    x = viewed(x, x.shape(), axes, {0, 1, 2, 3});
    for (const auto& [name, field] :
         {std::pair("ksizes", &Slide::kernel), {"strides", &Slide::stride}, {"dilates", &Slide::dilation}}) {
        const std::vector<int64_t> numbers = call.attributes.integers(name, 4, 1);
        if (call.attributes.integers(name).size() > 1 && (numbers[0] != 1 || numbers[3] != 1))
            throw call.attributes.senseless(name, translated("expected 1,h,w,1"));
        for (const size_t axis : {1, 2}) options.slides[axis].*field = numbers[axis];
    }
    for (Slide& slide : options.slides) slide.before = slide.after = (slide.kernel - 1) / 2;
    const Img2colMatrix matrix(x, options);
    return {{.shape = matrix.geometry().shape(),
             .dtype = x.dtype,
             .compute = [matrix](const Box& box, const Task&) { return matrix.read(box); },
             .effortOf = [matrix](const Box& box) { return matrix.effortOf(box); },
             .isExact = true}};
}

}  // namespace

std::vector<Operator> movingOperators() {
    using enum DType;
    using enum Attribute::Kind;
    constexpr std::string_view kPlain = Signature::kPlain;
    return {
        {.types = {"TransData"}, .inputNames = "x", .define = defineTransData},
        {.types = {"Cast"},
         .inputNames = "x",
         .define = defineCast,
         .spellings = {{"to float half bfloat16 type_as contiguous clone", "input *"}}},
        {.inputNames = "x", .define = defineReshape, .spellings = {{"reshape flatten unsqueeze squeeze", "input *"}}},
        {.inputNames = "x",
         .attributes = {{"first", Integers, "N"}, {"second", Integers, "N"}},
         .define = defineTranspose,
         .spellings = {{"transpose", "input dim0:first dim1:second"}}},
        {.inputNames = translatable("any number"),
         .mostInputs = Operator::kAnyNumber,
         .attributes = {{"axis", Integers, "N", "0"}},
         .define = defineConcat,
         .spellings = {{"cat concat", "tensors... dim:axis"}}},
        {.types = {"Pack", "Stack"},
         .inputNames = translatable("any number"),
         .mostInputs = Operator::kAnyNumber,
         .attributes = {{"axis", Integers, "N", "0"}},
         .define = definePack,
         .signatures =
             forEachType({Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float16, Float32, Bool},
                         [=](DType type) {
                             return Signature{{{type, kPlain}}, {{type, kPlain}}, Signature::Arity::Repeating};
                         })},
        {.types = {"Pad", "PadD"},
         .inputNames = "x, paddings?",
         .mostInputs = 2,
         .attributes = {{"paddings", Integers, "before,after,…"}},
         .define = definePad,
         .signatures = forEachType({Int8, UInt8, Int32, Float16, Float32},
                                   [=](DType type) {
                                       return Signature{{{type, kPlain}}, {{type, kPlain}}, Signature::Arity::Open};
                                   })},
        {.types = {"CusImg2Col"},
         .inputNames = "x",
         .attributes = {{"ksizes", Integers, "1,h,w,1"},
                        {"strides", Integers, "1,h,w,1"},
                        {"dilates", Integers, "1,h,w,1", "1"}},
         .define = defineImg2col,
         .signatures = {{{{Float16, "NC1HWC0"}}, {{Float16, "FRACTAL_NZ"}}}}},
    };
}

}  // namespace tilescope::ops

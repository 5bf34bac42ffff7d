// Operators that give their inputs' values another place or type.

#include <numeric>

#include "core/base/text.h"
#include "core/img2col/matrix.h"
#include "core/ops/operator.h"
#include "core/ops/rearranging.h"

namespace tilescope::ops {
namespace {

References defineTransData(const Call& call) {
    return {Reference::of(call.inputs[0])};
}

References defineCast(const Call& call) {
    const Tensor& x = call.inputs[0];
    const DType target = call.outputs[0].dtype;
    Reference rounding = Reference::of(x);
    if (!isInteger(target) || target == DType::Bool || isComplex(x.dtype)) return {rounding};
    Reference cutting = rounding;
    cutting.dtype = !isInteger(x.dtype) ? DType::Float64 : (x.dtype == DType::UInt64 ? x.dtype : DType::Int64);
    cutting.wraps = true;
    cutting.compute = [x](const Box& box, const Task&) {
        return withNumbersOf(x.dtype, [&]<class Number>(Number) {
            Numbers<Number> values(x, box);
            if constexpr (std::is_floating_point_v<Number>) {
                for (double& value : values.values()) value = std::trunc(value);
            }
            return values.release();
        });
    };
    rounding.variant = isInteger(x.dtype) ? translated("values out of range saturate, and do not wrap around")
                                          : translated("fractions are rounded to nearest, and not cut off");
    return {cutting, rounding};
}

Reference joinedAlong(const std::vector<Tensor>& inputs, size_t axis) {
    const Tensor& first = inputs[0];
    std::vector<int64_t> extents = first.shape().extents();
    std::vector<Part> parts;
    Index corner(extents.size());
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Tensor input = besideAxes(first.layout.axes(), inputs[i]);
        if (input.dtype != first.dtype)
            throw Error("expected input {} to be {}, found {}", i, nameOf(first.dtype), nameOf(input.dtype));
        if (input.shape().rank() == extents.size()) extents[axis] = input.shape()[axis];
        expectShape(input, phrase("input {}", i), Shape(extents));
        parts.push_back({corner, Reference::of(input)});
        corner[axis] += extents[axis];
    }
    extents[axis] = corner[axis];
    return assembled(constant(Shape(extents), first.layout.axes(), Scalar{first.dtype}), std::move(parts));
}

References defineConcat(const Call& call) {
    return {joinedAlong(call.inputs, axisAmong(call.attributes.integer("concat_dim", INT64_MIN),
                                               call.inputs[0].shape().rank(), "concat_dim"))};
}

References definePack(const Call& call) {
    const Shape& shape = call.inputs[0].shape();
    const size_t axis = axisAmong(call.attributes.integer("axis", INT64_MIN), shape.rank() + 1, "axis");
    std::vector<int64_t> extents = shape.extents();
    extents.insert(extents.begin() + static_cast<ptrdiff_t>(axis), 1);
    std::vector<Tensor> layers;
    for (const Tensor& input : call.inputs) {
        expectShape(input, phrase("input {}", layers.size()), shape);
        layers.push_back(reshaped(input, Shape(extents)));
    }
    return {joinedAlong(layers, axis)};
}

References defineReshape(const Call& call) {
    return {Reference::of(reshaped(call.inputs[0], call.outputs[0].shape()))};
}

References defineTranspose(const Call& call) {
    const Tensor& x = call.inputs[0];
    const size_t rank = x.shape().rank();
    std::vector<size_t> order(rank);
    std::iota(order.begin(), order.end(), 0);
    if (call.attributes.has("first")) {
        std::swap(order[axisAmong(call.attributes.integer("first", INT64_MIN), rank, "first")],
                  order[axisAmong(call.attributes.integer("second", INT64_MIN), rank, "second")]);
        return {Reference::of(permuted(x, order))};
    }
    const std::vector<int64_t> listed =
        call.has(1) ? integersOf(call.inputs[1], "perm") : call.attributes.integers("perm");
    std::vector<size_t> given(listed.size());
    std::ranges::transform(listed, given.begin(), [&](int64_t axis) { return axisAmong(axis, rank, "perm"); });
    if (!std::ranges::is_permutation(given, order))
        throw Error("expected perm to name each axis of {} once, found {}", x.shape().text(),
                    excerpt(joined(listed, ",")));
    return {Reference::of(permuted(x, given))};
}

/// Each order of the axes that gives the output's shape. Those of size 1 keep theirs among themselves.
bool offerOrders(const Shape& in, const Shape& out, std::vector<int64_t>& order, const Offer& offer) {
    if (order.size() == out.rank()) return offer({{"perm", joined(order, ",")}});
    for (int64_t axis = 0; axis < std::ssize(in.extents()); ++axis) {
        if (in[axis] != out[order.size()] || std::ranges::count(order, axis) > 0) continue;
        order.push_back(axis);
        if (offerOrders(in, out, order, offer)) return true;
        order.pop_back();
        if (in[axis] == 1) break;
    }
    return false;
}

bool searchTranspose(const Call& call, const Offer& offer) {
    const Shape& in = call.inputs[0].shape();
    const Shape& out = call.outputs[0].shape();
    if (call.has(1) || call.attributes.isSettled("perm") || !std::ranges::is_permutation(in.extents(), out.extents()))
        return offer({});
    std::vector<int64_t> order;
    return offerOrders(in, out, order, offer);
}

/// Before and after, for each axis in turn.
std::vector<int64_t> paddingsOf(const Call& call) {
    const Shape& shape = call.inputs[0].shape();
    const size_t rank = shape.rank();
    std::vector<int64_t> pads =
        call.has(1) ? integersOf(call.inputs[1], "paddings") : call.attributes.integers("paddings", 2 * rank, 0);
    if (pads.size() != 2 * rank || std::ranges::any_of(pads, [](int64_t pad) { return pad < 0; }))
        throw Error("expected paddings to be {} numbers that are not negative, two for each axis of {}", 2 * rank,
                    shape.text());
    if (!call.attributes.has("paddings_contiguous") || call.attributes.flag("paddings_contiguous")) return pads;
    std::vector<int64_t> paired;
    for (size_t axis = 0; axis < rank; ++axis) paired.insert(paired.end(), {pads[axis], pads[rank + axis]});
    return paired;
}

References definePad(const Call& call) {
    const Reference x = Reference::of(call.inputs[0]);
    const std::vector<int64_t> pads = paddingsOf(call);
    const std::string mode = call.attributes.has("mode") ? call.attributes.word("mode") : "CONSTANT";
    std::vector<int64_t> extents;
    Index corner;
    std::vector<Picks> picks;
    for (size_t axis = 0; axis < x.shape.rank(); ++axis) {
        const int64_t last = x.shape[axis] - 1;
        corner.push_back(pads[2 * axis]);
        extents.push_back(x.shape[axis] + pads[2 * axis] + pads[2 * axis + 1]);
        if (mode != "CONSTANT" &&
            (last < 0 || (mode == "REFLECT" && std::max(pads[2 * axis], pads[2 * axis + 1]) > last)))
            throw call.attributes.senseless("mode", phrase("axis {} of {} is too short for it", axis, x.shape.text()));
        picks.push_back({{extents.back()}, [last, before = corner.back(), reflects = mode == "REFLECT"](int64_t place) {
                             return reflects ? last - std::abs(last - std::abs(place - before))
                                             : std::clamp<int64_t>(place - before, 0, last);
                         }});
    }
    if (mode != "CONSTANT") return {picked(x, picks)};
    const Scalar value = call.has(2) ? castTo(x.dtype, scalarOf(call.inputs[2], "constant_values")) : Scalar{x.dtype};
    return {assembled(constant(Shape(extents), x.axes, value), {{corner, x}})};
}

bool searchPad(const Call& call, const Offer& offer) {
    const Shape& in = call.inputs[0].shape();
    const Shape& out = call.outputs[0].shape();
    if (call.has(1) || call.attributes.isSettled("paddings") || in.rank() != out.rank()) return offer({});
    std::vector<std::vector<int64_t>> befores;
    for (size_t axis = 0; axis < in.rank(); ++axis) befores.push_back(placesWithin(in[axis], out[axis]));
    return forEachCombination(befores, [&](const std::vector<int64_t>& before) {
        std::vector<int64_t> pads;
        for (size_t axis = 0; axis < in.rank(); ++axis)
            pads.insert(pads.end(), {before[axis], out[axis] - in[axis] - before[axis]});
        return offer({{"paddings", joined(pads, ",")}});
    });
}

Choices axesOfOutput(const Call& call) {
    Choices axes;
    for (size_t axis = 0; axis <= call.inputs[0].shape().rank(); ++axis) axes.push_back(std::to_string(axis));
    return axes;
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
         .convertsTypes = true,
         .spellings = {{"to float half bfloat16 type_as contiguous clone", "input *"}}},
        {.inputNames = "x", .define = defineReshape, .spellings = {{"reshape flatten unsqueeze squeeze", "input *"}}},
        {.inputNames = "x",
         .attributes = {{"first", Integers, "N"}, {"second", Integers, "N"}},
         .define = defineTranspose,
         .spellings = {{"transpose", "input dim0:first dim1:second"}}},
        {.types = {"Transpose", "TransposeD"},
         .inputNames = "x, perm?",
         .optionalInputs = {Takes::Indices},
         .attributes = {{"perm", Integers, "N,N,…"}},
         .searches = {searchTranspose},
         .define = defineTranspose},
        {.types = {"ConcatD", "ConcatV2D"},
         .inputNames = translatable("any number"),
         .mostInputs = Operator::kAnyNumber,
         .attributes = {{"concat_dim", Integers, "N", "0"}},
         .searches = {anyAxis("concat_dim")},
         .define = defineConcat,
         .spellings = {{"cat concat", "tensors... dim:concat_dim"}}},
        {.types = {"Pack", "Stack"},
         .inputNames = translatable("any number"),
         .mostInputs = Operator::kAnyNumber,
         .attributes = {{"axis", Integers, "N", "0"}},
         .searches = {among("axis", axesOfOutput)},
         .define = definePack,
         .signatures =
             forEachType({Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64, Float16, Float32, Bool},
                         [=](DType type) {
                             return Signature{{{type, kPlain}}, {{type, kPlain}}, Signature::Arity::Repeating};
                         })},
        {.types = {"Pad", "PadD"},
         .inputNames = "x, paddings?",
         .optionalInputs = {Takes::Indices},
         .attributes = {{"paddings", Integers, "before,after,…"}},
         .searches = {searchPad},
         .define = definePad,
         .signatures = forEachType({Int8, UInt8, Int32, Float16, Float32},
                                   [=](DType type) {
                                       return Signature{{{type, kPlain}}, {{type, kPlain}}, Signature::Arity::Open};
                                   })},
        {.types = {"PadV2", "PadV3"},
         .inputNames = "x, paddings, constant_values?",
         .leastInputs = 2,
         .optionalInputs = {Takes::Any},
         .attributes = {{"mode", Word, "constant|reflect|edge", "constant"},
                        {"paddings_contiguous", Flag, "true|false", "true"}},
         .searches = {among("paddings_contiguous", {"true", "false"}), among("mode", {"constant", "reflect", "edge"})},
         .define = definePad},
        {.types = {"CusImg2Col"},
         .inputNames = "x",
         .attributes = {{"ksizes", Integers, "1,h,w,1"},
                        {"strides", Integers, "1,h,w,1"},
                        {"dilates", Integers, "1,h,w,1", "1"}},
         .searches = {among("ksizes", {"3", "1", "7", "5"}), among("strides", {"1", "2"})},
         .define = defineImg2col,
         .signatures = {{{{Float16, "NC1HWC0"}}, {{Float16, "FRACTAL_NZ"}}}}},
    };
}

}  // namespace tilescope::ops

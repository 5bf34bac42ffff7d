#include "core/ops/operator.h"
#include "core/ops/sliding.h"

namespace tilescope::ops {
namespace {

template <class Number>
Buffer largestUnder(const Tensor& x, const Spatial<Slide>& slides, const Box& box) {
    const Box reach = reachOf(box, slides, x.shape());
    const Numbers<Number> patch(x, reach);
    Numbers<Number> result(shapeOf(box));
    using Limits = std::numeric_limits<Number>;
    std::ranges::fill(result.values(), Limits::has_infinity ? -Limits::infinity() : Limits::lowest());
    // A kernel may be far larger than the image.
    Box taps = tapsOf(slides);
    for (size_t axis = 0; axis < 3; ++axis) {
        taps[axis] = taps[axis].within({reach[axis + 2].begin - slides[axis].reach(box[axis + 2].end - 1, 0),
                                        reach[axis + 2].end - slides[axis].reach(box[axis + 2].begin, 0)});
    }
    for (int64_t plane = 0; plane < box[0].size() * box[1].size(); ++plane) {
        const Number* const from = &patch[plane * planeOf(reach)];
        Number* const to = &result[plane * planeOf(box)];
        Index tap = cornerOf(taps);
        do {
            forEachTapped(box, reach, slides, tap, [=](int64_t output, int64_t input) {
                if (outweighs(from[input], to[output])) to[output] = from[input];
            });
        } while (advance(tap, taps, 3));
    }
    return result.release();
}

References defineMaxPool(const Call& call) {
    const Origin origin = originOf(call.inputs[0], "x", parseOrigin(call.attributes.word("data_format")));
    const Tensor x = asVolume(call.inputs[0], origin);
    const Spatial<int64_t> kernel = spatialAttribute(call.attributes, "ksize", origin);
    const Spatial<int64_t> strides = spatialAttribute(call.attributes, "strides", origin);
    Spatial<Slide> slides;
    for (size_t axis = 0; axis < 3; ++axis) slides[axis] = {kernel[axis], strides[axis]};
    const Shape shape = slidOver(x.shape(), slides, parsePadMode(call.attributes.word("padding")));
    const Reference volume = withNumbersOf(x.dtype, [&]<class Number>(Number) -> Reference {
        return {.shape = shape,
                .axes = x.layout.axes(),
                .dtype = kTypeOf<Number>,
                .compute = [=](const Box& box, const Task&) { return largestUnder<Number>(x, slides, box); },
                .effortOf = [=](const Box& box) { return gatherEffort(x.mapping(), reachOf(box, slides, x.shape())); },
                .isExact = true};
    });
    return {volume.without(2, Axes(Origin::NCHW, 4)).reordered(origin)};
}

}  // namespace

std::vector<Operator> poolingOperators() {
    using enum Attribute::Kind;
    return {{.types = {"MaxPool"},
             .inputNames = "x",
             .attributes = {{"ksize", Integers, "1,1,h,w"},
                            {"strides", Integers, "1,1,h,w"},
                            {"padding", Word, "VALID|SAME", "VALID"},
                            {"data_format", Word, "NCHW|NHWC", "NCHW"}},
             .define = defineMaxPool}};
}

}  // namespace tilescope::ops

#include <set>

#include "core/base/text.h"
#include "core/ops/pointwise.h"
#include "core/ops/rearranging.h"
#include "core/ops/slide_search.h"

namespace tilescope::ops {
namespace {

/// Of a volume whose axes are NCDHW.
struct Pool {
    Origin origin;
    Tensor x;
    Spatial<Slide> slides;
    Shape shape;

    /// Starts each output at `first`, and calls `take(output, input)` for each cell of its window.
    template <class Number, class Take>
    Numbers<Number> folded(const Box& box, Number first, const Take& take) const {
        const Box reach = reachOf(box, slides, x.shape());
        const Numbers<Number> patch(x, reach);
        Numbers<Number> result(shapeOf(box));
        std::ranges::fill(result.values(), first);
        // A kernel may be far larger than the image.
        Box taps = tapsOf(slides);
        for (size_t axis = 0; axis < 3; ++axis)
            taps[axis] = taps[axis].within({reach[axis + 2].begin - slides[axis].reach(box[axis + 2].end - 1, 0),
                                            reach[axis + 2].end - slides[axis].reach(box[axis + 2].begin, 0)});
        for (int64_t plane = 0; plane < box[0].size() * box[1].size() && volumeOf(taps) > 0; ++plane) {
            const Number* const from = &patch[plane * planeOf(reach)];
            Number* const to = &result[plane * planeOf(box)];
            Index tap = cornerOf(taps);
            do {
                forEachTapped(box, reach, slides, tap,
                              [&](int64_t output, int64_t input) { take(to[output], from[input]); });
            } while (advance(tap, taps, 3));
        }
        return result;
    }

    /// For each output along an axis, the cells of its window that count.
    Tensor windowSizes(size_t axis, bool countsPads) const {
        const Slide& slide = slides[axis];
        const Range counted{countsPads ? -slide.before : 0, x.shape()[axis + 2] + (countsPads ? slide.after : 0)};
        std::vector<double> sizes(shape[axis + 2]);
        for (int64_t out = 0; out < shape[axis + 2]; ++out)
            sizes[out] =
                static_cast<double>(counted.within({slide.reach(out, 0), slide.reach(out, slide.kernel)}).size());
        return alongAxis(tensorOf({shape[axis + 2]}, sizes), "x", shape, axis + 2);
    }

    Reference described(Reference volume) const {
        volume.shape = shape;
        volume.axes = x.layout.axes();
        volume.effortOf = [self = *this](const Box& box) {
            return gatherEffort(self.x.mapping(), reachOf(box, self.slides, self.x.shape()));
        };
        return volume;
    }

    References image(const Reference& volume) const {
        return {reordered(withoutAxis(volume, 2, Axes(Origin::NCHW, 4)), origin)};
    }
};

/// Caffe's Pooling says 0 for rounding up, where the others say true.
bool roundsUp(const Attributes& attributes) {
    return attributes.has("ceil_mode") && attributes.flag("ceil_mode") != attributes.has("mode");
}

bool hasOwnPads(const Attributes& attributes) {
    return attributes.has("pads") && attributes.word("padding") == "CALCULATED";
}

Pool poolOf(const Call& call) {
    const Attributes& attributes = call.attributes;
    const Origin origin = imageOrigin(call);
    Pool pool{origin, asVolume(call.inputs[0], origin)};
    const Shape& in = pool.x.shape();
    if (attributes.has("global_pooling") && attributes.flag("global_pooling")) {
        pool.slides = {Slide(), Slide{in[3]}, Slide{in[4]}};
        pool.shape = slidOver(in, pool.slides, PadMode::Valid);
        return pool;
    }
    const Spatial<int64_t> kernel = spatialAttribute(attributes, "ksize", origin);
    const Spatial<int64_t> strides =
        attributes.has("strides") ? spatialAttribute(attributes, "strides", origin) : kernel;
    const bool isExplicit = hasOwnPads(attributes);
    const std::vector<int64_t> pads = isExplicit ? padsOf(attributes, 2, 0) : std::vector<int64_t>(4);
    for (const size_t axis : {1, 2})
        pool.slides[axis] = {kernel[axis], strides[axis], 1, pads[2 * axis - 2], pads[2 * axis - 1]};
    std::vector<int64_t> extents =
        slidOver(in, pool.slides, isExplicit ? PadMode::Explicit : parsePadMode(attributes.word("padding"))).extents();
    for (size_t axis = 1; axis < 3 && isExplicit && roundsUp(attributes); ++axis) {
        const Slide& slide = pool.slides[axis];
        int64_t& out = extents[axis + 2];
        if (slide.reach(out - 1, slide.kernel) < in[axis + 2] + slide.after && slide.reach(out, 0) < in[axis + 2])
            ++out;
    }
    pool.shape = Shape(extents);
    return pool;
}

References defineMaxPool(const Call& call) {
    const Pool pool = poolOf(call);
    return withNumbersOf(pool.x.dtype, [&]<class Number>(Number) {
        const auto compute = [pool](const Box& box, const Task&) {
            using Limits = std::numeric_limits<Number>;
            return pool
                .folded(box, Limits::has_infinity ? -Limits::infinity() : Limits::lowest(),
                        [](Number& best, Number value) {
                            if (outweighs(value, best)) best = value;
                        })
                .release();
        };
        return pool.image(pool.described({.dtype = kTypeOf<Number>, .compute = compute, .isExact = true}));
    });
}

References defineMaxPoolV2(const Call& call) {
    const AttributeTexts texts{{"ksize", joined(integersOf(call.inputs[1], "ksize"), ",")},
                               {"strides", joined(integersOf(call.inputs[2], "strides"), ",")},
                               {"padding", call.attributes.textOf("padding")},
                               {"data_format", call.attributes.textOf("data_format")}};
    return defineMaxPool({call.inputs, call.outputs, {findOperator("MaxPool")->attributes, texts}});
}

References defineAvgPool(const Call& call) {
    const Pool pool = poolOf(call);
    checkReal(pool.x.dtype);
    const auto compute = [pool, share = accumulationOf(volumeOf(tapsOf(pool.slides)))](const Box& box, const Task&) {
        return Computed(
            pool.folded(box, 0.0, [](double& sum, double value) { sum += value; }).release(),
            pool.folded(box, 0.0, [share](double& sum, double value) { sum += share * std::abs(value); }).release());
    };
    const bool countsPads = !call.attributes.flag("exclusive");
    const auto given = static_cast<double>(
        call.attributes.has("divisor_override") ? call.attributes.integer("divisor_override", 0) : 0);
    // A kernel may multiply by a rounded reciprocal.
    const auto mean = [given, rounding = call.rounding()](Estimate sum, double rows, double columns) {
        return (sum * (1 / (given > 0 ? given : rows * columns))).rounded(rounding);
    };
    return pool.image(mapped(pool.described({.compute = compute, .hasLeeway = true}), mean,
                             pool.windowSizes(1, countsPads), pool.windowSizes(2, countsPads)));
}

References definePooling(const Call& call) {
    return call.attributes.integer("mode", 0) == 0 ? defineMaxPool(call) : defineAvgPool(call);
}

bool searchPool(const Call& call, const Offer& offer) {
    const Attributes& attributes = call.attributes;
    if (attributes.has("global_pooling") && attributes.flag("global_pooling")) return offer({});
    if (hasOwnPads(attributes)) return offerSlides(call, offer, std::nullopt, roundsUp(attributes));
    // It has only a word for its pads.
    std::set<AttributeTexts> offered;
    const auto byWord = [&](AttributeTexts texts) {
        if (texts.contains("pads"))
            texts["padding"] = texts["pads"] == "0" && !attributes.isSettled("padding") ? "VALID" : "SAME";
        texts.erase("pads");
        return offered.insert(texts).second && offer(texts);
    };
    return offerSlides(call, byWord, std::nullopt);
}

Choices roundingsOfSize(const Call& call) {
    if (!call.attributes.has("ceil_mode")) return {};
    return {call.attributes.textOf("ceil_mode"), call.attributes.flag("ceil_mode") ? "false" : "true"};
}

Operator poolOperator(Operator entry, bool hasPads) {
    using enum Attribute::Kind;
    entry.inputNames = "x";
    entry.attributes.insert(entry.attributes.begin(),
                            {{"ksize", Integers, "1,1,h,w", std::nullopt, "window"},
                             {"strides", Integers, "1,1,h,w", std::nullopt, "stride"},
                             {"padding", Word, hasPads ? "CALCULATED|VALID|SAME" : "VALID|SAME",
                              hasPads ? "CALCULATED" : "VALID", "padding_mode", Mistake::Padding},
                             {"data_format", Word, "NCHW|NHWC", "NCHW"}});
    if (hasPads) {
        entry.attributes.insert(entry.attributes.end(),
                                {{"pads", Integers, "top,bottom,left,right", "0", "pad", Mistake::Padding},
                                 {"ceil_mode", Flag, "true|false", "false"},
                                 {"global_pooling", Flag, "true|false", "false"}});
    }
    entry.searches.insert(entry.searches.begin(), {anyDataFormat(), among("ceil_mode", roundingsOfSize), searchPool});
    return entry;
}

}  // namespace

std::vector<Operator> poolingOperators() {
    using enum Attribute::Kind;
    const Attribute exclusive{"exclusive", Flag, "true|false", "true", {}, Mistake::PaddedCount};
    const Search eitherCount = among("exclusive", {"true", "false"});
    return {
        poolOperator({.types = {"MaxPool"}, .define = defineMaxPool}, false),
        {.types = {"MaxPoolV2"},
         .inputNames = "x, ksize, strides",
         .leastInputs = 3,
         .attributes = {{"padding", Word, "VALID|SAME", "VALID"}, {"data_format", Word, "NCHW|NHWC", "NCHW"}},
         .searches = {anyDataFormat(), among("padding", {"VALID", "SAME"})},
         .define = defineMaxPoolV2},
        poolOperator({.types = {"MaxPoolV3"},
                      .define = defineMaxPool,
                      .spellings = {{"max_pool2d",
                                     "input kernel_size:ksize stride:strides padding:pads dilation=1 "
                                     "ceil_mode:ceil_mode return_indices=false"}}},
                     true),
        poolOperator(
            {.types = {"AvgPool"}, .attributes = {exclusive}, .searches = {eitherCount}, .define = defineAvgPool},
            false),
        poolOperator({.types = {"AvgPoolV2"},
                      .attributes = {exclusive, {"divisor_override", Integers, "N", "0"}},
                      .searches = {eitherCount},
                      .define = defineAvgPool,
                      .spellings = {{"avg_pool2d",
                                     "input kernel_size:ksize stride:strides padding:pads ceil_mode:ceil_mode "
                                     "count_include_pad=true divisor_override:divisor_override",
                                     "exclusive=false"}}},
                     true),
        poolOperator({.types = {"Pooling"},
                      .attributes = {{"mode", Integers, "N", "0"}, {"exclusive", Flag, "true|false", "false"}},
                      .searches = {among("mode", {"0", "1"})},
                      .define = definePooling},
                     true),
    };
}

}  // namespace tilescope::ops

#include <set>

#include "core/base/language.h"
#include "core/base/text.h"
#include "core/number/packed_scale.h"
#include "core/ops/operator.h"
#include "core/ops/pointwise.h"
#include "core/ops/product.h"
#include "core/ops/quantising.h"
#include "core/ops/rearranging.h"
#include "core/ops/slide_search.h"

namespace tilescope::ops {
namespace {

/// Of volumes whose axes are NCDHW.
struct Convolution {
    Tensor x;
    Tensor filter;
    Summation summation;
    bool goesByTiles = false;  ///< Its terms count as on the device: by blocks of channels, then taps, then channels.
    Spatial<Slide> slides;
    int64_t groups = 1;
    double padValue = 0;
    Shape shape;

    int64_t channelsPerGroup() const { return filter.shape()[1]; }
    int64_t filtersPerGroup() const { return filter.shape()[0] / groups; }
    int64_t depth() const { return channelsPerGroup() * volumeOf(tapsOf(slides)); }
    Range groupsOf(const Box& box) const {
        return {box[1].begin / filtersPerGroup(), (box[1].end - 1) / filtersPerGroup() + 1};
    }

    std::pair<Box, Box> operandBoxes(const Box& box) const {
        std::pair boxes(reachOf(box, slides, x.shape()), wholeBox(filter.shape()));
        boxes.first[1] = {groupsOf(box).begin * channelsPerGroup(), groupsOf(box).end * channelsPerGroup()};
        boxes.second[0] = box[1];
        return boxes;
    }

    Effort effortOf(const Box& box) const {
        const auto [reach, filters] = operandBoxes(box);
        // One image is unfolded at a time, but counting all keeps the pieces small enough to share out.
        return gatherEffort(x.mapping(), reach) + gatherEffort(filter.mapping(), filters) +
               Effort{box[0].size() * groupsOf(box).size() * depth() * planeOf(box), 0};
    }

    /// A row for each channel and tap, and a column for each output position.
    void unfold(const double* planes, const Box& box, const Box& reach, const Numbers<double>& matrix) const {
        std::ranges::fill(matrix.values(), padValue);
        const Box taps = tapsOf(slides);
        double* row = matrix.data();
        for (int64_t channel = 0; channel < channelsPerGroup(); ++channel, planes += planeOf(reach)) {
            Index tap(3);
            do {
                forEachTapped(box, reach, slides, tap,
                              [=](int64_t output, int64_t input) { row[output] = planes[input]; });
                row += planeOf(box);
            } while (advance(tap, taps, 3));
        }
    }

    /// Adds a group's terms in the device's order, which only matters to a slip.
    void addByTiles(const double* weights, const double* unfolded, ProductSize size, Accumulator& sums) const {
        constexpr int64_t kTile = 16;
        const int64_t taps = volumeOf(tapsOf(slides));
        for (const Range terms : summation.terms) {
            const Numbers<double> left(Shape{size.rows, terms.size()});
            const Numbers<double> right(Shape{terms.size(), size.columns});
            for (int64_t i = 0; i < terms.size(); ++i) {
                const int64_t first = (terms.begin + i) / (kTile * taps) * kTile;
                const int64_t within = terms.begin + i - first * taps;
                const int64_t channels = std::min(kTile, channelsPerGroup() - first);
                const int64_t term = (first + within % channels) * taps + within / channels;
                for (int64_t row = 0; row < size.rows; ++row)
                    left[row * terms.size() + i] = weights[row * size.depth + term];
                std::copy_n(unfolded + term * size.columns, size.columns, &right[i * size.columns]);
            }
            sums.add(left.data(), right.data(), terms.size());
        }
    }

    Computed compute(const Box& box) const {
        const auto [reach, filters] = operandBoxes(box);
        const Numbers<double> patch(x, reach);
        const Numbers<double> weights(filter, filters);
        const Numbers<double> unfolded(Shape{depth(), planeOf(box)});
        Estimates result(shapeOf(box));
        for (int64_t n = 0; n < box[0].size(); ++n) {
            for (int64_t group = groupsOf(box).begin; group < groupsOf(box).end; ++group) {
                const int64_t channel = n * reach[1].size() + group * channelsPerGroup() - reach[1].begin;
                unfold(patch.data() + channel * planeOf(reach), box, reach, unfolded);
                const Range own = box[1].within({group * filtersPerGroup(), (group + 1) * filtersPerGroup()});
                const int64_t first = own.begin - box[1].begin;
                const int64_t cell = (n * box[1].size() + first) * planeOf(box);
                Accumulator sums(summation, &result.values[cell], own.size(), planeOf(box));
                if (goesByTiles) {
                    addByTiles(&weights[first * depth()], unfolded.data(), {own.size(), depth(), planeOf(box)}, sums);
                } else {
                    sums.add(&weights[first * depth()], unfolded.data(), depth());
                }
                sums.writeLeeway(&result.leeway[cell]);
            }
        }
        return result.release();
    }

    Reference sums() const {
        const auto self = std::make_shared<const Convolution>(*this);
        return {.shape = shape,
                .axes = Axes(Origin::NCDHW, 5),
                .compute = [self](const Box& box, const Task&) { return self->compute(box); },
                .effortOf = [self](const Box& box) { return self->effortOf(box); },
                .depth = depth(),
                .summed = depth(),
                .hasLeeway = true};
    }

    Tensor byChannel(const Tensor& list, std::string_view role) const { return alongAxis(list, role, shape, 1); }
};

/// `order` is that of the strides and dilations.
Convolution convolutionOf(const Call& call, Origin xOrigin, Origin filterOrigin, Origin order, PadMode mode) {
    const Attributes& attributes = call.attributes;
    const Spatial<int64_t> strides = spatialAttribute(attributes, "strides", order);
    const Spatial<int64_t> dilations = spatialAttribute(attributes, "dilations", order);
    const Tensor weights = asVolume(call.inputs[1], filterOrigin);
    Convolution result{asVolume(call.inputs[0], xOrigin),
                       weights,
                       {call, weights.shape().strides()[0], isInteger(weights.dtype)},
                       call.makes(Mistake::PartialSum) || call.makes(Mistake::NarrowAccumulator)};
    for (const Tensor* operand : {&result.x, &result.filter}) {
        checkReal(operand->dtype);
        if (isInteger(operand->dtype) && bitsOf(operand->dtype) > 16)
            throw Error("expected floats or integers of up to 16 bits, whose sums stay exact, found {}",
                        nameOf(operand->dtype));
    }
    const Shape& filter = result.filter.shape();
    result.groups = attributes.integer("groups", 1);
    if (filter.count() == 0 || filter[0] % result.groups != 0 || filter[1] * result.groups != result.x.shape()[1]) {
        throw attributes.senseless("groups",
                                   phrase("x has {} channels, which does not fit {} filters of {} channels each",
                                          result.x.shape()[1], filter[0], filter[1]));
    }
    const size_t flat = 5 - call.inputs[0].shape().rank();
    const std::vector<int64_t> pads = padsOf(attributes, 3 - flat, mode == PadMode::Explicit ? 0 : -1);

    for (size_t axis = flat; axis < 3; ++axis) {
        result.slides[axis] = {filter[axis + 2], strides[axis], dilations[axis]};
        if (mode != PadMode::Explicit) continue;
        result.slides[axis].before = pads[2 * (axis - flat)];
        result.slides[axis].after = pads[2 * (axis - flat) + 1];
    }
    result.padValue =
        call.makes(Mistake::Padding) ? static_cast<double>(call.slip.amount) : attributes.real("offset_x");
    const Shape slid = slidOver(result.x.shape(), result.slides, mode);
    result.shape = {slid[0], filter[0], slid[2], slid[3], slid[4]};
    return result;
}

Origin filterOriginOf(const Call& call) {
    return originOf(call.inputs[1], "filter", imageOrigin(call) == Origin::NHWC ? Origin::HWCN : Origin::NCHW);
}

References defineConv2D(const Call& call) {
    const Origin origin = imageOrigin(call);
    const std::string mode = call.attributes.word("pad_mode");
    const Convolution convolution = convolutionOf(call, origin, filterOriginOf(call), origin,
                                                  mode == "SPECIFIC" ? PadMode::Explicit : parsePadMode(mode));
    Reference y = convolution.sums();
    if (call.has(2)) y = withBias(call, y, Reference::of(convolution.byChannel(call.inputs[2], "bias")));
    return {reordered(withoutAxis(y, 2, Axes(Origin::NCHW, 4)), origin)};
}

bool searchConv2D(const Call& call, const Offer& offer) {
    const Shape filter = asVolume(call.inputs[1], filterOriginOf(call)).shape();
    const int64_t channels = asVolume(call.inputs[0], imageOrigin(call)).shape()[1];
    const auto withGroups = [&](AttributeTexts texts) {
        if (filter[1] > 0 && channels > filter[1]) texts["groups"] = std::to_string(channels / filter[1]);
        return offer(texts);
    };
    return filter.count() == 0 ? offer({}) : offerSlides(call, withGroups, Spatial<int64_t>{1, filter[3], filter[4]});
}

Slips convolutionSlips(const Call& call) {
    Slips slips = summingSlips(call, call.inputs.size() > 2);
    for (const int64_t value : {1, -1, -128, 127})
        slips.push_back({Mistake::Padding, phrase("if it pads with {}", value), value});
    slips.push_back({Mistake::Padding, phrase("if it pads with {}", 0), 0});
    return slips;
}

References defineQuantConv3D(const Call& call) {
    const Origin origin = originOf(call.inputs[0], "x", Origin::NCDHW);
    const std::string mode = call.attributes.word("pad_mode");
    const Convolution convolution =
        convolutionOf(call, origin, originOf(call.inputs[1], "filter", Origin::NCDHW), Origin::NCDHW,
                      mode == "SPECIFIC" ? PadMode::Explicit : parsePadMode(mode));
    const DType target = call.outputs[0].dtype;
    if (call.attributes.word("round_mode") == "ROUND" && target != DType::HiFloat8)
        throw call.attributes.senseless("round_mode", phrase("it is for hifloat8, and y is {}", nameOf(target)));
    // A dump leaves an absent input out, and beside integers a float is the offset.
    const bool hasBias =
        call.has(3) && (call.inputs.size() > 4 || isInteger(call.inputs[3].dtype) || !isInteger(call.inputs[0].dtype));
    const bool isPacked = isWideInteger(call.inputs[2].dtype);
    const bool toBytes = isInteger(target) && bitsOf(target) == 8 && isPacked;
    const Tensor biases = orScalar(hasBias && !call.makes(Mistake::BiasMissing) ? call.inputs[3] : Tensor(), 0);

    const auto form = [&](bool biasLast, double limit, std::string variant) {
        const auto finish = [=](Estimate sum, double code, double bias) {
            const PackedScale scale = isPacked ? unpackedScale(code) : PackedScale{code};
            const Estimate y = biasLast ? sum * scale.factor + bias : (sum + bias) * scale.factor;
            return toBytes ? Estimate{scale.quantised(y.value)}
                           : Estimate{std::clamp(y.value, -limit, limit), y.leeway};
        };
        Reference reference =
            mapped(convolution.sums(), finish, convolution.byChannel(unpackable(call.inputs[2]), "scale"),
                   convolution.byChannel(biases, "bias"));
        reference.variant = std::move(variant);
        return reordered(reference, origin);
    };
    constexpr double kLargestHalf = 65504;
    References forms{form(false, HUGE_VAL, "")};
    if (bitsOf(target) == 16)
        forms.push_back(
            form(false, kLargestHalf, translated("results are clamped to ±65504, as in the golden script")));
    if (hasBias)
        forms.push_back(form(
            true, HUGE_VAL,
            translated(
                "the bias is added after scaling, as in the README and the float-scale aclnn form, and not before")));
    if (hasBias && bitsOf(target) == 16)
        forms.push_back(
            form(true, kLargestHalf, translated("the bias is added after scaling, and results are clamped to ±65504")));
    return forms;
}

Choices groupsOfVolume(const Call& call) {
    const auto channelsOf = [&](size_t input) {
        return asVolume(call.inputs[input], originOf(call.inputs[input], "x", Origin::NCDHW)).shape()[1];
    };
    return {std::to_string(std::max<int64_t>(channelsOf(0) / std::max<int64_t>(channelsOf(1), 1), 1))};
}

/// Along each axis, as little as gives the output's size: the same on both sides, or one more on either.
Choices padsOfVolume(const Call& call) {
    const auto shapeOf = [](const Tensor& tensor) {
        return asVolume(tensor, originOf(tensor, "x", Origin::NCDHW)).shape();
    };
    const Spatial<int64_t> strides = spatialAttribute(call.attributes, "strides", Origin::NCDHW);
    const Spatial<int64_t> dilations = spatialAttribute(call.attributes, "dilations", Origin::NCDHW);
    std::vector<std::vector<int64_t>> befores;
    std::vector<int64_t> needed;
    for (size_t axis = 0; axis < 3; ++axis) {
        const Slide slide{shapeOf(call.inputs[1])[axis + 2], strides[axis], dilations[axis]};
        const int64_t total = std::max<int64_t>(slide.reach(shapeOf(call.outputs[0])[axis + 2] - 1, slide.kernel - 1) +
                                                    1 - shapeOf(call.inputs[0])[axis + 2],
                                                0);
        const std::set<int64_t> choices{total / 2, (total + 1) / 2, total, 0};
        befores.emplace_back(choices.rbegin(), choices.rend());
        needed.push_back(total);
    }
    Choices all{"0"};
    forEachCombination(befores, [&](const std::vector<int64_t>& before) {
        all.push_back(joined(std::vector{before[0], needed[0] - before[0], before[1], needed[1] - before[1], before[2],
                                         needed[2] - before[2]},
                             ","));
        return false;
    });
    return all;
}

std::vector<Signature> quantSignatures() {
    using enum DType;
    std::vector<Signature> all;
    for (const DType scale : {Int64, UInt64}) {
        const auto add = [&](DType x, DType bias, DType y) {
            all.push_back({.inputs = {{x, "NCDHW"}, {x, "NCDHW"}, {scale}, {bias}},
                           .outputs = {{y, "NCDHW"}},
                           .arity = Signature::Arity::Open});
        };
        add(Int8, Int32, Float16);
        for (const DType x : {HiFloat8, Float8E4M3}) {
            for (const DType y : {Float32, Float16, BFloat16, x}) add(x, Float32, y);
        }
    }
    return all;
}

}  // namespace

std::vector<Operator> convolutionOperators() {
    using enum Attribute::Kind;
    return {
        {.types = {"Conv2D", "Conv2DV2"},
         .inputNames = "x, filter, bias?",
         .leastInputs = 2,
         .optionalInputs = {Takes::Any},
         .attributes = {{"strides", Integers, "1,1,h,w", "1"},
                        {"dilations", Integers, "1,1,h,w", "1"},
                        {"pads", Integers, "top,bottom,left,right", "0", {}, Mistake::Padding},
                        {"groups", Integers, "N", "1"},
                        {"offset_x", Real, "X", "0"},
                        {"pad_mode", Word, "SPECIFIC|VALID|SAME|SAME_UPPER|SAME_LOWER", "SPECIFIC"},
                        {"data_format", Word, "NCHW|NHWC", "NCHW"}},
         .searches = {anyDataFormat(), searchConv2D},
         .define = defineConv2D,
         .slips = convolutionSlips,
         .spellings = {{"conv2d", "input weight bias stride:strides padding:pads dilation:dilations groups:groups"}}},
        {.types = {"QuantConv3D"},
         .inputNames = "x, filter, scale, bias?, offset?",
         .leastInputs = 3,
         .mostInputs = 5,
         .attributes = {{"strides", Integers, "1,1,d,h,w"},
                        {"dilations", Integers, "1,1,d,h,w", "1"},
                        {"pads", Integers, "head,tail,top,bottom,left,right", "0", {}, Mistake::Padding},
                        {"groups", Integers, "N", "1"},
                        {"offset_x", Real, "X", "0"},
                        {"pad_mode", Word, "SPECIFIC|VALID|SAME|SAME_UPPER|SAME_LOWER", "SPECIFIC"},
                        {"round_mode", Word, "rint|round", "rint"}},
         .searches = {among("groups", groupsOfVolume), among("dilations", {"1", "2"}), among("pads", padsOfVolume)},
         .define = defineQuantConv3D,
         .slips = convolutionSlips,
         .signatures = quantSignatures(),
         .convertsTypes = true},
    };
}

}  // namespace tilescope::ops

#include "core/base/language.h"
#include "core/number/packed_scale.h"
#include "core/ops/operator.h"
#include "core/ops/product.h"
#include "core/ops/sliding.h"

namespace tilescope::ops {
namespace {

/// Of volumes whose axes are NCDHW.
struct Convolution {
    Tensor x;
    Tensor filter;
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

    Numbers<double> compute(const Box& box) const {
        const auto [reach, filters] = operandBoxes(box);
        const Numbers<double> patch(x, reach);
        const Numbers<double> weights(filter, filters);
        const Numbers<double> unfolded(Shape{depth(), planeOf(box)});
        Numbers<double> result(shapeOf(box));
        for (int64_t n = 0; n < box[0].size(); ++n) {
            for (int64_t group = groupsOf(box).begin; group < groupsOf(box).end; ++group) {
                const int64_t channel = n * reach[1].size() + group * channelsPerGroup() - reach[1].begin;
                unfold(patch.data() + channel * planeOf(reach), box, reach, unfolded);
                const Range own = box[1].within({group * filtersPerGroup(), (group + 1) * filtersPerGroup()});
                const int64_t first = own.begin - box[1].begin;
                addProduct(&weights[first * depth()], unfolded.data(),
                           &result[(n * box[1].size() + first) * planeOf(box)], own.size(), depth(), planeOf(box));
            }
        }
        return result;
    }

    /// With `finish(sum, output channel)` applied to each value.
    template <class Finish>
    Reference finishedBy(const Finish& finish) const {
        const auto finished = [self = *this, finish](const Box& box, const Task&) {
            Numbers<double> sums = self.compute(box);
            const int64_t cells = planeOf(box);
            for (int64_t plane = 0; plane < box[0].size() * box[1].size(); ++plane) {
                const int64_t channel = box[1].begin + plane % box[1].size();
                for (double& sum : sums.values().subspan(plane * cells, cells)) sum = finish(sum, channel);
            }
            return sums.release();
        };
        return {.shape = shape,
                .axes = Axes(Origin::NCDHW, 5),
                .compute = finished,
                .effortOf = [self = *this](const Box& box) { return self.effortOf(box); }};
    }
};

/// `order` is that of the strides and dilations.
Convolution convolutionOf(const Call& call, Origin xOrigin, Origin filterOrigin, Origin order, PadMode mode) {
    const Attributes& attributes = call.attributes;
    const Spatial<int64_t> strides = spatialAttribute(attributes, "strides", order);
    const Spatial<int64_t> dilations = spatialAttribute(attributes, "dilations", order);
    Convolution result{asVolume(call.inputs[0], xOrigin), asVolume(call.inputs[1], filterOrigin)};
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
    const std::vector<int64_t> pads = attributes.integers("pads", 2 * (3 - flat), mode == PadMode::Explicit ? 0 : -1);

    for (size_t axis = flat; axis < 3; ++axis) {
        result.slides[axis] = {filter[axis + 2], strides[axis], dilations[axis]};
        if (mode != PadMode::Explicit) continue;
        result.slides[axis].before = pads[2 * (axis - flat)];
        result.slides[axis].after = pads[2 * (axis - flat) + 1];
    }
    result.padValue = static_cast<double>(attributes.real("offset_x"));
    const Shape slid = slidOver(result.x.shape(), result.slides, mode);
    result.shape = {slid[0], filter[0], slid[2], slid[3], slid[4]};
    return result;
}

References defineConv2D(const Call& call) {
    const Origin origin = originOf(call.inputs[0], "x", parseOrigin(call.attributes.word("data_format")));
    const Origin filterOrigin =
        originOf(call.inputs[1], "filter", origin == Origin::NHWC ? Origin::HWCN : Origin::NCHW);
    const Convolution convolution = convolutionOf(call, origin, filterOrigin, origin, PadMode::Explicit);
    const int64_t channels = convolution.shape[1];
    const std::vector<double> bias =
        call.has(2) ? perChannel(call.inputs[2], "bias", channels) : std::vector<double>(channels);
    return {convolution.finishedBy([bias](double sum, int64_t channel) { return sum + bias[channel]; })
                .without(2, Axes(Origin::NCHW, 4))
                .reordered(origin)};
}

std::vector<PackedScale> scalesOf(const Tensor& scale, int64_t channels) {
    std::vector<PackedScale> scales;
    for (const double factor : perChannel(scale, "scale", channels)) scales.push_back({factor});
    if (!isWideInteger(scale.dtype)) return scales;
    const Buffer codes = gatherBox(scale, wholeBox(scale.shape()));
    for (int64_t i = 0; i < channels; ++i) scales[i] = PackedScale::of(codes.as<uint64_t>()[i % scale.shape().count()]);
    return scales;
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
    const int64_t channels = convolution.shape[1];
    const std::vector<PackedScale> scales = scalesOf(call.inputs[2], channels);
    // A dump leaves an absent input out, and beside integers a float is the offset.
    const bool hasBias =
        call.has(3) && (call.inputs.size() > 4 || isInteger(call.inputs[3].dtype) || !isInteger(call.inputs[0].dtype));
    const std::vector<double> bias =
        hasBias ? perChannel(call.inputs[3], "bias", channels) : std::vector<double>(channels);
    const bool toBytes = isInteger(target) && bitsOf(target) == 8 && isWideInteger(call.inputs[2].dtype);

    const auto form = [&](bool biasLast, double limit, std::string variant) {
        Reference reference = convolution.finishedBy([=](double sum, int64_t channel) {
            const PackedScale& scale = scales[channel];
            const double y = biasLast ? sum * scale.factor + bias[channel] : (sum + bias[channel]) * scale.factor;
            return toBytes ? scale.quantised(y) : std::clamp(y, -limit, limit);
        });
        reference.variant = std::move(variant);
        return reference.reordered(origin);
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
        {.types = {"Conv2D"},
         .inputNames = "x, filter, bias?",
         .leastInputs = 2,
         .mostInputs = 3,
         .attributes = {{"strides", Integers, "1,1,h,w", "1"},
                        {"dilations", Integers, "1,1,h,w", "1"},
                        {"pads", Integers, "top,bottom,left,right", "0"},
                        {"groups", Integers, "N", "1"},
                        {"offset_x", Real, "X", "0"},
                        {"data_format", Word, "NCHW|NHWC", "NCHW"}},
         .define = defineConv2D},
        {.types = {"QuantConv3D"},
         .inputNames = "x, filter, scale, bias?, offset?",
         .leastInputs = 3,
         .mostInputs = 5,
         .attributes = {{"strides", Integers, "1,1,d,h,w"},
                        {"dilations", Integers, "1,1,d,h,w", "1"},
                        {"pads", Integers, "head,tail,top,bottom,left,right", "0"},
                        {"groups", Integers, "N", "1"},
                        {"offset_x", Real, "X", "0"},
                        {"pad_mode", Word, "SPECIFIC|VALID|SAME|SAME_UPPER|SAME_LOWER", "SPECIFIC"},
                        {"round_mode", Word, "rint|round", "rint"}},
         .define = defineQuantConv3D,
         .signatures = quantSignatures()},
    };
}

}  // namespace tilescope::ops

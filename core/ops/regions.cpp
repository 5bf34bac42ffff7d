// Position-sensitive pooling over regions of interest.

#include <utility>

#include "core/base/language.h"
#include "core/ops/arrays.h"
#include "core/ops/operator.h"

namespace tilescope::ops {
namespace {

/// How a region's corners come onto the feature map.
enum class Corners : uint8_t {
    ScaledThenRounded,  ///< As in MindSpore.
    RoundedThenScaled,  ///< As in the R-FCN paper's code, where the far corner counts as a pixel.
};

/// The regions of a batch × 5 × count tensor of image, x1, y1, x2, y2, each cut into side × side bins.
class Regions {
public:
    Regions(const Call& call, const Shape& features, Corners corners)
        : side_(call.attributes.integer("group_size", 1)),
          features_(features),
          corners_(corners),
          scale_(static_cast<float>(call.attributes.real("spatial_scale"))) {
        const Tensor& rois = call.inputs[1];
        if (!(scale_ > 0) || !std::isfinite(scale_))
            throw call.attributes.senseless("spatial_scale", translated("expected a number above 0"));
        const Numbers<double> values(rois, wholeBox(rois.shape()));
        const int64_t count = rois.shape()[2];
        for (int64_t number = 0; number < rois.shape()[0] * count; ++number) {
            std::array<float, 5>& region = regions_.emplace_back();
            for (int64_t i = 0; i < 5; ++i) {
                const double value = values[(number / count * 5 + i) * count + number % count];
                if (!(std::abs(value) < 1e9)) throw Error("expected coordinates in rois, found {}", value);
                region[i] = static_cast<float>(value);
            }
            if (region[0] < 0 || imageOf(number) >= features[0])
                throw Error("expected region {} of rois to name one of {} images, found {}", number, features[0],
                            region[0]);
        }
    }

    int64_t count() const { return std::ssize(regions_); }
    int64_t imageOf(int64_t region) const { return static_cast<int64_t>(regions_[region][0]); }

    /// Calls `visit(cell of the plane, area)` for each cell of the bin that an input channel serves.
    template <class Visit>
    void forEachInBin(int64_t region, int64_t channel, const Visit& visit) const {
        const Range rows = binAlong(regions_[region][2], regions_[region][4], channel / side_ % side_, features_[2]);
        const Range columns = binAlong(regions_[region][1], regions_[region][3], channel % side_, features_[3]);
        for (int64_t h = rows.begin; h < rows.end; ++h) {
            for (int64_t w = columns.begin; w < columns.end; ++w)
                visit(h * features_[3] + w, static_cast<double>(rows.size() * columns.size()));
        }
    }

private:
    /// In float32 as on a device, since that decides on which side of a border a cell falls.
    Range binAlong(float low, float high, int64_t bin, int64_t size) const {
        const bool scaledFirst = corners_ == Corners::ScaledThenRounded;
        const float start = scaledFirst ? std::round(low * scale_) : std::round(low) * scale_;
        const float end = scaledFirst ? std::round(high * scale_) : (std::round(high) + 1) * scale_;
        const float step = std::max(end - start, 0.1F) / static_cast<float>(side_);
        const auto inside = [size](float place) {
            return static_cast<int64_t>(std::fmin(std::fmax(place, 0.0F), static_cast<float>(size)));
        };
        return {inside(std::floor(static_cast<float>(bin) * step + start)),
                inside(std::ceil(static_cast<float>(bin + 1) * step + start))};
    }

    int64_t side_;
    Shape features_;
    Corners corners_;
    float scale_;
    std::vector<std::array<float, 5>> regions_;
};

/// The shape of the pooled values.
Shape binsOf(const Call& call) {
    const Shape& rois = call.inputs[1].shape();
    if (rois.rank() != 3 || rois[1] != 5) throw Error("expected rois to be batch×5×regions, found {}", rois.text());
    const int64_t side = call.attributes.integer("group_size", 1);
    return {rois[0] * rois[2], call.attributes.integer("output_dim", 1), side, side};
}

Tensor asImages(const Tensor& tensor, std::string_view role) {
    checkReal(tensor.dtype);
    return arranged(tensor, originOf(tensor, role, Origin::NCHW), Origin::NCHW);
}

References inBothForms(Corners usual, const std::function<Reference(Corners)>& define) {
    const bool isRfcn = usual == Corners::RoundedThenScaled;
    References forms{define(usual), define(isRfcn ? Corners::ScaledThenRounded : Corners::RoundedThenScaled)};
    forms[1].variant = isRfcn
                           ? translated("corners are scaled before rounding, as in MindSpore")
                           : translated("corners are rounded before scaling and the far one is inclusive, as in R-FCN");
    return forms;
}

template <Corners Usual>
References defineRegions(const Call& call) {
    const Tensor x = asImages(call.inputs[0], "x");
    const Shape shape = binsOf(call);
    const int64_t bins = shape[2] * shape[3];
    if (x.shape()[1] != shape[1] * bins)
        throw Error("expected x to have output_dim × group_size² = {} channels, found {}", shape[1] * bins,
                    x.shape()[1]);
    const auto planesOf = [=](const Box& box, int64_t image) {
        return Box{{image, image + 1}, {box[1].begin * bins, box[1].end * bins}, {0, x.shape()[2]}, {0, x.shape()[3]}};
    };
    return inBothForms(Usual, [&](Corners corners) -> Reference {
        const auto compute = [=, regions = Regions(call, x.shape(), corners)](const Box& box, const Task& task) {
            Numbers<double> y(shapeOf(box));
            std::multimap<int64_t, int64_t> byImage;
            for (int64_t region = 0; region < regions.count(); ++region)
                byImage.emplace(regions.imageOf(region), region);
            std::optional<Numbers<double>> planes;
            for (int64_t loaded = -1; const auto& [image, region] : byImage) {
                task.check();
                if (std::exchange(loaded, image) != image || !planes) planes.emplace(x, planesOf(box, image));
                const Numbers<double>& values = *planes;
                const int64_t channels = values.shape()[1];
                for (int64_t channel = 0; channel < channels; ++channel) {
                    double& mean = y[region * channels + channel];
                    const double* const plane = &values[channel * x.shape()[2] * x.shape()[3]];
                    regions.forEachInBin(region, channel,
                                         [&](int64_t cell, double area) { mean += plane[cell] / area; });
                }
            }
            return y.release();
        };
        return {.shape = shape,
                .axes = x.layout.axes(),
                .compute = compute,
                .effortOf = [=](const Box& box) { return gatherEffort(x.mapping(), planesOf(box, 0)); },
                .wholeAxes = {0, 2, 3}};
    });
}

template <Corners Usual>
References defineRegionsGrad(const Call& call) {
    const Tensor dy = asImages(call.inputs[0], "dy");
    const Shape pooled = binsOf(call);
    expectShape(dy, "dy", pooled);
    const int64_t bins = pooled[2] * pooled[3];
    const std::vector<int64_t> size = call.attributes.integers("input_size", 2, 1);
    const Shape shape{call.inputs[1].shape()[0], pooled[1] * bins, size[0], size[1]};
    const auto slopesOf = [=](const Box& box) {
        Box part = wholeBox(pooled);
        part[1] = {box[1].begin / bins, ceilDiv(box[1].end, bins)};
        return part;
    };
    return inBothForms(Usual, [&](Corners corners) -> Reference {
        const auto compute = [=, regions = Regions(call, shape, corners)](const Box& box, const Task&) {
            const Box part = slopesOf(box);
            const Numbers<double> slopes(dy, part);
            Numbers<double> dx(shapeOf(box));
            for (int64_t region = 0; region < regions.count(); ++region) {
                if (!box[0].contains(regions.imageOf(region))) continue;
                for (int64_t channel = box[1].begin; channel < box[1].end; ++channel) {
                    const double slope = slopes[(region * part[1].size() - part[1].begin) * bins + channel];
                    double* const plane =
                        &dx[((regions.imageOf(region) - box[0].begin) * box[1].size() + channel - box[1].begin) *
                            size[0] * size[1]];
                    regions.forEachInBin(region, channel,
                                         [&](int64_t cell, double area) { plane[cell] += slope / area; });
                }
            }
            return dx.release();
        };
        return {.shape = shape,
                .axes = dy.layout.axes(),
                .compute = compute,
                .effortOf = [=](const Box& box) { return gatherEffort(dy.mapping(), slopesOf(box)); },
                .wholeAxes = {2, 3}};
    });
}

}  // namespace

std::vector<Operator> regionOperators() {
    using enum Attribute::Kind;
    const std::vector<Attribute> attributes{
        {"output_dim", Integers, "N"}, {"group_size", Integers, "N"}, {"spatial_scale", Real, "X"}};
    std::vector<Attribute> withSize = attributes;
    withSize.push_back({"input_size", Integers, "h,w"});
    const auto signature = [](DType type) {
        return Signature{.inputs = {{type, "NC1HWC0"}, {type, Signature::kPlain}}, .outputs = {{type, "NC1HWC0"}}};
    };
    const auto pooling = [&](std::string_view type, References (*define)(const Call&)) {
        return Operator{.types = {type},
                        .inputNames = "x, rois",
                        .leastInputs = 2,
                        .attributes = attributes,
                        .define = define,
                        .signatures = forEachType({DType::Float16, DType::Float32}, signature)};
    };
    const auto gradient = [&](std::string_view type, References (*define)(const Call&)) {
        return Operator{.types = {type},
                        .inputNames = "dy, rois",
                        .leastInputs = 2,
                        .attributes = withSize,
                        .define = define,
                        .signatures = {signature(DType::Float32)}};
    };
    using enum Corners;
    return {pooling("PSROIPooling", defineRegions<ScaledThenRounded>),
            pooling("PSROIPoolingV2", defineRegions<RoundedThenScaled>),
            gradient("PSROIPoolingGrad", defineRegionsGrad<ScaledThenRounded>),
            gradient("PSROIPoolingGradV2D", defineRegionsGrad<RoundedThenScaled>)};
}

}  // namespace tilescope::ops

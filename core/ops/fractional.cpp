// Pooling over windows that are drawn at random. The dump holds the draw.

#include "core/base/language.h"
#include "core/ops/operator.h"
#include "core/ops/rearranging.h"
#include "core/ops/sliding.h"

namespace tilescope::ops {
namespace {

/// With whole planes, as NCDHW.
Box planesOf(Box box, const Shape& shape) {
    for (size_t axis = 2; axis < 5; ++axis) box[axis] = {0, shape[axis]};
    return box;
}

/// A reference as NCDHW that is computed plane by plane, from as many planes of `source`.
Reference byPlanes(const Shape& shape, const Tensor& source, DType dtype,
                   std::function<Buffer(const Box&, const Task&)> compute) {
    return {
        .shape = shape,
        .axes = Axes(Origin::NCDHW, 5),
        .dtype = dtype,
        .compute = std::move(compute),
        .effortOf = [source](const Box& box) { return gatherEffort(source.mapping(), planesOf(box, source.shape())); },
        .wholeAxes = {2, 3, 4}};
}

/// The windows between the borders of a pooling sequence.
std::vector<Range> windowsOf(const Tensor& sequence, std::string_view role, int64_t size, bool overlapping) {
    const std::vector<int64_t> borders = integersOf(sequence, role);
    std::vector<Range> windows;
    for (size_t i = 0; i + 1 < borders.size(); ++i) {
        if (borders[i] < 0 || borders[i] >= size || borders[i + 1] + (overlapping ? 1 : 0) <= borders[i])
            throw Error("expected {} to rise from 0 to {}, found {} and then {}", role, size, borders[i],
                        borders[i + 1]);
        windows.push_back({borders[i], std::min(borders[i + 1] + (overlapping ? 1 : 0), size)});
    }
    if (windows.empty()) throw Error("expected {} to have at least two borders, found {}", role, borders.size());
    return windows;
}

struct AverageWindows {
    std::vector<Range> rows;
    std::vector<Range> columns;
    int64_t height;
    int64_t width;

    AverageWindows(const Call& call, const Tensor& rowBorders, const Tensor& columnBorders, const Shape& x)
        : rows(windowsOf(rowBorders, translated("the row sequence"), x[3], call.attributes.flag("overlapping"))),
          columns(
              windowsOf(columnBorders, translated("the column sequence"), x[4], call.attributes.flag("overlapping"))),
          height(x[3]),
          width(x[4]) {}

    Shape pooled(const Shape& x) const { return {x[0], x[1], 1, std::ssize(rows), std::ssize(columns)}; }

    /// Calls `visit(pooled cell, input cell, area of the window)` for the planes of a box.
    template <class Visit>
    void forEachCell(const Box& box, const Visit& visit) const {
        for (int64_t plane = 0, output = 0; plane < box[0].size() * box[1].size(); ++plane) {
            for (const Range down : rows) {
                for (const Range across : columns) {
                    const int64_t area = down.size() * across.size();
                    for (int64_t i = 0; i < area; ++i)
                        visit(output,
                              (plane * height + down.begin + i / across.size()) * width + across.begin +
                                  i % across.size(),
                              area);
                    ++output;
                }
            }
        }
    }
};

References defineAverage(const Call& call) {
    const Origin origin = originOf(call.inputs[0], "x", Origin::NHWC);
    const Tensor x = asVolume(call.inputs[0], origin);
    const AverageWindows windows(call, call.outputs[1], call.outputs[2], x.shape());
    const Reference volume = withNumbersOf(x.dtype, [&]<class Number>(Number) {
        return byPlanes(windows.pooled(x.shape()), x, kTypeOf<Number>, [=](const Box& box, const Task&) {
            const Numbers<Number> values(x, planesOf(box, x.shape()));
            Numbers<Number> means(shapeOf(box));
            const Numbers<Number> areas(means.shape());
            windows.forEachCell(box, [&](int64_t output, int64_t input, int64_t area) {
                addTo(means[output], values[input]);
                areas[output] = static_cast<Number>(area);
            });
            std::ranges::transform(means.values(), areas.values(), means.data(), std::divides());
            return means.release();
        });
    });
    return {reordered(withoutAxis(volume, 2, Axes(Origin::NCHW, 4)), origin)};
}

References defineAverageGrad(const Call& call) {
    const Origin origin = originOf(call.inputs[1], "dy", Origin::NHWC);
    const Tensor dy = asVolume(call.inputs[1], origin);
    checkReal(dy.dtype);
    const std::vector<int64_t> dims = integersOf(call.inputs[0], translated("the shape of x"));
    if (dims.size() != 4 || std::ranges::min(dims) < 1)
        throw Error("expected the shape of x to be four sizes, found {}", indexText(dims));
    const Shape shape = asVolume({dy.dtype, Layout::plain(Shape(dims)), nullptr}, origin).shape();
    const AverageWindows windows(call, call.inputs[2], call.inputs[3], shape);
    expectShape(dy, translated("dy as NCDHW"), windows.pooled(shape));
    const Reference volume = byPlanes(shape, dy, DType::Float64, [=](const Box& box, const Task&) {
        const Numbers<double> slopes(dy, planesOf(box, dy.shape()));
        Numbers<double> dx(shapeOf(box));
        windows.forEachCell(box, [&](int64_t output, int64_t input, int64_t area) {
            dx[input] += slopes[output] / static_cast<double>(area);
        });
        if (isInteger(dy.dtype))
            std::ranges::transform(dx.values(), dx.data(), [](double sum) { return std::trunc(sum); });
        return dx.release();
    });
    return {reordered(withoutAxis(volume, 2, Axes(Origin::NCHW, 4)), origin)};
}

/// A volume or a batch of them, whose order data_format names unless its axes do.
class VolumeForm {
public:
    explicit VolumeForm(const Call& call)
        : lacksBatch_(call.inputs[0].shape().rank() == 4), origin_(parseOrigin(call.attributes.word("data_format"))) {
        if (!lacksBatch_) origin_ = originOf(call.inputs[0], "x", origin_);
    }

    Tensor read(const Tensor& tensor, std::string_view role) const {
        if (!lacksBatch_) return asVolume(tensor, originOf(tensor, role, origin_));
        originOf(tensor, role, Origin::NCHW);
        const Shape& own = tensor.shape();
        return asVolume(viewed(tensor, {1, own[0], own[1], own[2], own[3]}, {}, {1, 2, 3, 4}), origin_);
    }

    Reference written(const Reference& volume) const {
        return lacksBatch_ ? withoutAxis(reordered(volume, origin_), 0) : reordered(volume, origin_);
    }

private:
    bool lacksBatch_;
    Origin origin_;
};

/// Where the windows start along one axis. A kernel computes this in the samples' own type, which decides close calls.
std::vector<int64_t> startsOf(double sample, DType dtype, int64_t size, int64_t kernel, int64_t count) {
    if (std::isnan(sample) || sample < 0 || sample >= 1)
        throw Error("expected random_samples from 0 to below 1, found {}", sample);
    const auto rounded = [dtype](double value) { return roundedTo(dtype, value); };
    std::vector<int64_t> starts(count, size - kernel);
    const double step = rounded(rounded(static_cast<double>(size - kernel)) /
                                rounded(static_cast<double>(std::max<int64_t>(count - 1, 1))));
    for (int64_t i = 0; i + 1 < count; ++i) {
        const double start = std::trunc(rounded(rounded(rounded(static_cast<double>(i)) + sample) * step)) -
                             std::trunc(rounded(sample * step));
        if (start < static_cast<double>(size - kernel)) starts[i] = static_cast<int64_t>(start);
    }
    return starts;
}

struct MaxWindows {
    Tensor x;
    Tensor samples;
    Shape kernel;

    /// Calls `visit(pooled cell, the largest value of its window, the place of that in its plane)`.
    template <class Number, class Visit>
    void forEachLargest(const Box& box, const Visit& visit) const {
        const Shape& size = x.shape();
        const Numbers<Number> values(x, planesOf(box, size));
        const Numbers<double> draws(samples, {box[0], box[1], {0, 3}});
        const Box outputs(box.begin() + 2, box.end());
        const Box taps = wholeBox(kernel);
        for (int64_t plane = 0, output = 0; plane < box[0].size() * box[1].size(); ++plane) {
            Spatial<std::vector<int64_t>> starts;
            for (int64_t axis = 0; axis < 3; ++axis)
                starts[axis] =
                    startsOf(draws[3 * plane + axis], samples.dtype, size[axis + 2], kernel[axis], outputs[axis].end);
            const Number* const cells = &values[plane * size[2] * size[3] * size[4]];
            Index at(3);
            Index tap(3);
            do {
                const int64_t corner = (starts[0][at[0]] * size[3] + starts[1][at[1]]) * size[4] + starts[2][at[2]];
                int64_t best = corner;
                std::ranges::fill(tap, 0);
                do {
                    const int64_t place = corner + (tap[0] * size[3] + tap[1]) * size[4] + tap[2];
                    if (cells[place] > cells[best] || std::isnan(cells[place])) best = place;
                } while (advance(tap, taps, 3));
                visit(output++, cells[best], best);
            } while (advance(at, outputs, 3));
        }
    }
};

References defineMax(const Call& call) {
    const VolumeForm form(call);
    const MaxWindows windows{form.read(call.inputs[0], "x"), call.inputs[1],
                             Shape(call.attributes.integers("ksize", 3, 1))};
    const Shape& size = windows.x.shape();
    const std::vector<int64_t> counts = call.attributes.integers("output_shape", 3, 1);
    expectShape(windows.samples, "random_samples", {size[0], size[1], 3});
    for (size_t axis = 0; axis < 3; ++axis) {
        if (counts[axis] + windows.kernel[axis] - 1 > size[axis + 2])
            throw call.attributes.senseless(
                "output_shape", phrase("{} windows of {} do not fit {} = {}", counts[axis], windows.kernel[axis],
                                       kSpatialLetters[axis], size[axis + 2]));
    }
    const Shape shape{size[0], size[1], counts[0], counts[1], counts[2]};
    References both = withNumbersOf(windows.x.dtype, [&]<class Number>(Number) -> References {
        const auto largest = [windows](const Box& box, const Task&) {
            Numbers<Number> y(shapeOf(box));
            windows.forEachLargest<Number>(box, [&](int64_t output, Number value, int64_t) { y[output] = value; });
            return y.release();
        };
        const auto places = [windows](const Box& box, const Task&) {
            Numbers<int64_t> argmax(shapeOf(box));
            windows.forEachLargest<Number>(box, [&](int64_t output, Number, int64_t place) { argmax[output] = place; });
            return argmax.release();
        };
        return {form.written(byPlanes(shape, windows.x, kTypeOf<Number>, largest)),
                form.written(byPlanes(shape, windows.x, DType::Int64, places))};
    });
    both[0].isExact = both[1].isExact = true;
    both[1].output = 1;
    both.resize(std::min<size_t>(call.outputs.size(), 2));
    return both;
}

References defineMaxGrad(const Call& call) {
    const VolumeForm form(call);
    const Shape shape = form.read(call.inputs[0], "x").shape();
    const Tensor dy = form.read(call.inputs[1], "dy");
    const Tensor argmax = form.read(call.inputs[2], "argmax");
    expectShape(dy, translated("dy as NCDHW"), {shape[0], shape[1], dy.shape()[2], dy.shape()[3], dy.shape()[4]});
    expectShape(argmax, translated("argmax as NCDHW"), dy.shape());
    return withNumbersOf(dy.dtype, [&]<class Number>(Number) -> References {
        return {form.written(byPlanes(shape, dy, kTypeOf<Number>, [=](const Box& box, const Task&) {
            const Box pooled = planesOf(box, dy.shape());
            const Numbers<Number> slopes(dy, pooled);
            const Numbers<int64_t> places(argmax, pooled);
            Numbers<Number> dx(shapeOf(box));
            for (int64_t i = 0; i < volumeOf(pooled); ++i) {
                if (places[i] < 0 || places[i] >= planeOf(box))
                    throw Error("expected argmax from 0 to {}, found {}", planeOf(box) - 1, places[i]);
                Number& sum = dx[i / planeOf(pooled) * planeOf(box) + places[i]];
                addTo(sum, slopes[i]);
            }
            return dx.release();
        }))};
    });
}

}  // namespace

std::vector<Operator> fractionalOperators() {
    using enum Attribute::Kind;
    const Attribute overlapping{"overlapping", Flag, "true|false", "false"};
    const Attribute order{"data_format", Word, "NCDHW|NDHWC", "NCDHW"};
    return {
        {.types = {"FractionalAvgPool"},
         .inputNames = "x",
         .attributes = {overlapping},
         .define = defineAverage,
         .leastOutputs = 3},
        {.types = {"FractionalAvgPoolGrad"},
         .inputNames = translatable("the shape of x, dy, row sequence, column sequence"),
         .leastInputs = 4,
         .attributes = {overlapping},
         .define = defineAverageGrad},
        {.types = {"FractionalMaxPool3DWithFixedKsize"},
         .inputNames = "x, random_samples",
         .leastInputs = 2,
         .attributes = {{"ksize", Integers, "d,h,w"}, {"output_shape", Integers, "d,h,w"}, order},
         .define = defineMax},
        {.types = {"FractionalMaxPool3DGradWithFixedKsize", "FractionalMaxPool3DWithFixedKsizeGrad"},
         .inputNames = "x, dy, argmax",
         .leastInputs = 3,
         .attributes = {order},
         .define = defineMaxGrad},
    };
}

}  // namespace tilescope::ops

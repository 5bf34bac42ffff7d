#include "core/engine/handlers.h"
#include "core/engine/opening.h"
#include "core/img2col/presets.h"
#include "core/io/viewing.h"

namespace tilescope {

namespace {

Content contentOf(const ArrayPtr& array) {
    return {array->dtype(), Content::Elements{array}};
}

}  // namespace

ConvolutionOperands handle(const requests::OpenOperands& request, const Task& task) {
    ConvolutionOperands operands;
    const auto open = [&](const Wanted& wanted) {
        if (wanted.name.path.empty()) throw Error("no tensor is selected; open a file, or choose a built-in input");
        const Source source = openWanted(wanted, operands.files, task);
        operands.sources.push_back(factsOf(source));
        Tensor tensor = openView(source, operands.warnings, task);
        about(source.label(), [&] { return Geometry::spatialRankOf(tensor.layout); });
        if (request.isForPictures && tensor.shape().count() == 0)
            throw Error("{}: the tensor is empty", source.label());
        return tensor;
    };
    try {
        if (const auto& shape = request.sample; shape && (shape->rank() / 2 != 2 || shape->count() == 0))
            throw Error("expected a shape of four or five axes, none of them 0, found {}", shape->text());
        const Tensor input = request.sample ? sampleInput(*request.sample) : open(request.input);
        operands.input = factsOf(input);
        if (request.filter) operands.filter = factsOf(open(*request.filter));
        if (!request.isForPictures) return operands;
        // All samples with stripes have the same values.
        const bool isStriped = request.sample && request.sample->count() > kLargestRamp;
        const Summary summary = summarize(isStriped ? sampleInput(kSampleImage) : input, task);
        operands.colouring = Colouring::choose({}, {&summary.distribution});
    } catch (const Error& error) {
        operands.problem = error.problem();
    }
    return operands;
}

Convolved handle(const requests::Convolve& request, const Task& /*task*/) {
    constexpr size_t kMostListed = 5;
    const Img2colMatrix matrix(tensorOf(request.input), request.options);
    std::optional<Tensor> filter;
    if (request.filter) filter = tensorOf(request.filter);
    if (request.madeUpGroups) filter = sampleFilter(matrix.geometry(), *request.madeUpGroups);
    const Held<Convolution> convolution = hold(Convolution(matrix, filter));

    Convolved convolved{convolution, std::make_shared<const Geometry>(matrix.geometry()), convolution->filterCount(),
                        contentOf(convolution->paddedInput()), contentOf(convolution->cells())};
    if (convolved.filterCount > 0) {
        convolved.groups = convolution->groups();
        convolved.weights = contentOf(convolution->weights());
        convolved.output = contentOf(convolution->output());
    }
    for (size_t axis = matrix.geometry().firstAxis(); axis < 3; ++axis) {
        Index unread = matrix.geometry().unread(axis);
        convolved.unread[axis].count = std::ssize(unread);
        unread.resize(std::min(unread.size(), kMostListed));
        convolved.unread[axis].first = unread;
    }
    return convolved;
}

ProbedProduct handle(const requests::ProbeProduct& request, const Task& /*task*/) {
    const Convolution& convolution = *request.convolution;
    const Shape shape = convolution.geometry().shape();
    ProbedProduct probed;
    if (const std::optional<Point>& cell = request.cell) {
        requireFit(shape.contains({cell->row, cell->column}));
        probed.cell = Scalar::at(convolution.matrix().input().dtype,
                                 convolution.matrix().read(cellBox({cell->row, cell->column})).data(), 0);
    }
    if (!request.rowAndFilter) return probed;
    const auto [row, filter] = *request.rowAndFilter;
    requireFit(Shape{shape[0], convolution.filterCount()}.contains({row, filter}));
    for (const auto& [value, weight] : convolution.dotProduct(row, filter)) {
        ++probed.products;
        probed.sum += value * weight;
        if (value * weight != 0 && probed.terms.size() < ProbedProduct::kMostTerms)
            probed.terms.emplace_back(value, weight);
    }
    return probed;
}

}  // namespace tilescope

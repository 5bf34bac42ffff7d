#include "core/view/reduction.h"

#include <cmath>
#include <mutex>

#include "core/base/text.h"
#include "core/convert/array_views.h"

namespace tilescope {
namespace {

bool isLouder(double one, double other) {
    return !std::isnan(other) && !(std::abs(one) <= std::abs(other));
}

/// What the elements at one index come to.
struct IndexTally {
    double sum = 0;
    double loudest = 0;
    int64_t offset = -1;  ///< Of the loudest.

    void merge(const IndexTally& other) {
        sum += other.sum;
        const bool isEarlier = other.offset < offset && !isLouder(loudest, other.loudest);
        if (offset < 0 || isLouder(other.loudest, loudest) || isEarlier)
            std::tie(loudest, offset) = std::tie(other.loudest, other.offset);
    }
};

std::vector<IndexTally> tallyAlong(const Array& array, const Box& box, size_t axis) {
    const std::vector<double> values = valuesIn(array, box);
    const Shape shape = shapeOf(box);
    const int64_t run = shape.strides()[axis];
    std::vector<IndexTally> tallies(shape[axis]);
    for (int64_t at = 0; at < std::ssize(values);) {
        for (IndexTally& tally : tallies) {
            for (const int64_t end = at + run; at < end; ++at) {
                tally.sum += values[at];
                if (tally.offset < 0 || isLouder(values[at], tally.loudest)) tally = {tally.sum, values[at], at};
            }
        }
    }
    const Index corner = cornerOf(box);
    for (IndexTally& tally : tallies) {
        Index element = shape.indexAt(tally.offset);
        std::ranges::transform(element, corner, element.begin(), std::plus());
        tally.offset = array.shape().offsetOf(element);
    }
    return tallies;
}

Extremes extremesOfFigure(double figure) {
    if (std::isfinite(figure)) return {figure, figure};
    Extremes marked;
    marked.marks = std::isnan(figure) ? kNaN : figure > 0 ? kPlusInfinity : kMinusInfinity;
    return marked;
}

}  // namespace

AxisProfile reduceAlong(const Array& array, size_t axis, AxisMeasure reduction, const Task& task) {
    constexpr int64_t kLongestAxis = int64_t{1} << 21;
    constexpr int64_t kMostBins = 1024;
    constexpr int64_t kMostPeaks = 32;
    const Shape& shape = array.shape();
    const int64_t extent = shape[axis];
    if (extent > kLongestAxis)
        throw Error("expected an axis of at most {} indices; reshape the tensor with a view", grouped(kLongestAxis));
    if (shape.count() == 0) return {};

    std::vector<IndexTally> tallies(extent);
    const Pieces pieces = array.piecesOf(wholeBox(shape));
    std::mutex mutex;
    parallelFor(pieces.count(), task, [&](int64_t number) {
        const Box box = pieces[number];
        const std::vector<IndexTally> own = tallyAlong(array, box, axis);
        const std::scoped_lock lock(mutex);
        for (int64_t i = 0; i < std::ssize(own); ++i) tallies[box[axis].begin + i].merge(own[i]);
    });

    const int64_t each = shape.count() / extent;
    const auto figureOf = [&](const IndexTally& tally) {
        return reduction == AxisMeasure::Mean ? tally.sum / static_cast<double>(each) : std::abs(tally.loudest);
    };
    AxisProfile reduced{.binSize = ceilDiv(extent, kMostBins)};
    reduced.bins.resize(ceilDiv(extent, reduced.binSize));
    for (int64_t i = 0; i < extent; ++i)
        reduced.bins[i / reduced.binSize].merge(extremesOfFigure(figureOf(tallies[i])));
    std::ranges::stable_sort(tallies, isLouder, figureOf);
    for (const IndexTally& tally : std::span(tallies).first(std::min(extent, kMostPeaks)))
        reduced.largest.push_back({figureOf(tally), shape.indexAt(tally.offset)});
    return reduced;
}

}  // namespace tilescope

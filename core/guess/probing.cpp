#include "core/guess/probing.h"
#include "core/base/median.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <random>
#include <unordered_map>
#include <utility>

namespace tilescope {
namespace {

constexpr int64_t kProbeCount = 512;

class BlockCache final : public ByteSource {
public:
    BlockCache(Bytes source, int64_t size) : source_(std::move(source)), size_(size) {}

    void read(int64_t offset, std::span<std::byte> into) const override {
        constexpr int64_t kBlockBytes = 1024;
        constexpr size_t kMostBlocks = 16384;
        const int64_t start = offset / kBlockBytes * kBlockBytes;
        if (offset + std::ssize(into) > std::min(start + kBlockBytes, size_)) return source_->read(offset, into);
        const std::scoped_lock lock(mutex_);
        if (blocks_.size() == kMostBlocks) blocks_.clear();
        auto block = blocks_.find(start);
        if (block == blocks_.end()) {
            std::vector<std::byte> bytes(std::min(kBlockBytes, size_ - start));
            source_->read(start, bytes);
            block = blocks_.emplace(start, std::move(bytes)).first;
        }
        std::copy_n(block->second.begin() + (offset - start), into.size(), into.begin());
    }

private:
    Bytes source_;
    int64_t size_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<int64_t, std::vector<std::byte>> blocks_;
};

/// The same for the same count, so that readings are tried on the same cells.
std::vector<int64_t> scatteredBelow(int64_t count) {
    std::mt19937_64 random(count);
    std::vector<int64_t> numbers(count == 0 ? 0 : kProbeCount);
    for (int64_t& number : numbers) number = static_cast<int64_t>(random() % count);
    return numbers;
}

double medianOfOrdinary(std::vector<double> values) {
    std::erase_if(values, [](double value) { return !std::isfinite(value) || value == 0; });
    return median(std::move(values));
}

/// From 0 for equal values to 1 for those that are `scale` apart or more.
double gapBetween(double one, double other, double scale) {
    if (one == other || (std::isnan(one) && std::isnan(other))) return 0;
    const double gap = std::abs(one - other) / scale;
    return gap < 1 ? gap : 1;
}

std::vector<size_t> pictureAxes(const Layout& layout) {
    std::vector<size_t> axes;
    for (const char letter : {'H', 'W'}) {
        if (const auto axis = layout.axes().find(letter); axis && layout.shape()[*axis] > 1) axes.push_back(*axis);
    }
    for (size_t axis = layout.shape().rank(); axis-- > 0 && axes.size() < 2;) {
        if (layout.shape()[axis] > 1 && std::ranges::count(axes, axis) == 0) axes.push_back(axis);
    }
    return axes;
}

}  // namespace

Bytes cachedInBlocks(Bytes source, int64_t size) {
    return std::make_shared<BlockCache>(std::move(source), size);
}

ReferenceProbes::ReferenceProbes(const Tensor& reference) : dtype_(reference.dtype) {
    std::vector<double> magnitudes;
    for (const int64_t offset : scatteredBelow(reference.shape().count())) {
        const Index index = reference.shape().indexAt(offset);
        magnitudes.push_back(std::abs(elements_.emplace_back(index, reference.elementAt(index).value()).second));
    }
    typical_ = medianOfOrdinary(magnitudes);
}

Tolerance ReferenceProbes::toleranceFor(DType dtype) const {
    const double allowed = std::max({0.02, traitsOf(dtype_).defaultRtol, traitsOf(dtype).defaultRtol});
    return {allowed, allowed * typical_};
}

Likeness ReferenceProbes::likenessOf(const Tensor& tensor) const {
    const double allowed = toleranceFor(tensor.dtype).rtol;
    Likeness likeness{0, 0};
    for (const auto& [index, expected] : elements_) {
        const double gap = gapBetween(tensor.elementAt(index).value(), expected, std::abs(expected) + typical_);
        likeness.matching += (gap <= allowed ? 1.0 : 0.0) / kProbeCount;
        likeness.closeness += (1 - gap) / kProbeCount;
    }
    return likeness;
}

double smoothnessOf(const Tensor& tensor) {
    constexpr double kChance = 0.15;
    constexpr int64_t kTileSide = 16;
    const Shape& shape = tensor.shape();
    const std::vector<int64_t> offsets = scatteredBelow(shape.count());
    std::vector<double> distances;
    for (double last = 0; const int64_t offset : offsets) {
        const double value = tensor.elementAt(shape.indexAt(offset)).value();
        distances.push_back(std::abs(value - std::exchange(last, value)));
    }
    const double scale = 2 * medianOfOrdinary(distances);
    double usual = 0;
    for (const double distance : distances) usual += gapBetween(distance, 0, scale);
    if (scale == 0) return 0;

    std::vector<size_t> axes = pictureAxes(tensor.layout);
    std::ranges::sort(axes);
    std::vector<double> gains;
    for (const size_t axis : axes) {
        double gaps = 0;
        double aside = 0;
        for (size_t i = 0; i < offsets.size(); ++i) {
            Index index = shape.indexAt(offsets[i]);
            // Layouts differ most at the borders of their tiles, so a share of the steps cross one.
            if (i % 4 == 0 && shape[axis] > kTileSide)
                index[axis] = std::max<int64_t>(index[axis] / kTileSide, 1) * kTileSide;
            index[axis] = std::max<int64_t>(index[axis], 1);
            const double value = tensor.elementAt(index).value();
            --index[axis];
            gaps += gapBetween(value, tensor.elementAt(index).value(), scale);
            if (axis == axes.back()) continue;
            // If the element half a row away is just as alike, the rows have another length.
            index[axes.back()] = (index[axes.back()] + shape[axes.back()] / 2) % shape[axes.back()];
            aside += gapBetween(value, tensor.elementAt(index).value(), scale);
        }
        // A longer axis makes neighbours of more elements, and so explains more.
        const double hasNeighbour = 1 - 1 / static_cast<double>(shape[axis]);
        const double gain = 1 - gaps / usual;
        if (gain > kChance && (axis == axes.back() || gaps < (1 - kChance) * aside))
            gains.push_back(gain * hasNeighbour / 2);
    }
    // An image is smooth both ways.
    return tensor.layout.axes().named() && gains.size() < axes.size()
               ? 0
               : std::accumulate(gains.begin(), gains.end(), 0.0);
}

std::optional<bool> hasCleanPadding(const Tensor& tensor) {
    constexpr int64_t kLastCells = 64;
    const Mapping& mapping = tensor.mapping();
    if (mapping.paddingCount() == 0) return std::nullopt;
    const int64_t cells = mapping.partShape().count();
    std::vector<int64_t> offsets = scatteredBelow(cells);
    // The storage ends in padding, however little there is.
    for (int64_t offset = std::max<int64_t>(cells - kLastCells, 0); offset < cells; ++offset) offsets.push_back(offset);
    bool hasValues = false;
    for (const int64_t offset : offsets) {
        const bool isZero = tensor.cellAt(offset).value() == 0;
        if (!isZero && !mapping.indexAt(offset)) return false;
        hasValues = hasValues || !isZero;
    }
    return hasValues ? std::optional(true) : std::nullopt;
}

}  // namespace tilescope

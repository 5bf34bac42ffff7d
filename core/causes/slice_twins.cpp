#include "core/causes/slice_twins.h"

#include "core/steps/moving.h"

namespace tilescope {

SliceTwins::SliceTwins(const Evidence& evidence, const ArrayPtr& side, size_t axis, const Excerpts& excerpts)
    : evidence_(evidence), peek_(evidence.pair.a), width_(excerpts.width()), isAmongActual_(side == evidence.pair.a) {
    const Range slices{0, evidence.shape()[axis]};
    Peek expected(evidence.pair.b);
    actual_ = excerpts.read(peek_, slices);
    expected_ = excerpts.read(expected, slices);
    for (int64_t slice = 0; slice < slices.end; ++slice)
        bySum_.emplace_back(sumOf(isAmongActual_ ? actual_ : expected_, slice), slice);
    std::ranges::sort(bySum_);
}

std::optional<SliceTwins> SliceTwins::among(const Evidence& evidence, const ArrayPtr& side, size_t axis,
                                            const Allows& allows) {
    constexpr int64_t kMostSlices = 16384;
    const int64_t extent = evidence.shape()[axis];
    if (extent < 2 || extent > kMostSlices || evidence.shape().count() < 2 * extent) return std::nullopt;
    SliceTwins glance(evidence, side, axis, Excerpts(evidence, axis, 1, 16));
    int64_t worst = 0;
    for (int64_t slice = 0, most = 0; slice < extent; ++slice) {
        const int64_t count = glance.mismatchesIn(slice, evidence.loose());
        if (count >= most) std::tie(worst, most) = std::pair(slice, count);
    }
    if (!glance.twinOf(worst, [&](int64_t twin, int64_t slice) { return twin != slice && allows(twin, slice); }))
        return std::nullopt;
    return SliceTwins(
        evidence, side, axis,
        Excerpts(evidence, axis, extent > 4096 ? 2 : 8, std::clamp<int64_t>((1 << 15) / extent, 32, 256)));
}

double SliceTwins::sumOf(const std::vector<double>& values, int64_t slice) const {
    double sum = 0;
    for (const double value : std::span(values).subspan(slice * width_, width_))
        sum += std::abs(value) < 1e300 ? value : 0;
    return sum;
}

int64_t SliceTwins::mismatchesIn(int64_t slice, const Tolerance& tolerance) const {
    int64_t count = 0;
    for (int64_t i = slice * width_; i < (slice + 1) * width_; ++i)
        count += tolerance.matches(actual_[i], expected_[i]) ? 0 : 1;
    return count;
}

std::optional<int64_t> SliceTwins::twinOf(int64_t slice, const Allows& allows) {
    const double* others = isAmongActual_ ? actual_.data() : expected_.data();
    const int64_t mostMisses = mismatchesIn(slice, evidence_.tolerance) / 8;
    const auto isTwin = [&](int64_t twin) {
        int64_t misses = 0;
        int64_t i = 0;
        for (; i < width_ && misses <= mostMisses; ++i)
            misses += evidence_.isNear(actual_[slice * width_ + i], others[twin * width_ + i]) ? 0 : 1;
        peek_.spend(static_cast<double>(i));
        return misses <= mostMisses;
    };
    const double sum = sumOf(actual_, slice);
    auto above = std::ranges::lower_bound(bySum_, std::pair(sum, int64_t{0}));
    for (auto below = above; below != bySum_.begin() || above != bySum_.end();) {
        const bool goesUp =
            below == bySum_.begin() || (above != bySum_.end() && above->first - sum <= sum - below[-1].first);
        const int64_t twin = goesUp ? (above++)->second : (--below)->second;
        if (allows(twin, slice) && isTwin(twin)) return twin;
    }
    return std::nullopt;
}

ArrayPtr slicesAt(const ArrayPtr& array, size_t axis, const std::vector<int64_t>& indices) {
    const Tensor table{DType::Int64, Layout::plain({std::ssize(indices)}),
                       std::make_shared<MemoryBytes>(std::as_bytes(std::span(indices)))};
    return takenAlong(array, axis, elementsOf(table), array->shape()[axis]);
}

}  // namespace tilescope

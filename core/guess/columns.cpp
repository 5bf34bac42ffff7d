#include "core/guess/columns.h"

#include <numeric>

#include "core/base/median.h"
#include "core/convert/array_views.h"

namespace tilescope {
namespace {

/// Whether a value, or its size, is above the median. Outliers and masks count no more than other values so.
class Trait {
public:
    Trait(std::vector<double> values, bool ofSizes) : ofSizes_(ofSizes) {
        std::erase_if(values, [](double value) { return std::isnan(value); });
        for (double& value : values) value = levelOf(value);
        median_ = median(values);
        mean_ = static_cast<double>(std::ranges::count_if(values, [&](double value) { return value > median_; })) /
                static_cast<double>(values.size() + 1);
    }

    /// With a mean of 0 and a variance of about 1.
    std::vector<double> of(std::vector<double> values) const {
        for (double& value : values) value = 2 * ((levelOf(value) > median_ ? 1 : 0) - mean_);
        return values;
    }

private:
    double levelOf(double value) const { return ofSizes_ ? std::abs(value) : value; }

    bool ofSizes_;
    double median_;
    double mean_;
};

struct Columns {
    Trait trait;
    int64_t length;
    double likeness;  ///< Of one row and the next.
    double peak;      ///< How much less it is half a row away.
};

double likenessOf(std::span<const double> some, std::span<const double> others) {
    return std::transform_reduce(some.begin(), some.end(), others.begin(), 0.0) / static_cast<double>(some.size());
}

/// Whether the rows on the two sides of each border are far less alike than others are.
bool changesEvery(int64_t tokens, const Array& elements, const Columns& columns) {
    constexpr int64_t kMostBorders = 32;
    const int64_t span = std::min<int64_t>(tokens / 2, std::max<int64_t>(512 / columns.length, 1)) * columns.length;
    const int64_t borders = std::min(elements.shape().count() / columns.length / tokens - 1, kMostBorders);
    std::vector<double> likenesses;
    for (int64_t border = 1; border <= borders; ++border) {
        const int64_t at = border * tokens * columns.length;
        const std::vector<double> levels = columns.trait.of(valuesIn(elements, {{at - span, at + span}}));
        likenesses.push_back(likenessOf(std::span(levels).first(span), std::span(levels).last(span)));
    }
    // At half the true length every other border is a true one, which the median does not fall for.
    const double mean = std::reduce(likenesses.begin(), likenesses.end()) / static_cast<double>(borders);
    return mean < 0.3 * columns.likeness && median(likenesses) < 0.6 * columns.likeness &&
           columns.likeness * std::sqrt(borders * span) > 5;
}

}  // namespace

std::optional<Shape> shapeByColumns(const Tensor& flat) {
    constexpr int64_t kRead = 1 << 16;
    const int64_t count = flat.shape().count();
    const ArrayPtr elements = elementsOf(flat);
    const int64_t size = std::min(count, kRead);
    const std::vector<double> values = valuesIn(*elements, {{(count - size) / 2, (count + size) / 2}});
    std::optional<Columns> best;
    for (const bool ofSizes : {false, true}) {
        const Trait trait(values, ofSizes);
        const std::vector<double> levels = trait.of(values);
        const auto likenessAt = [&](int64_t lag) { return likenessOf(std::span(levels).subspan(lag), levels); };
        // Values that are smooth along memory have better signs of their shape.
        if (!ofSizes && size > 1 && likenessAt(1) > 0.5) return std::nullopt;
        for (int64_t length = 8; length <= size / 4; ++length) {
            if (count % length != 0) continue;
            const double likeness = likenessAt(length);
            const double peak = likeness - std::max(likenessAt(length / 2), likenessAt(length + length / 2));
            // A multiple of the length does as well, and no better.
            if (peak > std::max(6 / std::sqrt(size), best ? 1.3 * best->peak : 0))
                best = {trait, length, likeness, peak};
        }
    }
    if (!best) return std::nullopt;
    const int64_t rows = count / best->length;
    for (int64_t tokens = 4; tokens <= std::min<int64_t>(rows / 2, 1 << 20); ++tokens) {
        if (rows % tokens == 0 && changesEvery(tokens, *elements, *best))
            return Shape{rows / tokens, tokens, best->length};
    }
    return Shape{rows, best->length};
}

}  // namespace tilescope

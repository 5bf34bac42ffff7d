#include "core/compare/distance.h"

#include <utility>

#include "core/base/median.h"
#include "core/convert/array_views.h"
#include "core/number/cast.h"

namespace tilescope {
namespace {

/// A fill such as −1e9 is an ordinary float32, and becomes −∞ on a device that computes in float16.
constexpr double kDeepFill = -1e8;
/// A constant of this size that stands far above all other values is a fill too, such as −1000.
constexpr double kLeastFill = 256;
/// Beyond this many rows or channels, neighbours share their figures.
constexpr int64_t kMostLines = 1 << 18;
/// A mean of few squares is mostly chance. These are added to their number, which leaves the verdict to the peak.
constexpr double kCalming = 8;
constexpr double kSquarable = 1e150;

/// Sums for each row, or for each channel.
struct Lines {
    int shift = 0;
    std::vector<double> sums;
    std::vector<double> counts;

    explicit Lines(int64_t count) {
        while ((count - 1) >> shift >= kMostLines) ++shift;
        sums.resize(((count - 1) >> shift) + 1);
        counts.resize(sums.size());
    }

    /// Turns the sums into factors, of which the usual one is 1 and the least a half. Returns the usual mean.
    double makeFactors() {
        std::vector<double> live;
        for (size_t i = 0; i < sums.size(); ++i) {
            if (sums[i] > 0) live.push_back(sums[i] /= counts[i]);
        }
        const double usual = median(std::move(live));
        for (double& sum : sums) sum = usual > 0 ? (sum / usual + 1) / 2 : 1;
        return usual;
    }
};

class Measure {
public:
    Measure(const Pair& pair, const GapOptions& options, const Task& task)
        : pair_(pair),
          options_(options),
          task_(task),
          shape_(pair.a->shape()),
          width_(shape_.rank() == 0 ? 1 : shape_.extents().back()),
          pieces_(wholeBox(shape_), kPieceCells,
                  [this](const Box& box) { return transferEffort(shape_, box) + pair_.effortOf(box); }),
          hiddenA_(hiddenBelow(options.actualType)),
          hiddenB_(hiddenBelow(options.expectedType)),
          step_(isInteger(options.actualType) ? 0
                                              : std::max(traitsOf(options.actualType).smallestPositive,
                                                         traitsOf(options.expectedType).smallestPositive)),
          rows_(shape_.count() / width_),
          channels_(width_) {}

    Gap run() {
        findScales(HUGE_VAL);
        if (largest_ <= 1.1 * leastLarge_ && leastLarge_ >= 8 * largestSmall_ && largest_ >= kLeastFill)
            findScales(kLeastFill);
        const double usualRow = rows_.makeFactors();
        gap_.scale = std::min(usualRow, channels_.makeFactors());

        Lines errors(shape_.count() / width_);
        forEachRow(true, [&](const Row& row) { measure(row, errors); });
        double total = 0;
        double count = 0;
        for (size_t i = 0; i < errors.sums.size(); ++i) {
            total += errors.sums[i];
            count += errors.counts[i];
            const double figure = std::sqrt(errors.sums[i] / (errors.counts[i] + kCalming));
            if (figure > gap_.distance.row) gap_.worstRow = static_cast<int64_t>(i) << errors.shift;
            gap_.distance.row = std::max(gap_.distance.row, figure);
            if (errors.shift == 0) gap_.rows.push_back(static_cast<float>(figure));
        }
        // Beside other infinities, or where the golden hides nothing, −∞ is an overflow.
        if (gap_.nonFinite > 0 || (gap_.hidden == 0 && gap_.oneSided == ownInfinities_))
            gap_.nonFinite += std::exchange(gap_.oneSided, 0);
        gap_.distance.whole = std::sqrt(total / (count + kCalming));
        return std::move(gap_);
    }

private:
    static constexpr int64_t kPieceCells = 1 << 21;

    /// A stretch of one row.
    struct Row {
        int64_t number;
        Range channels;
        const double* a;
        const double* b;
        bool isLeftOut;
    };

    template <class Visit>
    void forEachRow(bool readsActual, const Visit& visit) {
        for (int64_t piece = 0; piece < pieces_.count(); ++piece) {
            task_.check();
            const Box box = pieces_[piece];
            if (pieces_.count() > 1 || b_.empty()) b_ = valuesIn(*pair_.b, box, task_);
            const std::vector<double> a = readsActual ? valuesIn(*pair_.a, box, task_) : std::vector<double>();
            const Range channels = box.empty() ? Range{0, 1} : box.back();
            channelIsOut_.assign(channels.size(), 0);
            for (int64_t i = 0; readsActual && options_.isLeftOut && i < channels.size(); ++i)
                channelIsOut_[i] = options_.isLeftOut(width_, channels.begin + i) ? 1 : 0;
            Index at = cornerOf(box);
            for (size_t done = 0; done < b_.size(); done += channels.size()) {
                Row row{shape_.offsetOf(at) / width_, channels, readsActual ? &a[done] : nullptr, &b_[done], false};
                for (size_t axis = 0; options_.isLeftOut && axis + 1 < at.size(); ++axis)
                    row.isLeftOut = row.isLeftOut || options_.isLeftOut(shape_[axis], at[axis]);
                visit(row);
                if (!box.empty()) advance(at, box, box.size() - 1);
            }
        }
    }

    bool setsScale(double b) const { return std::abs(b) < fill_ && b >= hiddenB_; }

    void findScales(double fill) {
        fill_ = fill;
        rows_ = Lines(shape_.count() / width_);
        channels_ = Lines(width_);

        forEachRow(false, [&](const Row& row) {
            double sum = 0;
            double count = 0;
            for (int64_t i = 0; i < row.channels.size(); ++i) {
                const double size = std::abs(row.b[i]);
                if (!setsScale(row.b[i])) continue;
                if (size < kLeastFill) {
                    largestSmall_ = std::max(largestSmall_, size);
                } else {
                    largest_ = std::max(largest_, size);
                    leastLarge_ = std::min(leastLarge_, size);
                }
                const double tame = std::min(size, kSquarable);
                sum += tame;

                ++count;
                const int64_t channel = (row.channels.begin + i) >> channels_.shift;
                channels_.sums[channel] += tame;
                ++channels_.counts[channel];
            }
            rows_.sums[row.number >> rows_.shift] += sum;
            rows_.counts[row.number >> rows_.shift] += count;
        });
    }

    /// For a pair of which one is hidden or not finite. False if they are ordinary numbers after all.
    bool countSpecial(double a, double b) {
        const bool hidesA = a < hiddenA_ || (b < hiddenB_ && a < kDeepFill);
        const bool hidesB = b < hiddenB_ || (a < hiddenA_ && b < kDeepFill);
        if (hidesA && hidesB) {
            ++gap_.hidden;
        } else if (std::isfinite(a) && std::isfinite(b)) {
            if (std::abs(a - b) < 0.1 * std::abs(b)) return false;
            ++gap_.oneSided;
        } else if (a != b && !(std::isnan(a) && std::isnan(b))) {
            // Beside a value that is out of its range, −∞ is an overflow.
            const double other = hidesA ? b : a;
            const bool isMask = (hidesA || hidesB) && std::isfinite(other) && other >= std::max(hiddenA_, hiddenB_);
            ++(isMask ? gap_.oneSided : gap_.nonFinite);
            ownInfinities_ += isMask && hidesA ? 1 : 0;
        }
        return true;
    }

    /// The usual size in a row, apart from what its channels explain, and the least scale that an element of it gets.
    template <class FactorAt>
    std::pair<double, double> scalesOf(const Row& row, const FactorAt& factorAt) const {
        double levelled = 0;
        double sum = 0;
        double squares = 0;
        double count = 0;
        double lowest = 0;
        for (int64_t i = 0; i < row.channels.size(); ++i) {
            if (!setsScale(row.b[i])) continue;
            const double size = std::min(std::abs(row.b[i]), kSquarable);
            levelled += size / factorAt(i);
            sum += size;
            squares += size * size;
            lowest = std::min(lowest, row.b[i]);
            ++count;
        }
        count = std::max(count, 1.0);
        const double usual = (levelled / count + gap_.scale) / 2;
        // A small value among large ones may be what is left of large terms, or a probability that means nothing.
        const bool areProbabilities = lowest == 0 && std::abs(sum - 1) < 0.02;
        const double least = std::min(std::sqrt(squares / count), areProbabilities ? HUGE_VAL : 3 * usual);
        return {usual, std::max({least, options_.leastScale, 1e-300})};
    }

    void measure(const Row& row, Lines& errors) {
        constexpr double kFarthest = 1e6;
        const int64_t line = row.number >> rows_.shift;
        const auto factorAt = [&](int64_t i) { return channels_.sums[(row.channels.begin + i) >> channels_.shift]; };
        const auto [rowScale, least] = scalesOf(row, factorAt);
        double squares = 0;
        double peak = 0;
        int64_t count = 0;
        for (int64_t i = 0; i < row.channels.size(); ++i) {
            const double a = row.a[i];
            const double b = row.b[i];
            const bool isOrdinary = a >= hiddenA_ && b >= hiddenB_ && a < HUGE_VAL && b < HUGE_VAL;
            const bool isOut = row.isLeftOut || channelIsOut_[i] != 0;
            gap_.counted += isOut ? 0 : 1;
            if ((!isOrdinary && countSpecial(a, b)) || isOut) continue;
            const double scale = std::max(rowScale * factorAt(i), least);
            const double z = std::min(2 * std::max(std::abs(a - b) - step_, 0.0) / (std::abs(b) + scale), kFarthest);
            squares += z * z;
            peak = std::max(peak, z);
            ++count;
        }
        errors.sums[line] += squares;
        errors.counts[line] += static_cast<double>(count);
        gap_.distance.peak = std::max(gap_.distance.peak, peak);
    }

    const Pair& pair_;
    const GapOptions& options_;
    const Task& task_;
    const Shape& shape_;
    int64_t width_;
    Pieces pieces_;
    double hiddenA_;
    double hiddenB_;
    double step_;  ///< A difference of the smallest positive value is none.
    Lines rows_;
    Lines channels_;
    double fill_ = HUGE_VAL;
    std::vector<double> b_;
    std::vector<uint8_t> channelIsOut_;
    double largestSmall_ = 0;
    double leastLarge_ = HUGE_VAL;
    double largest_ = 0;
    int64_t ownInfinities_ = 0;
    Gap gap_;
};

}  // namespace

Distance Distance::atLeast(const Distance& other) const {
    return {std::max(whole, other.whole), std::max(row, other.row), std::max(peak, other.peak)};
}

Distance Distance::atMost(const Distance& other) const {
    return {std::min(whole, other.whole), std::min(row, other.row), std::min(peak, other.peak)};
}

double hiddenBelow(DType dtype) {
    if (dtype == DType::Float16) return -65504.0 / 2;
    if (dtype == DType::BFloat16 || dtype == DType::Float32) return -0x1p127 * (1 - 0x1p-8);
    return std::numeric_limits<double>::lowest() / 2;
}

ArrayPtr withUniformMask(const ArrayPtr& array, DType computedIn, bool besideNarrower) {
    const double limit = std::max(hiddenBelow(computedIn), besideNarrower ? kDeepFill : -HUGE_VAL);
    const auto read = [array, limit](const Box& box) {
        std::vector<double> values = valuesIn(*array, box);
        std::ranges::replace_if(
            values, [limit](double value) { return value < limit; }, -HUGE_VAL);
        Cells cells{array->dtype(), Buffer(std::ssize(values) * cellBytes(array->dtype()))};
        castCells(DType::Float64, reinterpret_cast<const std::byte*>(values.data()), cells.dtype, cells.values.data(),
                  std::ssize(values));
        return cells;
    };
    return computedArray(array->dtype(), array->shape(), array->axes(), read,
                         [array](const Box& box) { return array->effortOf(box); });
}

Gap measureGap(const Pair& pair, const GapOptions& options, const Task& task) {
    return pair.a->shape().count() == 0 ? Gap() : Measure(pair, options, task).run();
}

}  // namespace tilescope

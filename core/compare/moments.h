#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/compare/batch_sums.h"
#include "core/number/any_value.h"

namespace tilescope {

/// Count, extremes, mean and spread of finite values, free of overflow and cancellation.
class Moments {
public:
    void add(std::span<const double> values);
    void add(std::span<const Wide> values);
    /// For `count` values that are not extreme.
    void add(const MomentSums& sums, int64_t count);
    void addRepeated(double value, int64_t times);
    void merge(const Moments& other);

    int64_t count() const { return count_; }
    /// All are none without a value. The deviation is the population's.
    std::optional<double> min() const { return defined(min_); }
    std::optional<double> max() const { return defined(max_); }
    std::optional<double> mean() const { return defined(mean_); }
    std::optional<double> deviation() const;
    /// Exact for 64-bit integers too.
    Wide lowest() const { return min_; }
    Wide highest() const { return max_; }
    /// Whether a square of one of the values, or of a difference of two, could leave the range of a double.
    bool extreme() const { return extreme_; }
    template <class Archive>
    void serialize(Archive& archive) {
        archive(count_, min_, max_, mean_, squares_, extreme_);
    }

private:
    template <class Value>
    void addValues(std::span<const Value> values);
    template <class Real, class Value>
    void sumUp(std::span<const Value> values);
    std::optional<double> defined(Wide value) const;

    int64_t count_ = 0;
    Wide min_ = HUGE_VAL;
    Wide max_ = -HUGE_VAL;
    Wide mean_ = 0;
    Wide squares_ = 0;  ///< Of the distances from the mean.
    bool extreme_ = false;
};

}  // namespace tilescope

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "core/compare/batch_sums.h"

namespace tilescope {

/// Count, extremes, mean and spread of finite values, free of overflow and cancellation.
class Moments {
public:
    void add(std::span<const double> values);
    void add(std::span<const long double> values);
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
    long double lowest() const { return min_; }
    long double highest() const { return max_; }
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
    std::optional<double> defined(long double value) const;

    int64_t count_ = 0;
    long double min_ = std::numeric_limits<long double>::infinity();
    long double max_ = -std::numeric_limits<long double>::infinity();
    long double mean_ = 0;
    long double squares_ = 0;  ///< Of the distances from the mean.
    bool extreme_ = false;
};

}  // namespace tilescope

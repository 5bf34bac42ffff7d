#include "core/compare/moments.h"

#include <algorithm>
#include <cmath>

namespace tilescope {

template <class Real, class Value>
void Moments::sumUp(std::span<const Value> values) {
    const Real first = values[0];
    Real sum = 0;
    for (const Real value : values) sum += value - first;
    const Real shift = sum / static_cast<Real>(values.size());
    Real squares = 0;
    for (const Real value : values) squares += (value - first - shift) * (value - first - shift);
    mean_ = Wide(first) + shift;
    squares_ = squares;
}

template <class Value>
void Moments::addValues(std::span<const Value> values) {
    if (values.empty()) return;
    Value low = values[0];
    Value high = values[0];
    bool extreme = false;
    for (const Value value : values) {
        low = std::min(low, value);
        high = std::max(high, value);
        extreme |= magnitudeOf(value) > kLargestOrdinary || (magnitudeOf(value) < kSmallestOrdinary && value != 0);
    }
    Moments batch;
    batch.count_ = std::ssize(values);
    batch.min_ = low;
    batch.max_ = high;
    batch.extreme_ = extreme;
    batch.sumUp<Value>(values);
    if (extreme) batch.sumUp<Wide>(values);
    merge(batch);
}

void Moments::add(std::span<const double> values) {
    addValues(values);
}

void Moments::add(std::span<const Wide> values) {
    addValues(values);
}

void Moments::add(const MomentSums& sums, int64_t count) {
    Moments batch;
    batch.count_ = count;
    batch.min_ = sums.low;
    batch.max_ = sums.high;
    batch.mean_ = Wide(sums.first) + sums.shift;
    batch.squares_ = sums.squares;
    merge(batch);
}

void Moments::addRepeated(double value, int64_t times) {
    Moments repeated;
    repeated.add({&value, 1});
    repeated.count_ = times;
    merge(repeated);
}

void Moments::merge(const Moments& other) {
    if (other.count_ == 0) return;
    const Wide share = Wide(other.count_) / (count_ + other.count_);
    const Wide gap = other.mean_ - mean_;
    squares_ += other.squares_ + gap * gap * count_ * share;
    mean_ += gap * share;
    count_ += other.count_;
    min_ = std::min(min_, other.min_);
    max_ = std::max(max_, other.max_);
    extreme_ = extreme_ || other.extreme_;
}

std::optional<double> Moments::deviation() const {
    return defined((squares_ / std::max<int64_t>(count_, 1)).root());
}

std::optional<double> Moments::defined(Wide value) const {
    return count_ > 0 ? std::optional(static_cast<double>(value)) : std::nullopt;
}

}  // namespace tilescope

#pragma once

#include <unordered_map>

#include "core/convert/array.h"

namespace tilescope {

/// Thrown by a Peek that has read all that it may. The search then has no result.
class SearchTooLong : public std::exception {};

/// A few values of an array, for a search that must end soon whatever the size. It counts work, not time, so the result
/// is the same on any machine. A complex value gives its modulus.
class Peek {
public:
    explicit Peek(ArrayPtr array) : array_(std::move(array)) {}

    const Shape& shape() const { return array_->shape(); }
    /// By its row-major number. Its neighbours are kept.
    double at(int64_t offset);
    std::vector<double> read(const Box& box);
    std::vector<double> read(Range offsets);
    /// For work on values that have been read, in units of one comparison.
    void spend(double comparisons);

private:
    ArrayPtr array_;
    std::unordered_map<int64_t, std::vector<double>> blocks_;
    double spent_ = 0;
};

}  // namespace tilescope

#pragma once

#include "core/evidence/evidence.h"
#include "core/evidence/peek.h"

namespace tilescope {

/// The same few places in each slice along an axis, near some of the mismatches. They stand for the whole slices.
class Excerpts {
public:
    /// Up to so many stretches of `length` elements. A slice that is no larger is taken whole.
    Excerpts(const Evidence& evidence, size_t axis, size_t stretches, int64_t length)
        : Excerpts(evidence, evidence.shape(), axis, stretches, length) {}
    /// For sides that are reshaped.
    Excerpts(const Evidence& evidence, const Shape& shape, size_t axis, size_t stretches, int64_t length);

    /// The elements of one slice.
    int64_t width() const { return width_; }
    /// Slice after slice.
    std::vector<double> read(Peek& side, Range slices) const;

private:
    size_t axis_;
    std::vector<Box> boxes_;
    int64_t width_ = 0;
};

}  // namespace tilescope

#pragma once

#include "core/compare/tolerance.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// Bytes for many reads of single cells, which keeps the blocks that it has read, up to a bound.
Bytes cachedInBlocks(Bytes source, int64_t size);

struct Likeness {
    double matching;   ///< The share of elements that are as close as rounding allows.
    double closeness;  ///< From 0 to 1. It also ranks readings none of which matches.
};

/// Some elements of a reference, to hold other tensors of its shape against.
class ReferenceProbes {
public:
    explicit ReferenceProbes(const Tensor& reference);
    Likeness likenessOf(const Tensor& tensor) const;
    /// Generous, since the reference may come from another device.
    Tolerance toleranceFor(DType dtype) const;

private:
    DType dtype_;
    std::vector<std::pair<Index, double>> elements_;
    double typical_ = 0;
};

/// From 0 to 1: how much more alike neighbours along the rows and the columns are than elements far apart. 0 where that
/// could be chance.
double smoothnessOf(const Tensor& tensor);

/// By a few of its cells. None if it has no padding, or if zeros are too common in it to tell.
std::optional<bool> hasCleanPadding(const Tensor& tensor);

}  // namespace tilescope

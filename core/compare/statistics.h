#pragma once

#include "core/base/task.h"
#include "core/compare/distribution.h"
#include "core/compare/moments.h"
#include "core/tensor/tensor.h"

namespace tilescope {

/// Of the elements; of their moduli if they are complex. Padding is only counted.
struct Statistics {
    Moments finite;
    int64_t nan = 0;
    int64_t plusInfinity = 0;
    int64_t minusInfinity = 0;
    int64_t zeros = 0;
    int64_t padding = 0;
    int64_t dirtyPadding = 0;

    int64_t infinities() const { return plusInfinity + minusInfinity; }
    /// Returns the finite ones, which it moves to the front.
    std::span<double> add(std::span<double> values);
    void merge(const Statistics& other);
};

struct Summary {
    Statistics statistics;
    Distribution distribution;
};

/// One pass over the storage. The distribution is exact for types of up to 16 bits and for small tensors.
Summary summarize(const Tensor& tensor, const Task& task = {});
/// The same statistics, without the time that a sample takes.
Statistics statisticsOf(const Tensor& tensor, const Task& task = {});

}  // namespace tilescope

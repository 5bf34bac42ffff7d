#pragma once

#include "core/convert/array.h"

namespace tilescope::ops {

/// The definition of one output of an operator: how to compute it, and how to judge the output by it.
struct Reference {
    Shape shape;
    Axes axes;
    DType dtype = DType::Float64;  ///< Of what `compute` gives. It is then rounded to the output's type.
    /// A box, row-major. It is called on many threads at once.
    std::function<Buffer(const Box&, const Task&)> compute;
    /// Without it, a box takes as many cells as it has.
    EffortOf effortOf;
    /// The axes that `compute` is given whole.
    std::vector<size_t> wholeAxes;

    int64_t depth = 1;  ///< The terms of each sum, if it is a product.
    size_t output = 0;
    /// The dump's tensor that it is compared with is this input, and no output.
    std::optional<size_t> input;
    bool isExact = false;  ///< The operator only moves or chooses values.
    bool wraps = false;    ///< An integer that overflows keeps its low bits, and does not saturate.
    /// For a form other than the definition, what is different about it.
    std::string variant;
    /// What a mismatch means, if not that the operator is wrong.
    std::string overflow;

    /// Rounded to a type, and computed as it is read.
    ArrayPtr values(DType target) const;

    /// The same without an axis of size 1.
    Reference without(size_t axis, Axes remaining) const;
    /// For one whose named axes are full: the same with its axes in another order.
    Reference reordered(Origin origin) const;
};

}  // namespace tilescope::ops

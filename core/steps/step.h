#pragma once

#include "core/convert/array.h"

namespace tilescope {

/// An array that computes its boxes from other arrays. A box that would take too much memory is cut up first.
class Step : public Array {
public:
    using Array::Array;

    Cells read(const Box& box, const Task& task = {}) const final;

private:
    /// Gets no empty box.
    virtual void compute(const Box& box, std::byte* cells) const = 0;
};

/// "2×26×8×7 (2,912 elements)".
std::string sizeText(const Shape& shape);

/// The whole numbers in some cells of an integer type. Those of uint64 keep their bits.
std::vector<int64_t> integersIn(DType dtype, const std::byte* cells, int64_t count);

}  // namespace tilescope

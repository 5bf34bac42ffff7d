#pragma once

#include "core/guess/guess.h"

namespace tilescope {

/// The bytes to explain, and what is known of them.
struct Mystery {
    const Source& source;
    Bytes bytes;
    int64_t size;
    std::optional<int64_t> skip;

    static Mystery of(const Source& source, const Task& task);
    bool mayHaveHeader() const { return source.raw() && !skip; }
    Mystery after(int64_t header) const;
    Tensor flatAs(DType dtype) const { return {dtype, Layout::plain({cellsOf(dtype)}), bytes}; }
    std::optional<Shape> statedShape() const;
    /// Whatever its size.
    std::vector<DType> likelyTypes() const;
    std::vector<DType> types() const;
    int64_t cellsOf(DType dtype) const { return size * 8 / bitsOf(dtype); }
    bool allows(DType dtype, const Layout& layout) const;
    /// Whatever its size.
    std::vector<Layout> likelyLayouts(DType dtype, const Shape& shape, Axes axes) const;
    /// Those that place the elements alike count once.
    std::vector<Layout> layoutsOf(DType dtype, const Shape& shape, const Axes& axes) const;
    /// With no shape to go by: a list, matrices, and square images.
    std::vector<Layout> shapelessLayouts(DType dtype) const;
    Guess guessOf(DType dtype, const Layout& layout) const;
};

}  // namespace tilescope

#pragma once

#include "core/img2col/matrix.h"
#include "core/view/in_space.h"

namespace tilescope {

/// A convolution as the product of two matrices, with a field for each thing that there is to look at.
class Convolution {
public:
    /// Throws unless the filter has the kernel's size, and the channels of the input or of one of its groups.
    Convolution(const Img2colMatrix& input, const std::optional<Tensor>& filter);
    /// The options with a filter's size as their kernel.
    static Img2colOptions withKernelOf(const Layout& filter, Img2colOptions options);

    const Img2colMatrix& matrix() const { return input_; }
    const Geometry& geometry() const { return input_.geometry(); }
    /// 0 without a filter.
    int64_t filterCount() const { return filter_ ? filter_->geometry().batch() : 0; }
    int64_t groups() const { return filter_ ? geometry().channels() / filter_->geometry().channels() : 1; }

    ArrayPtr paddedInput() const;
    /// M × K.
    ArrayPtr cells() const;
    /// These need a filter. Its matrix is N × K, whose FRACTAL_NZ is the filter's FRACTAL_Z in the ascend order, if
    /// there are no groups.
    ArrayPtr weights() const;

    ArrayPtr output() const;

    /// The factors of one output, column by column, without the padded channels and those of other groups.
    std::vector<std::pair<double, double>> dotProduct(int64_t row, int64_t filter) const;

private:
    Img2colMatrix input_;
    std::optional<Img2colMatrix> filter_;
};

}  // namespace tilescope

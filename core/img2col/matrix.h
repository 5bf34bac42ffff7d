#pragma once

#include "core/convert/convert.h"
#include "core/img2col/geometry.h"

namespace tilescope {

/// Throws if the type cannot hold the value.
Scalar padValueOf(DType dtype, double value);

/// The values of an img2col matrix. Any box of it can be had without computing the rest.
class Img2colMatrix {
public:
    /// Throws if the options do not fit the input, or the pad value does not fit its type.
    Img2colMatrix(Tensor input, const Img2colOptions& options);

    const Geometry& geometry() const { return geometry_; }
    const Tensor& input() const { return input_; }

    /// Rows and columns, row-major.
    Buffer read(const Box& box) const;
    /// One byte for each cell of the box: 0 for an element, and else one of the two marks.
    Buffer mark(const Box& box, uint8_t border, uint8_t channelPadding) const;
    Effort effortOf(const Box& box) const;
    /// For convert().
    Producer producer() const;

private:
    /// Part of the matrix as a box of the nine digits of its rows and columns.
    struct Block;
    void forEachBlock(const Box& box, const std::function<void(const Block&)>& visit) const;
    /// The N, D, H, W and C of the input that a box of digits reads.
    Box reachOf(const Box& digits) const;
    Effort effortOfDigits(const Box& digits) const;
    /// With `inside`, only where the taps meet the image; else the whole of the real channels.
    std::vector<StridedBox> copiesOf(const Block& block, bool inside) const;

    Tensor input_;
    Geometry geometry_;
    Mapping channelsLast_;
    Scalar padValue_;
};

}  // namespace tilescope

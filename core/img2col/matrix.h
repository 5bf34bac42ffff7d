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
    /// With its border and its padded channels marked.
    ArrayPtr elements() const;

private:
    class Elements;
    /// Part of the matrix as a box of the nine digits of its rows and columns.
    struct Block;
    /// How far the memory that is filled moves on for a row, and for one tap's lanes.
    struct Steps {
        int64_t row;
        int64_t lanes;
    };
    /// None if the window's mapping has no such steps.
    std::optional<Steps> stepsIn(const Window& window) const;
    void forEachBlock(const Box& box, const Steps& steps, const std::function<void(const Block&)>& visit) const;
    void fill(const Box& box, const Steps& steps, std::byte* cells, Stores stores) const;
    /// The box of the blocked input, its border included, that a box of digits reads.
    Box reachOf(const Box& digits) const;
    Box withinImage(Box reach) const;
    /// The cells of a reach, with the pad value in the border and zeros in the padded channels.
    Buffer readPatch(const Box& reach) const;
    Effort effortOfDigits(const Box& digits) const;
    /// Of a box whose last axis is the lanes, the whole blocks of channels and the last, partial one.
    std::vector<Box> realChannelsOf(const Box& box, size_t blockAxis) const;

    Tensor input_;
    Geometry geometry_;
    Mapping blocked_;
    Scalar padValue_;
};

}  // namespace tilescope

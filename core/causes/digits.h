#pragma once

#include "core/expression/expression.h"
#include "core/layout/layout.h"

namespace tilescope {

/// Any reshape and transposition, with padding, as where it puts each element of a shape. Every axis is written in
/// digits, and every digit has a stride. A matrix of 38×52 in tiles of 8×20, column of tiles after column:
///
///   digit     column % 20   column / 20   row % 8   row / 8
///   extent    20            3             8         5
///   stride    1             800           20        160          → 2,400 cells
struct Digits {
    struct Digit {
        size_t axis;
        int64_t unit;  ///< The product of the extents of its axis's lower digits.
        int64_t extent;
        int64_t stride;
    };

    Shape shape;
    int64_t cells = 0;
    std::vector<Digit> digits;  ///< From the last axis to the first, the lowest of each first.

    /// None for a mapping that is more than this, as a diagonal or a swizzle is.
    static std::optional<Digits> of(const Mapping& mapping);

    int64_t offsetOf(const Index& index) const;
    /// The largest extent that another digit with this stride could have. 0 if the stride does not fit between theirs.
    int64_t roomFor(int64_t stride) const;
    bool keepsOrder() const;
    /// The stored shape, if all that happened is that axes grew at their ends.
    std::optional<Shape> paddedShape() const;

    /// From an array of the cells back to the elements, which then get the shape `wanted`.
    Expression viewOf(const Shape& stored, const Shape& wanted) const;
    /// "(a a0) (b b0) -> b a a0 b0, a0=8, b0=20", with the stored shape's axes in brackets where digits make them up.
    std::string patternOf(const Axes& axes, const Shape& stored) const;
    /// ", with b0 padded to 32", for the padding that the pattern does not imply.
    std::string paddingText(const Axes& axes) const;
    /// As a pattern, or else as strides. None if neither can say it.
    std::optional<Layout> layoutOf(const Axes& axes, const Shape& stored) const;
};

}  // namespace tilescope

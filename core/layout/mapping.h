#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/box.h"
#include "core/layout/swizzle.h"

namespace tilescope {

/// For each axis of one shape, the axis that it becomes in another. An axis of size 1 may become none.
using AxisMap = std::vector<std::optional<size_t>>;

/// Where each element of a tensor lies, in three steps:
///
///   1. logical axes split into digits,         digit   = index[axis] / divisor % extent
///   2. digits add up to virtual axes,          virtual = Σ digit · weight
///   3. virtual axes split into ordered parts,  part    = virtual / divisor % extent
///
/// Storage is the row-major array of the parts. Most layouts need only step 3. NC1HWC0 of 1×20×14×14:
///
///   part       N     C1      H     W     C0
///   of         n     c/16    h     w     c%16
///   extent     1     2       14    14    16
///   [0,17,1,2] 0     1       1     2     1        → offset ((1·14 + 1)·14 + 2)·16 + 1 = 3393
class Mapping {
public:
    struct Digit {
        size_t axis;
        int64_t divisor;
        int64_t extent;

        int64_t of(const Index& index) const { return index[axis] / divisor % extent; }
    };
    struct Term {
        size_t digit;
        int64_t weight;
    };
    struct VirtualAxis {
        std::string name;
        int64_t extent;
        std::vector<Term> terms;  ///< Heaviest first. None where the tensor lacks the axis.
    };
    struct Part {
        std::string name;
        size_t virtualAxis;
        int64_t divisor;
        int64_t extent;
        bool inTile = false;         ///< An axis of a tile, as C0 is and C1 is not.
        bool echo = false;           ///< Repeats another part, which puts the values on a diagonal.
        bool joinsPrevious = false;  ///< The storage shape lists the two as one axis.

        int64_t of(int64_t virtualValue) const { return virtualValue / divisor % extent; }
    };

    Mapping() = default;
    Mapping(Shape shape, std::vector<Digit> digits, std::vector<VirtualAxis> virtualAxes, std::vector<Part> parts,
            Swizzle swizzle = {});
    static Mapping rowMajor(const Shape& shape);

    const Shape& shape() const { return shape_; }
    const Shape& partShape() const { return partShape_; }
    const Shape& storageShape() const { return storageShape_; }
    const std::vector<Digit>& digits() const { return digits_; }
    const std::vector<VirtualAxis>& virtualAxes() const { return virtualAxes_; }
    const std::vector<Part>& parts() const { return parts_; }
    /// A box of parts is always in the order before it. Only offsets come after it.
    const Swizzle& swizzle() const { return swizzle_; }
    int64_t paddingCount() const { return std::max<int64_t>(partShape_.count() - shape_.count(), 0); }

    int64_t virtualValue(size_t virtualAxis, const Index& index) const;
    Index partsOf(const Index& index) const;
    int64_t offsetOf(const Index& index) const { return swizzle_(partShape_.offsetOf(partsOf(index))); }
    /// None in padding.
    std::optional<Index> indexAt(int64_t offset) const;

    /// A box of parts that holds all of a logical box.
    Box footprint(const Box& logical) const;
    /// A logical box that holds every element in a box of parts.
    Box cover(const Box& window) const;

    /// The logical axes that a part depends on.
    std::vector<size_t> axesOf(const Part& part) const;
    /// The step between tile borders along a logical axis, or 0.
    int64_t tileAlong(size_t axis) const;

    /// The same storage under another logical shape.
    Mapping relabelled(Shape shape, const AxisMap& axes) const;
    /// Whether both put the elements at the same offsets. Long axes are sampled.
    bool placesLike(const Mapping& other) const;
    /// Whether an element's offset is its row-major number.
    bool isRowMajor() const;

private:
    Shape shape_;
    std::vector<Digit> digits_;
    std::vector<VirtualAxis> virtualAxes_;
    std::vector<Part> parts_;
    Swizzle swizzle_;
    Shape partShape_;
    Shape storageShape_;
};

}  // namespace tilescope

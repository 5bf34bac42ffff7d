#pragma once

#include "core/convert/strided_copy.h"
#include "core/layout/mapping.h"

namespace tilescope {

/// Memory that holds a box of a mapping's parts, from the box's corner on.
struct Window {
    const Mapping& mapping;
    Box box;
    /// Of the row-major array that the box lies in, if that is larger.
    std::optional<Shape> frame;
    Stores stores = Stores::Cached;

    std::vector<int64_t> strides() const { return (frame ? *frame : shapeOf(box)).strides(); }
};

/// The copies that move the elements of a logical box from one window to another. It leaves out an element that
/// either window lacks. Ragged edges become boxes of their own, so running it divides nothing.
class Plan {
public:
    Plan(const Window& from, const Window& to, const Box& logical);

    const std::vector<StridedBox>& boxes() const { return boxes_; }
    int64_t elementCount() const;
    void run(int64_t width, const std::byte* from, std::byte* to) const;

private:
    std::vector<StridedBox> boxes_;
    Stores stores_;
};

}  // namespace tilescope

#pragma once

#include "core/img2col/geometry.h"
#include "core/ops/arrays.h"
#include "core/ops/operator.h"

/// What convolutions and pooling share: a kernel that slides over a volume whose axes are NCDHW.
namespace tilescope::ops {

/// An attribute with a number for each axis of `origin`, or for the height and the width alone.
Spatial<int64_t> spatialAttribute(const Attributes& attributes, std::string_view name, Origin origin);

/// Before and after for each of so many axes. An image may have one number for each.
std::vector<int64_t> padsOf(const Attributes& attributes, size_t axes, int64_t least);
/// Of the first input.
Origin imageOrigin(const Call& call);

/// The N, C, Do, Ho, Wo of an input under these slides, whose pads are set first unless the mode is explicit.
/// Throws if the kernel does not fit.
Shape slidOver(const Shape& input, Spatial<Slide>& slides, PadMode mode);

/// A box of outputs with its last three ranges replaced by the part of the input that they read.
Box reachOf(Box outputs, const Spatial<Slide>& slides, const Shape& input);

/// Calls `visit(output cell, input cell)` for each output of a box at which a tap lies inside `reach`. The cells
/// count within one plane of each.
template <class Visit>
void forEachTapped(const Box& outputs, const Box& reach, const Spatial<Slide>& slides, const Index& tap,
                   const Visit& visit) {
    Spatial<Range> inside;
    for (size_t axis = 0; axis < 3; ++axis)
        inside[axis] = outputs[axis + 2].within(slides[axis].outputsMeeting(tap[axis], reach[axis + 2]));
    const auto inputAt = [&](size_t axis, int64_t output) {
        return slides[axis].reach(output, tap[axis]) - reach[axis + 2].begin;
    };
    const int64_t step = slides[2].stride;
    for (int64_t d = inside[0].begin; d < inside[0].end; ++d) {
        for (int64_t h = inside[1].begin; h < inside[1].end; ++h) {
            const int64_t to = ((d - outputs[2].begin) * outputs[3].size() + h - outputs[3].begin) * outputs[4].size() +
                               inside[2].begin - outputs[4].begin;
            const int64_t from =
                (inputAt(0, d) * reach[3].size() + inputAt(1, h)) * reach[4].size() + inputAt(2, inside[2].begin);
            for (int64_t w = 0, count = inside[2].size(); w < count; ++w) visit(to + w, from + w * step);
        }
    }
}

/// The cells of one plane of a box: its last three axes.
int64_t planeOf(const Box& box);
/// All the taps of a kernel.
Box tapsOf(const Spatial<Slide>& slides);

}  // namespace tilescope::ops

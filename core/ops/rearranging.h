#pragma once

#include "core/ops/reference.h"

/// References that give the elements of others another place.
namespace tilescope::ops {

/// As `numpy.transpose` has it.
Reference permuted(const Reference& source, const std::vector<size_t>& order);
/// For one whose named axes are full: the same with its axes in another order.
Reference reordered(const Reference& source, Origin origin);
/// Without an axis of size 1.
Reference withoutAxis(const Reference& source, size_t axis, Axes remaining = {});
/// With an axis and the next as one.
Reference merged(const Reference& source, size_t axis);
/// A stretch of one axis.
Reference sliced(const Reference& source, size_t axis, Range range);

struct Part {
    Index corner;
    Reference values;
};
/// The parts laid over a background of the same type.
Reference assembled(const Reference& background, std::vector<Part> parts);

/// What takes the place of one axis: other axes, and for each of their offsets an index along that axis.
struct Picks {
    Shape shape;
    std::function<int64_t(int64_t)> index;

    static Picks listed(Shape shape, std::vector<int64_t> indices);
};
/// With picks for each axis. The leeway is dropped.
Reference picked(const Reference& source, const std::vector<Picks>& picks);
/// With picks for one axis.
Reference picked(const Reference& source, size_t axis, const Picks& picks);

}  // namespace tilescope::ops

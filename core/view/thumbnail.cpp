#include "core/view/thumbnail.h"

#include "core/view/space.h"

namespace tilescope {

Picture thumbnail(const Tensor& tensor, int64_t rows, int64_t columns, Argb background, const Task& task) {
    Tensor shown = tensor;
    if (const int64_t count = tensor.shape().count(); tensor.shape().rank() == 1 && count > columns)
        shown.layout = Layout::plain({count / columns, columns});
    const Space space(shown.layout, SpaceKind::Logical);
    const Plane plane(space.cells(), space.usualArrangement(), Index(space.axes().size()));
    const Raster raster =
        rasterize(*inSpace(elementsOf(shown), space), plane, {plane.whole().within({{0, rows}, {0, columns}})}, task);
    Extremes all;
    for (const Extremes& block : raster.blocks) all.merge(block);
    const Colouring colouring{{all.hasValue() ? Interval{all.low, all.high} : Interval()}};

    return paint(raster, colouring, background);
}

}  // namespace tilescope

#include "core/evidence/excerpts.h"

namespace tilescope {

Excerpts::Excerpts(const Evidence& evidence, const Shape& shape, size_t axis, size_t stretches, int64_t length)
    : axis_(axis) {
    if (shape.count() / shape[axis] <= length * static_cast<int64_t>(stretches)) length = shape.count();
    for (const Specimen& specimen : evidence.mismatches.first(16 * stretches)) {
        const Index at = shape.indexAt(evidence.shape().offsetOf(specimen.index));
        Box box(shape.rank(), Range{0, 1});
        int64_t room = length;
        for (size_t other = shape.rank(); other-- > 0;) {
            if (other == axis) continue;
            const int64_t size = std::min(room, shape[other]);
            const int64_t begin = at[other] / size * size;
            box[other] = Range{begin, begin + size}.within({0, shape[other]});
            room /= size;
        }
        if (boxes_.size() == stretches || std::ranges::count(boxes_, box) > 0) continue;
        width_ += volumeOf(box);
        boxes_.push_back(std::move(box));
    }
}

std::vector<double> Excerpts::read(Peek& side, Range slices) const {
    std::vector<double> all(slices.size() * width_);
    int64_t done = 0;
    for (Box box : boxes_) {
        const int64_t size = volumeOf(box);
        const int64_t inner = shapeOf(box).strides()[axis_];
        box[axis_] = slices;
        const std::vector<double> values = side.read(box);
        const double* next = values.data();
        for (int64_t outer = 0; outer < size; outer += inner) {
            for (int64_t slice = 0; slice < slices.size(); ++slice, next += inner)
                std::copy_n(next, inner, &all[slice * width_ + done + outer]);
        }
        done += size;
    }
    return all;
}

}  // namespace tilescope

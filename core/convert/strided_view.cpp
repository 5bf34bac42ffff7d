#include "core/convert/strided_view.h"

#include <algorithm>
#include <numeric>

#include "core/base/buffer.h"
#include "core/base/pieces.h"
#include "core/convert/strided_copy.h"

namespace tilescope {
namespace {

/// How a box of a view is read: one span of cells for each index of the outer axes.
struct Spans {
    std::vector<size_t> outerAxes;
    int64_t length = 1;
    int64_t count = 1;
};

Spans spansOf(const StridedView& view, const Box& box) {
    constexpr int64_t kLongestGap = 256;  // Reading over a gap is cheaper than another call.
    std::vector<size_t> axes(box.size());
    std::iota(axes.begin(), axes.end(), size_t{0});
    std::ranges::stable_sort(axes, {}, [&](size_t axis) { return view.strides[axis]; });
    Spans spans;
    for (const size_t axis : axes) {
        if (box[axis].size() == 1) continue;
        if (view.strides[axis] <= spans.length + kLongestGap) {
            spans.length += (box[axis].size() - 1) * view.strides[axis];
        } else {
            spans.outerAxes.push_back(axis);
            spans.count *= box[axis].size();
        }
    }
    return spans;
}

Buffer readBox(const StridedView& view, const ByteSource& source, int64_t width, const Box& box) {
    const Spans spans = spansOf(view, box);
    const Shape size = shapeOf(box);
    const std::vector<int64_t> rowMajor = size.strides();
    StridedBox copy;
    int64_t corner = 0;
    for (size_t axis = 0; axis < box.size(); ++axis) {
        copy.loops.push_back({size[axis], view.strides[axis], rowMajor[axis]});
        corner += box[axis].begin * view.strides[axis];
    }
    int64_t packedStride = spans.length;
    for (const size_t axis : spans.outerAxes) {
        copy.loops[axis].fromStride = packedStride;
        packedStride *= size[axis];
    }

    const int64_t spanBytes = spans.length * width;
    const Buffer packed(spans.count * spanBytes);
    for (int64_t number = 0; number < spans.count; ++number) {
        int64_t offset = corner;
        for (int64_t rest = number; const size_t axis : spans.outerAxes) {
            offset += rest % size[axis] * view.strides[axis];
            rest /= size[axis];
        }
        source.read(offset * width, {packed.data() + number * spanBytes, static_cast<size_t>(spanBytes)});
    }
    Buffer cells(size.count() * width);
    copyStrided(std::move(copy), width, packed.data(), cells.data());
    return cells;
}

}  // namespace

StridedView StridedView::columnMajor(const Shape& shape) {
    std::vector<int64_t> strides = Shape({shape.extents().rbegin(), shape.extents().rend()}).strides();
    std::ranges::reverse(strides);
    return {shape, std::move(strides)};
}

bool StridedView::isRowMajor() const {
    const std::vector<int64_t> wanted = shape.strides();
    for (size_t axis = 0; axis < shape.rank() && shape.count() > 0; ++axis) {
        if (shape[axis] > 1 && strides[axis] != wanted[axis]) return false;
    }
    return true;
}

ArrayPtr StridedView::over(const Bytes& cells, DType dtype) const {
    const auto read = [view = *this, cells, dtype](const Box& box) {
        Cells values{dtype, readBox(view, *cells, cellBytes(dtype), box)};
        cells->checkUnchanged();
        return values;
    };
    return computedArray(dtype, shape, {}, read, [view = *this](const Box& box) {
        const Spans spans = spansOf(view, box);
        return transferEffort(view.shape, box) + Effort{spans.count * spans.length, spans.count};
    });
}

}  // namespace tilescope

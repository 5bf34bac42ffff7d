#include "core/ops/rearranging.h"

#include <cstring>

namespace tilescope::ops {
namespace {

using BoxMap = std::function<Box(Box)>;

/// One of another shape, each box of which has the cells of a box of the source, in the same order.
Reference seenThrough(const Reference& source, const Shape& shape, const BoxMap& sourceBox) {
    Reference result = source;
    result.shape = shape;
    result.axes = {};
    result.wholeAxes.clear();
    result.compute = [=](const Box& box, const Task& task) {
        return source.rounded(sourceBox(box), source.dtype, task);
    };
    result.effortOf = [=](const Box& box) { return source.effortOfBox(sourceBox(box)); };
    return result;
}

/// Fills an array with the elements at each combination of some indices along each axis of a source.
class Picker {
public:
    Picker(const Reference& source, std::vector<std::vector<int64_t>> indices, const Task& task)
        : source_(source), indices_(std::move(indices)), task_(task) {
        std::vector<int64_t> extents;
        for (const std::vector<int64_t>& list : indices_) extents.push_back(std::ssize(list));
        shape_ = Shape(extents);
        cells_ = Buffer(shape_.count() * cellBytes(source.dtype));
    }

    Buffer run() {
        fill(wholeBox(shape_));
        return std::move(cells_);
    }

private:
    /// Reads all that lies between the indices, unless that is far more than is wanted.
    void fill(Box part) {
        constexpr int64_t kCheapCells = 1024;
        Box cover = part;
        size_t sparsest = 0;
        const auto spread = [&](size_t axis) { return cover[axis].size() / part[axis].size(); };
        for (size_t axis = 0; axis < part.size(); ++axis) {
            const auto [least, most] =
                std::ranges::minmax(std::span(indices_[axis]).subspan(part[axis].begin, part[axis].size()));
            cover[axis] = {least, most + 1};
            if (spread(axis) > spread(sparsest)) sparsest = axis;
        }
        if (volumeOf(cover) <= 4 * volumeOf(part) + kCheapCells || spread(sparsest) <= 1) return copy(part, cover);
        const Range whole = part[sparsest];
        const int64_t middle = whole.begin + whole.size() / 2;
        for (const Range half : {Range{whole.begin, middle}, Range{middle, whole.end}}) {
            part[sparsest] = half;
            fill(part);
        }
    }

    void copy(const Box& part, const Box& cover) {
        const Buffer values = source_.rounded(cover, source_.dtype, task_).values;
        const int64_t width = cellBytes(source_.dtype);
        const std::vector<int64_t> strides = shapeOf(cover).strides();
        const size_t last = part.size() - 1;
        Index at = cornerOf(part);
        do {
            int64_t row = -cover[last].begin;
            for (size_t axis = 0; axis < last; ++axis)
                row += (indices_[axis][at[axis]] - cover[axis].begin) * strides[axis];
            std::byte* to = cells_.data() + shape_.offsetOf(at) * width;
            for (int64_t i = part[last].begin; i < part[last].end; ++i, to += width)
                std::memcpy(to, values.data() + (row + indices_[last][i]) * width, width);
        } while (advance(at, part, last));
    }

    const Reference& source_;
    std::vector<std::vector<int64_t>> indices_;
    const Task& task_;
    Shape shape_;
    Buffer cells_;
};

}  // namespace

Reference permuted(const Reference& source, const std::vector<size_t>& order) {
    std::vector<int64_t> extents(order.size());
    std::ranges::transform(order, extents.begin(), [&](size_t axis) { return source.shape[axis]; });
    const auto sourceBox = [order](const Box& box) {
        Box own = box;
        for (size_t axis = 0; axis < box.size(); ++axis) own[order[axis]] = box[axis];
        return own;
    };
    Reference result = seenThrough(source, Shape(extents), sourceBox);
    result.compute = [=, own = result.compute, width = cellBytes(source.dtype)](const Box& box, const Task& task) {
        const std::vector<int64_t> from = shapeOf(sourceBox(box)).strides();
        const std::vector<int64_t> to = shapeOf(box).strides();
        StridedBox copy;
        for (size_t axis = 0; axis < box.size(); ++axis)
            copy.loops.push_back({box[axis].size(), from[order[axis]], to[axis]});
        const auto inOrder = [&](const Buffer& cells, int64_t bytes) {
            if (!cells) return Buffer();
            Buffer ordered(volumeOf(box) * bytes);
            copyStrided(copy, bytes, cells.data(), ordered.data());
            return ordered;
        };
        const Computed cells = own(box, task);
        return Computed(inOrder(cells.values, width), inOrder(cells.leeway, sizeof(double)));
    };
    for (const size_t axis : source.wholeAxes)
        result.wholeAxes.push_back(std::ranges::find(order, axis) - order.begin());
    return result;
}

Reference reordered(const Reference& source, Origin origin) {
    if (origin == source.axes.origin()) return source;
    const Axes axes(origin, source.shape.rank());
    std::vector<size_t> order;
    for (const char letter : axes.letters()) order.push_back(source.axes.letters().find(letter));
    Reference result = permuted(source, order);
    result.axes = axes;
    return result;
}

Reference withoutAxis(const Reference& source, size_t axis, Axes remaining) {
    const auto place = static_cast<ptrdiff_t>(axis);
    std::vector<int64_t> extents = source.shape.extents();
    extents.erase(extents.begin() + place);
    Reference result = seenThrough(source, Shape(extents), [place](Box box) {
        box.insert(box.begin() + place, {0, 1});
        return box;
    });
    result.axes = std::move(remaining);
    for (const size_t other : source.wholeAxes) {
        if (other != axis) result.wholeAxes.push_back(other > axis ? other - 1 : other);
    }
    return result;
}

Reference merged(const Reference& source, size_t axis) {
    const auto next = static_cast<ptrdiff_t>(axis + 1);
    const int64_t inner = source.shape[axis + 1];
    std::vector<int64_t> extents = source.shape.extents();
    extents[axis] *= inner;
    extents.erase(extents.begin() + next);
    const Shape shape(extents);
    const auto sourceBox = [=](Box box) {
        box[axis] = {box[axis].begin / std::max<int64_t>(inner, 1),
                     ceilDiv(box[axis].end, std::max<int64_t>(inner, 1))};
        box.insert(box.begin() + next, {0, inner});
        return box;
    };
    Reference result = seenThrough(source, shape, sourceBox);
    result.compute = [=, own = result.compute, width = cellBytes(source.dtype)](const Box& box, const Task& task) {
        Box cover = box;
        cover[axis] = {box[axis].begin / inner * inner, ceilDiv(box[axis].end, inner) * inner};
        Computed cells = own(box, task);
        return Computed(cropped(std::move(cells.values), width, shape, cover, box),
                        cropped(std::move(cells.leeway), sizeof(double), shape, cover, box));
    };
    return result;
}

Reference sliced(const Reference& source, size_t axis, Range range) {
    std::vector<int64_t> extents = source.shape.extents();
    extents[axis] = range.size();
    return seenThrough(source, Shape(extents), [=](Box box) {
        box[axis] = {box[axis].begin + range.begin, box[axis].end + range.begin};
        return box;
    });
}

Reference assembled(const Reference& background, std::vector<Part> parts) {
    Reference result = background;
    result.compute = [background, all = std::make_shared<const std::vector<Part>>(std::move(parts))](const Box& box,
                                                                                                     const Task& task) {
        Computed cells = background.rounded(box, background.dtype, task);
        for (const auto& [corner, values] : *all) {
            Box place = box;
            Box own = box;
            for (size_t axis = 0; axis < box.size(); ++axis) {
                place[axis] = box[axis].within({corner[axis], corner[axis] + values.shape[axis]});
                own[axis] = {place[axis].begin - corner[axis], place[axis].end - corner[axis]};
            }
            if (volumeOf(own) == 0) continue;
            const Computed part = values.rounded(own, background.dtype, task);
            copyBox(part.values.data(), place, cells.values.data(), box, cellBytes(background.dtype));
            if (part.leeway && cells.leeway)
                copyBox(part.leeway.data(), place, cells.leeway.data(), box, sizeof(double));
        }
        return cells;
    };
    return result;
}

Picks Picks::listed(Shape shape, std::vector<int64_t> indices) {
    return {std::move(shape), [list = std::make_shared<const std::vector<int64_t>>(std::move(indices))](
                                  int64_t offset) { return (*list)[offset]; }};
}

Reference picked(const Reference& source, const std::vector<Picks>& picks) {
    if (picks.empty()) return source;
    std::vector<int64_t> extents;
    for (const Picks& each : picks)
        extents.insert(extents.end(), each.shape.extents().begin(), each.shape.extents().end());
    const auto compute = [=](const Box& box, const Task& task) {
        std::vector<std::vector<int64_t>> indices;
        for (auto first = box.begin(); const Picks& each : picks) {
            const auto end = first + static_cast<ptrdiff_t>(each.shape.rank());
            std::vector<int64_t>& list = indices.emplace_back();
            forEachRun(each.shape, {first, end}, [&](int64_t offset, int64_t, int64_t count) {
                for (int64_t i = 0; i < count; ++i) list.push_back(each.index(offset + i));
            });
            first = end;
        }
        return Picker(source, std::move(indices), task).run();
    };
    return {.shape = Shape(extents),
            .dtype = source.dtype,
            .compute = compute,
            .effortOf =
                [](const Box& box) {
                    return Effort{2 * volumeOf(box), 0};
                },
            .isExact = source.isExact};
}

Reference picked(const Reference& source, size_t axis, const Picks& picks) {
    std::vector<Picks> all;
    for (const int64_t extent : source.shape.extents()) all.push_back({{extent}, std::identity()});
    all[axis] = picks;
    return picked(source, all);
}

}  // namespace tilescope::ops

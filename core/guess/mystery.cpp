#include "core/guess/mystery.h"

#include <algorithm>

#include "core/guess/probing.h"
#include "core/layout/candidates.h"

namespace tilescope {

Mystery Mystery::of(const Source& source, const Task& task) {
    const StoredArray& array = *source.array;
    throwIfAny(array.problem);
    const int64_t skip = source.options.skip.value_or(0);
    const int64_t size =
        (array.shape && array.dtype ? storedBytes(*array.dtype, array.shape->count()) : array.bytes) - skip;
    if (size <= 0) throw Error("it has no bytes to guess from");
    return {source, cachedInBlocks(bytesFrom(array.open(task), skip), size), size, source.options.skip};
}

Mystery Mystery::after(int64_t header) const {
    return header == 0 ? *this : Mystery{source, bytesFrom(bytes, header), size - header, header};
}

std::optional<Shape> Mystery::statedShape() const {
    if (source.options.shape) return source.options.shape;
    return source.options.format && (*source.options.format)->shape ? (*source.options.format)->shape
                                                                    : source.array->recorded.shape;
}

std::vector<DType> Mystery::likelyTypes() const {
    using enum DType;
    if (const auto stated = source.options.dtype ? source.options.dtype : source.array->dtype) return {*stated};
    return {Float16, Float32, BFloat16,   Int8,       Int32,    UInt8, Int64,
            Float64, Int16,   Float8E4M3, Float8E5M2, HiFloat8, Int4};
}

std::vector<DType> Mystery::types() const {
    std::vector<DType> types = likelyTypes();
    if (types.size() == 1) return types;
    std::erase_if(types, [&](DType dtype) {
        return size % cellBytes(dtype) != 0 || (source.array->cellBits != 0 && source.array->cellBits != bitsOf(dtype));
    });
    return types;
}

bool Mystery::allows(DType dtype, const Layout& layout) const {
    const ReadOptions& stated = source.options;
    const TileChoice tiles = layout.tiles();
    return storedBytes(dtype, layout.storageShape().count()) == size &&
           (!stated.format || stated.format == layout.format()) &&
           (!stated.tiles.c0 || !tiles.c0 || stated.tiles.c0 == tiles.c0);
}

std::vector<Layout> Mystery::likelyLayouts(DType dtype, const Shape& shape, Axes axes) const {
    if (source.options.origin) axes = Axes(*source.options.origin, shape.rank());
    std::vector<Layout> all = candidateLayouts(shape, axes, dtype);
    if (const auto& format = source.options.format;
        format && (source.options.tiles != TileChoice() || !Format::find(format->name()))) {
        const Axes named = axes.named() || !format->needsNames() ? axes : Axes((*format)->home, shape.rank());
        all = {Layout(*format, shape, named, source.options.tiles.resolve(*format, dtype))};
    }
    return all;
}

std::vector<Layout> Mystery::layoutsOf(DType dtype, const Shape& shape, const Axes& axes) const {
    std::vector<Layout> layouts;
    for (Layout& layout : likelyLayouts(dtype, shape, axes)) {
        const auto isAlike = [&](const Layout& other) { return other.mapping().placesLike(layout.mapping()); };
        if (allows(dtype, layout) && std::ranges::none_of(layouts, isAlike)) layouts.push_back(std::move(layout));
    }
    return layouts;
}

std::vector<Layout> Mystery::shapelessLayouts(DType dtype) const {
    constexpr int64_t kLongestRow = 16384;
    constexpr int64_t kLargestSide = 1024;
    const int64_t cells = cellsOf(dtype);
    std::vector<Layout> layouts;
    const auto add = [&](std::string_view name, const Shape& shape, Origin origin) {
        const Format format = Format::parse(name);
        Layout layout(format, shape, Axes(origin, shape.rank()), source.options.tiles.resolve(format, dtype));
        if (allows(dtype, layout)) layouts.push_back(std::move(layout));
    };
    add("ND", source.array->shape && source.array->cellBits == bitsOf(dtype) ? *source.array->shape : Shape{cells},
        Origin::ND);
    for (int64_t row = 4; row <= std::min(kLongestRow, cells / 4); ++row) {
        if (cells % row != 0) continue;
        add("ND", {cells / row, row}, Origin::ND);
        if (row > 16 && row % 16 == 0) add("FRACTAL_NZ", {cells / row, row}, Origin::ND);
        if (row > kLargestSide || cells % (row * row) != 0 || cells == row * row) continue;
        for (const char* name : {"NCHW", "NHWC", "NC1HWC0"}) add(name, {1, cells / row / row, row, row}, Origin::NCHW);
    }
    // Where the values show no pattern, the usual sizes of a head are the likeliest, and then the squarest shapes.
    const auto longestAxis = [](const Layout& layout) {
        const std::vector<int64_t>& extents = layout.shape().extents();
        return layout.format() == Format() && (extents.back() == 64 || extents.back() == 128)
                   ? 0
                   : std::ranges::max(extents);
    };
    if (!layouts.empty()) std::ranges::stable_sort(layouts.begin() + 1, layouts.end(), {}, longestAxis);
    return layouts;
}

Guess Mystery::guessOf(DType dtype, const Layout& layout) const {
    ReadOptions options = ReadOptions::of(layout);
    options.skip = skip;
    if (dtype != source.array->dtype) options.dtype = dtype;
    return {{dtype, layout, bytes}, options};
}

}  // namespace tilescope
